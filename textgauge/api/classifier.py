"""textgauge's classifier as a scikit-learn estimator. Importing this module loads scikit-learn."""

import warnings
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.representations.embeddings.embedders import (
    TextModel,
    VectorCache,
    choose_text_model,
)
from textgauge.bench.representations.embeddings.model_files import ModelUnavailableError
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.building import texts_of
from textgauge.bench.task.features import Floats
from textgauge.bench.task.labelling.project import Project
from textgauge.registry.scoring.request import ScoreRequest


class Classifier(ClassifierMixin, BaseEstimator):
    """The classifier behind `textgauge next` and `textgauge predict`, on raw texts.

    It can be pickled, and works in a `Pipeline` and with `cross_val_score`. A pickle holds the
    weights and the vocabulary, but no document, and an embedding model only if it is an object.

    Args:
        embeddings: "default" (downloaded once), "multilingual", "none", a model's hub name or
            folder, or an object with `encode(texts)`.
        ngrams: Also use runs of up to this many words, at most 3.
        stem: The language to stem words in, such as "german".
        clean: Remove markup, and mail, news and HTTP headers.
        jobs: Cores to use. Default: all.

    Attributes:
        classes_: The labels in sorted order. For a 0/1 matrix of labels, its columns' numbers.
        embedding_: The name and revision of the embedding model, or None for words alone.

    Example:
        >>> import pandas as pd
        >>> reviews = pd.read_csv("reviews.csv")
        >>> model = textgauge.Classifier(embeddings="none").fit(reviews["text"], reviews["label"])
        >>> chances = model.predict_proba(["Arrived broken."])
    """

    def __init__(
        self,
        embeddings: Any = "default",
        *,
        ngrams: int | None = None,
        stem: str | None = None,
        clean: bool = True,
        jobs: int | None = None,
    ) -> None:
        self.embeddings = embeddings
        self.ngrams = ngrams
        self.stem = stem
        self.clean = clean
        self.jobs = jobs

    def fit(self, X: Iterable[str], y: Any, pool: Iterable[str] = ()) -> Self:
        """Learn from texts and their labels: one each, a list each, or a 0/1 matrix.

        If the labelled texts were chosen from a `pool`, as by `next_batch`, pass some thousands of
        those that are left. The probabilities would otherwise be too modest.
        """
        request = ScoreRequest(**self.get_params(deep=False))
        self._protocol = request.chosen_protocol
        texts, unlabelled, truth = _texts(X), _texts(pool), self._read_labels(y)
        check_consistent_length(texts, truth)
        self._embedder = choose_text_model(request.embeddings, texts)
        try:
            vectors = self._embed(_unlabelled(texts + unlabelled))
        except ModelUnavailableError as error:
            warnings.warn(f"{error} The classifier reads words alone.", stacklevel=2)
            self._embedder, vectors = None, None
        self.embedding_ = self._embedder.name if self._embedder else None

        names = [tuple(f"{number:09}" for number in row) for row in truth]  # sorted as the numbers
        project = Project(Corpus(names, texts), _unlabelled(unlabelled), self._protocol, vectors)
        if project.task is None:
            raise ValueError("There is nothing to learn: that takes texts of two classes or more.")
        self._columns = np.array([int(name) for name in project.task.classes])
        self._representation = project.representation
        self._calibration = project.calibration(self.jobs)
        return self

    def predict(self, X: Iterable[str]) -> Any:
        """The labels of each text, in the form in which `fit` was given them."""
        scores = self._scores(X)
        chosen = self._for_all_classes(self._calibration.classifier.decide(scores))
        if self._label_form == "matrix":
            return chosen.astype(int)
        if self._label_form == "lists":
            return [self.classes_[row].tolist() for row in chosen]
        return self.classes_[chosen.argmax(axis=1)]

    def predict_proba(self, X: Iterable[str]) -> NDArray[np.float64]:
        """The calibrated probability of each of `classes_`, for each text.

        `predict` aims at macro F1, so in a close call it may prefer a rare class to a likelier one.
        """
        scores = self._scores(X)
        return self._for_all_classes(self._calibration.probabilities(scores))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_embedder": None}  # it is loaded again by its name

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_label = True
        return tags

    def _read_labels(self, y: Any) -> list[list[int]]:
        """Sets `classes_`, and returns the numbers of each text's classes."""
        if sparse.issparse(y) or (getattr(y, "ndim", 1) == 2 and y.shape[1] > 1):
            matrix = sparse.lil_array(y if sparse.issparse(y) else np.asarray(y))
            self._label_form, self.classes_ = "matrix", np.arange(matrix.shape[1])
            return list(matrix.rows)
        given = np.ravel(y).tolist() if hasattr(y, "ndim") else list(y)
        if given and all(isinstance(own, list | tuple | set | np.ndarray) for own in given):
            binarizer = MultiLabelBinarizer(sparse_output=True)
            matrix = sparse.lil_array(binarizer.fit_transform(given))
            self._label_form, self.classes_ = "lists", binarizer.classes_
            return list(matrix.rows)
        if any(label is None or label != label for label in given):
            raise ValueError("Some labels are missing. Pass the unlabelled texts as pool=.")
        self._label_form = "single"
        self.classes_, numbers = np.unique(given, return_inverse=True)
        return numbers[:, None].tolist()

    def _scores(self, X: Iterable[str]) -> Floats:
        check_is_fitted(self, "_calibration")
        corpus = _unlabelled(_texts(X))
        if not len(corpus):
            return np.empty((0, len(self._columns)), np.float32)
        if self.embedding_ and self._embedder is None:
            self._embedder = self._the_same_embedder(corpus)
        counts, rows = count_terms(corpus, self._protocol.terms), np.arange(len(corpus))
        features = self._representation.features(counts, self._embed(corpus), rows)
        return self._calibration.classifier.scores(features)

    def _the_same_embedder(self, corpus: Corpus) -> TextModel:
        choice = ScoreRequest(embeddings=self.embeddings).embeddings
        embedder = choose_text_model(choice, corpus.texts or ())
        # An object came in the pickle, and so cannot have changed.
        if embedder is None or (isinstance(choice, str) and embedder.name != self.embedding_):
            raise TextgaugeError(
                f"This classifier learnt from the vectors of {self.embedding_}, and {choice!r} is "
                "now another model. Fit it again, or name that model with ",
                Option("embeddings"),
                ".",
            )
        return embedder

    def _embed(self, corpus: Corpus) -> NDArray | None:
        if self._embedder is None:
            return None
        texts = texts_of(corpus, np.arange(len(corpus)), self._protocol)
        return self._embedder.embed(texts, VectorCache(), self.jobs or usable_cores())

    def _for_all_classes(self, values: NDArray) -> NDArray:
        """A column of a 0/1 matrix may have no document, and is then never chosen."""
        wide = np.zeros((len(values), len(self.classes_)), values.dtype)
        wide[:, self._columns] = values
        return wide


def _texts(given: Any) -> list[str]:
    if getattr(given, "ndim", 1) == 2 and given.shape[1] == 1:  # a frame of one column
        given = np.ravel(given)
    texts = [] if isinstance(given, str) or getattr(given, "ndim", 1) != 1 else list(given)
    if not all(isinstance(text, str) for text in texts) or (not texts and np.size(given)):
        raise ValueError(
            "The documents must be a list, array or column of texts, with none missing."
        )
    return texts


def _unlabelled(texts: list[str]) -> Corpus:
    return Corpus([()] * len(texts), texts)
