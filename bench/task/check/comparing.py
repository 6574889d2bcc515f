"""Two versions of a corpus side by side, from the held-out predictions of each.

A text is in the same fold in both versions, so their errors are paired. Intervals are 95%, by the
jackknife over parts into which the texts of both versions are split by their hash.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import bdtr

from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.statistics.intervals import UPPER_TAIL, Estimate
from textgauge.bench.task.check.matching import Common, match_classes, pair_documents
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import Hashes, scramble
from textgauge.bench.task.held_out import joined_classes, outcomes
from textgauge.bench.task.scores import jackknife_over_folds

WORSE, BETTER, EASIER, UNCLEAR = "worse", "better", "easier", "no clear change"
# Training again on almost the same documents moves macro F1 too, which the interval partly misses.
_RETRAINING_NOISE = 0.4  # over the root of the documents, so 0.01 for 1,600
NEGLIGIBLE_FOR_A_CLASS = 0.02
_PARTS = 100

Row = dict[str, Any]


class Change(NamedTuple):
    old: float
    new: float
    low: float  # the ends of the interval of new − old
    high: float

    @property
    def change(self) -> float:
        return self.new - self.old

    def direction(self, negligible: float) -> int:
        """1 for a clear rise, −1 for a clear fall, and else 0."""
        if abs(self.change) < negligible:
            return 0
        return int(self.low > 0) - int(self.high < 0)


UNKNOWN = Change(np.nan, np.nan, np.nan, np.nan)


class Relabelling(NamedTuple):
    documents: int
    towards: int  # texts whose new label is nearer than the old to what the classifiers predict
    away: int

    def direction(self) -> int:
        """By a sign test. It shows wrong labels even where F1 is too low or unsteady to."""
        chance = bdtr(min(self.towards, self.away), self.towards + self.away, 0.5)
        return int(np.sign(self.towards - self.away)) if chance < 1 - UPPER_TAIL else 0


class Comparison(NamedTuple):
    f1: Change  # each version with all its documents and classes
    shared_f1: Change  # the documents and classes that both have, merged alike
    difficulty: Change  # UNKNOWN unless both have enough labels to measure it
    shared: int  # documents
    dropped: int
    added: int
    relabelling: Relabelling
    dropped_missed: float  # the share of the dropped documents that the old classifier got wrong
    shared_missed: float  # the same for the shared documents
    classes: list[Row]

    @property
    def verdict(self) -> str:
        """Easier means that F1 rose, but not on the documents and classes that both have."""
        noise = _RETRAINING_NOISE / (self.shared + min(self.dropped, self.added)) ** 0.5
        whole, shared = self.f1.direction(noise), self.shared_f1.direction(noise)
        relabelled = self.relabelling.direction()
        if relabelled < 0 or whole < 0:
            return WORSE
        if shared > 0:
            return BETTER
        # Dropping the old classifier's mistakes flatters it on the rest, so this comes first.
        if whole > 0:
            return EASIER
        return WORSE if shared < 0 else BETTER if relabelled > 0 else UNCLEAR


class _Judged(NamedTuple):
    """Documents by classes, with each document's hash and each class's group."""

    texts: Hashes
    labels: sparse.csr_array
    chosen: sparse.csr_array
    groups: Sequence[str]

    def take(self, rows: Indices) -> "_Judged":
        return _Judged(self.texts[rows], self.labels[rows], self.chosen[rows], self.groups)

    def class_f1(self) -> NDArray:
        """By class, of all documents and then without each part in turn."""
        part = (scramble(self.texts) % np.uint64(_PARTS)).astype(np.intp)
        positions = part, np.arange(len(part))
        dealing = sparse.csr_array((np.ones(len(part)), positions), (_PARTS, len(part)))
        counts = [(dealing @ each).toarray() for each in outcomes(self.labels, self.chosen)]
        return plain_f1(
            *(np.vstack([each.sum(axis=0), each.sum(axis=0) - each]) for each in counts)
        )

    def class_weights(self) -> NDArray:
        """Each group counts alike, and within it each class that has documents."""
        present = self.labels.sum(axis=0) > 0
        group = np.unique(self.groups, return_inverse=True)[1]
        weights = present / np.maximum(np.bincount(group, present), 1)[group]
        return weights / weights.sum()

    def macro_f1(self) -> NDArray:
        return self.class_f1() @ self.class_weights()


def compare(old: Predictions, new: Predictions) -> Comparison:
    rows = pair_documents(old.texts, new.texts)
    common = match_classes(old, new, rows)
    whole = [_judged(each, each.chosen) for each in (old, new)]
    groups = [each.group for each in common.classes]
    alike = [
        _Judged(side.texts, side.labels @ joining, joined_classes(side.chosen, joining), groups)
        for side, joining in zip(whole, common.joinings, strict=True)
    ]
    shared = [side.take(own) for side, own in zip(alike, rows, strict=True)]
    missed = _errors(old.labels, old.chosen) >= 1  # so in half of the repeats or more
    is_shared = np.isin(np.arange(len(missed)), rows[0])
    return Comparison(
        _change(*(side.macro_f1() for side in whole)),
        _like_for_like(*shared, multi_label=old.multi_label or new.multi_label),
        _difficulty(old, new),
        len(rows[0]),
        len(old.texts) - len(rows[0]),
        len(new.texts) - len(rows[0]),
        _relabelling(*shared),
        _share(missed[~is_shared]),
        _share(missed[is_shared]),
        list(_classes(common, *alike)),
    )


def _judged(version: Predictions, chosen: sparse.csr_array) -> _Judged:
    return _Judged(version.texts, version.labels, chosen, [name.group for name in version.classes])


def _change(old: NDArray, new: NDArray) -> Change:
    """Each holds a figure of all documents, and then without each part in turn."""
    change: Estimate = jackknife_over_folds((new - old)[0], (new - old)[1:])
    return Change(float(old[0]), float(new[0]), float(change.low), float(change.high))


def _like_for_like(old: _Judged, new: _Judged, *, multi_label: bool) -> Change:
    in_both = (old.labels.sum(axis=0) > 0) & (new.labels.sum(axis=0) > 0)
    if not multi_label:  # a mistake that only one classifier could make is no difference of skill
        possible = np.flatnonzero(~((old.chosen > 0) @ ~in_both | (new.chosen > 0) @ ~in_both))
        old, new = old.take(possible), new.take(possible)
    if not (old.labels.nnz and new.labels.nnz):
        return UNKNOWN
    return _change(old.macro_f1(), new.macro_f1())


def _difficulty(old: Predictions, new: Predictions) -> Change:
    difficulties = []
    for version in (old, new):
        if version.chosen_early is None:
            return UNKNOWN
        f1 = _judged(version, version.chosen_early).macro_f1()
        difficulties.append((1 - f1) / (1 - version.chance))
    change = _change(*difficulties)
    return change._replace(old=min(change.old, 1), new=min(change.new, 1))


def _relabelling(old: _Judged, new: _Judged) -> Relabelling:
    """Each classifier leans to its own version's labels, so both have a say. Copies count once."""
    nearer = sum(
        _errors(old.labels, chosen) - _errors(new.labels, chosen)
        for chosen in (old.chosen, new.chosen)
    )
    by_text = np.bincount(np.unique(old.texts, return_inverse=True)[1], nearer)
    changed = _errors(old.labels, new.labels) > 0
    return Relabelling(int(changed.sum()), int((by_text > 0).sum()), int((by_text < 0).sum()))


def _classes(common: Common, old: _Judged, new: _Judged) -> Iterator[Row]:
    sizes, f1 = [side.labels.sum(axis=0) for side in (old, new)], (old.class_f1(), new.class_f1())
    for k, names in enumerate(common.classes):
        own = [
            each[:, k] if size[k] else np.full(1 + _PARTS, np.nan)
            for each, size in zip(f1, sizes, strict=True)
        ]
        yield {"names": names, "documents": (sizes[0][k], sizes[1][k]), "f1": _change(*own)}


def _errors(labels: sparse.csr_array, chosen: sparse.csr_array) -> NDArray:
    return outcomes(labels, chosen)[1].sum(axis=1).round(6)  # so that equal sums of shares tie


def _share(flags: NDArray[np.bool_]) -> float:
    return float(flags.mean()) if len(flags) else np.nan
