"""A project: labelled documents, their pool, and the one classifier that all the labels give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.documents import grouped_documents
from textgauge.bench.corpora.unlabelled import Unlabelled
from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.principal_axes import PrincipalAxes
from textgauge.bench.representations.terms import TermCounts, count_terms
from textgauge.bench.representations.words import WordWeights
from textgauge.bench.task.answers import Answers, answer_features, with_answers
from textgauge.bench.task.features import Features, Floats, Indices
from textgauge.bench.task.labelling.calibration import Calibration
from textgauge.bench.task.mistyped import mistyped_labels
from textgauge.bench.task.models import BOTH, EMBEDDINGS, MODELS, WORDS
from textgauge.bench.task.models.protocol import Classifier
from textgauge.bench.task.running import cross_validate
from textgauge.bench.task.task import Task, make_task

_ENOUGH_FOR_AXES = 10_000  # vectors
_ENOUGH_FOR_A_MEAN = 5_000  # documents of the pool


@dataclass(frozen=True, eq=False)
class Representation:
    """Fitted on some documents, and applied to any."""

    words: WordWeights | None  # None for a corpus that came as vectors
    axes: PrincipalAxes | None  # None for words alone

    def features(self, counts: TermCounts, vectors: NDArray | None, rows: Indices) -> Features:
        words = self.words and self.words.transform(counts, rows)
        embeddings = (
            None if vectors is None or not self.axes else self.axes.transform(vectors[rows])
        )
        return Features.of(words, embeddings)


class Project:
    """`vectors` and `answers` have a row for each labelled document, and then for the pool's.

    Words are weighed over both parts together. A labelled document that is held out is then treated
    just as one of the pool is, and so tells how far to trust the pool's scores.
    """

    def __init__(
        self,
        labelled: Corpus,
        pool: Corpus,
        protocol: Protocol,
        vectors: NDArray | None = None,
        answers: Sequence[Answers] = (),
    ) -> None:
        self.answers = answers
        self.labelled, self.pool, self.protocol = labelled, pool, protocol
        self.everything = _joined(labelled, pool)
        self.pool_rows = np.arange(len(labelled), len(self.everything))
        self._counts = count_terms(self.everything, protocol.terms)
        self._vectors = self._counts.matrix.toarray() if labelled.holds_embeddings else vectors

    @cached_property
    def representation(self) -> Representation:
        words = axes = None
        if not self.labelled.holds_embeddings:
            # Without a pool, any word may turn up again in the documents to come.
            protocol = self.protocol if len(self.pool) else replace(self.protocol, min_documents=1)
            words = WordWeights.fit(self._counts, np.arange(len(self.everything)), protocol)
        if self._vectors is not None:
            order = np.argsort(self._counts.fingerprints, kind="stable")
            axes = PrincipalAxes.fit(self._vectors[order[:_ENOUGH_FOR_AXES]])
        return Representation(words, axes)

    @cached_property
    def task(self) -> Task | None:
        """None if the labels hold nothing to tell apart.

        It learns even a class of one document, so that more of that class can be found.
        """
        if not len(self.labelled):
            return None
        corpus, rules, fitted = self.labelled, self.protocol.terms, self.representation
        fingerprints = self._counts.fingerprints[: len(corpus)]
        [documents] = grouped_documents(corpus, fingerprints, copy_groups(corpus, rules)).values()
        model = EMBEDDINGS if not fitted.words else BOTH if fitted.axes else WORDS
        task = make_task(
            documents,
            MODELS[model],
            lambda kept: fitted.features(self._counts, self._vectors, documents.rows[kept]),
            self.protocol.seed,
            mistyped_labels(corpus, rules),
            min_distinct=1,
        )
        return task and with_answers(task, self.answers)

    @cached_property
    def classifier(self) -> Classifier:
        assert self.task is not None
        return self.task.train(self.task.order())

    def features(self, rows: Indices) -> Features:
        features = self.representation.features(self._counts, self._vectors, rows)
        if self.answers and self.task:
            return replace(features, answers=answer_features(self.answers, rows, self.task))
        return features

    def pool_scores(self, positions: Indices) -> Floats:
        return self.classifier.scores(self.features(self.pool_rows[positions]))

    def calibration(self, jobs: int | None = None) -> Calibration:
        assert self.task is not None
        held_out = cross_validate(self.task, jobs, repeated=False)
        order = np.argsort(self._counts.fingerprints[self.pool_rows], kind="stable")
        fitted = Calibration.fit(self.classifier, held_out, self.task.labels)
        return fitted.for_pool(self.pool_scores(order[:_ENOUGH_FOR_A_MEAN]))


def pool_corpus(pool: Unlabelled) -> Corpus:
    return Corpus([()] * len(pool), pool.texts, pool.matrix, groups=pool.groups)


def _joined(labelled: Corpus, pool: Corpus) -> Corpus:
    labels = [*labelled.labels, *pool.labels]
    if labelled.matrix is None:
        return Corpus(labels, [*(labelled.texts or ()), *(pool.texts or ())])
    matrices = [part.matrix for part in (labelled, pool) if len(part)]
    return Corpus(labels, matrix=sparse.vstack(matrices, "csr"))
