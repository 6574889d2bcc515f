"""Held-out scores from models that the check did not train itself."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logit

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.task import Task, label_matrix
from textgauge.bench.wording import quoted

_LEAST_CHANCE = 1e-4  # a model that gives 0 or 1 is seldom that sure
_COPIED_FROM = 0.98  # the share of answers that agree with the labels


class FurtherScores(NamedTuple):
    """What one more model says of some documents, without having learnt their labels.

    A higher score speaks for the class. Any scale will do, since the check fits a weight for each
    model: margins, or log chances. Scores that `are_log_odds` count as they are.
    """

    rows: Indices  # of the corpus, in any order
    classes: Sequence[str]
    scores: Floats  # rows by classes
    are_log_odds: bool = False

    def of_candidates(self, task: Task, candidates: NDArray[np.int32]) -> Floats:
        """A class that the model lacks gets a document's lowest score. Other documents get 0."""
        _, own, given = np.intersect1d(task.documents.rows, self.rows, return_indices=True)
        column_of = {name: column for column, name in enumerate(self.classes)}
        columns = np.array([column_of.get(name, -1) for name in task.classes])[candidates[own]]
        lowest = self.scores.min(axis=1, keepdims=True)[given]
        found = np.zeros(candidates.shape, np.float32)
        found[own] = np.where(columns < 0, lowest, self.scores[given[:, None], columns])
        return found


def from_probabilities(values: Any, reading: Reading) -> FurtherScores:
    """One row for each row of data. A row of missing values says nothing of its document."""
    try:
        chances = np.asarray(values, np.float32)
    except (TypeError, ValueError) as error:
        raise _refusal("The probabilities are not numbers. Give an array or a DataFrame") from error
    classes = _classes(getattr(values, "columns", None), reading)
    if chances.shape != (shape := (reading.input_row_count, len(classes))):
        raise _refusal(
            f"The probabilities have the shape {chances.shape}, but there are {shape[0]:,} rows "
            f"of data and {shape[1]:,} classes. Give one row for each, in the same order, with "
            f"the columns {quoted(classes)}"
        )
    chances = chances[reading.input_rows]
    rows = np.flatnonzero(~np.isnan(chances).any(axis=1))
    if ((chances[rows] < -_LEAST_CHANCE) | (chances[rows] > 1 + _LEAST_CHANCE)).any():
        raise _refusal("Some probabilities are not between 0 and 1. Give predict_proba's result")
    return FurtherScores(rows, classes, log_chances(chances[rows], reading.corpus.multi_label))


def from_answers(named: sparse.csr_array, corpus: Corpus) -> FurtherScores:
    """`named` has the classes that a model's bare answers name, by document and class.

    Their weight is not fitted, since such a model's mistakes would pass for wrong labels. It is
    what their agreement with the labels shows. Answers that nearly always agree are likely to be
    where the labels came from, and count for nothing: they would vouch for every one.
    """
    rows = np.flatnonzero(np.diff(named.indptr))
    named, labels = named[rows], label_matrix(corpus.labels, list(corpus.classes))[rows]
    by_chance = named.sum(axis=0) @ labels.sum(axis=0) / max(len(rows), 1)
    agreement, guessing = (np.array([(named * labels).nnz, by_chance]) + 1) / (named.nnz + 2)
    is_copy = (named * labels).nnz > _COPIED_FROM * named.nnz
    weight = 0 if is_copy else max(logit(agreement) - logit(guessing), 0)
    return FurtherScores(rows, list(corpus.classes), named.toarray() * np.float32(weight), True)


def log_chances(chances: Floats, multi_label: bool) -> Floats:
    """Log odds, where a document may have several classes."""
    chances = np.clip(chances, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return np.log(chances / (1 - chances) if multi_label else chances)


def hash_of(further: Sequence[FurtherScores]) -> str:
    """Empty if there are none."""
    parts = (part.tobytes() for each in further for part in (each.rows, each.scores))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16] if further else ""


def _classes(columns: Any, reading: Reading) -> list[str]:
    """By the columns' names if they have any, and else as scikit-learn sorts the labels."""
    classes = reading.corpus.classes
    if columns is not None:
        named = [reading.spelling.get(str(name), str(name)) for name in columns]
        if set(named) <= set(classes):
            return named
        if list(columns) != list(range(len(named))):
            unknown = [name for name in named if name not in classes]
            raise _refusal(
                f"The probabilities have columns that are no classes: {quoted(unknown)}. Give "
                f"columns from {quoted(list(classes))}"
            )
    as_written = {name: name for name in classes}
    as_written |= {name: written for written, name in reading.spelling.items()}
    try:
        return sorted(classes, key=lambda name: float(as_written[name]))
    except ValueError:
        return sorted(classes)


def _refusal(advice: str) -> TextgaugeError:
    return TextgaugeError(f"{advice} as ", Option("probabilities"), ".")
