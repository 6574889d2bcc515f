"""Two versions of a corpus side by side, from the held-out predictions of each.

A text is in the same fold in both versions, so their errors are paired. Intervals are 95%, by the
jackknife over parts into which the texts of both versions are split by their hash. Near copies
share a part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.representations.hashing import Hashes, scramble
from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task.check.matching import (
    Common,
    corrected_strays,
    match_classes,
    pair_documents,
)
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.check.relabelling import (
    Labelled,
    Relabelling,
    describe_relabelling,
    errors,
)
from textgauge.bench.task.features import Indices
from textgauge.bench.task.held_out import joined_classes, outcomes
from textgauge.bench.task.scores import jackknife_over_folds

WORSE, BETTER, EASIER, UNCLEAR = "worse", "better", "easier", "no clear change"
SWAPPED, UNRELATED = "classes swapped", "not comparable"
FAILING = (WORSE, SWAPPED)
_LEAST_SHARED = 0.1  # of the smaller version's documents
# What undoing a suggestion takes from the F1 of the other documents, as documents' worth.
_LOSS_BY_UNDOING = 1.5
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


class Comparison(NamedTuple):
    verdict: str
    f1: Change  # each version with all its documents and classes
    shared_f1: Change  # the documents, labels and classes that both have, merged alike
    difficulty: Change  # UNKNOWN unless both have enough labels to measure it
    shared: int  # documents
    dropped: int
    dropped_copies: int  # those of which a copy or a near copy was kept
    added: int
    relabelling: Relabelling
    strays_corrected: int  # documents that had a mistyped or very rare label, and now have not
    strays_made: int
    dropped_missed: float  # the share of the dropped documents that the old classifier got wrong
    shared_missed: float  # the same for the shared documents
    classes: list[Row]


class _Judged(NamedTuple):
    """Documents by classes, with each document's key of near copies and each class's group."""

    copy_groups: Hashes
    labels: sparse.csr_array
    chosen: sparse.csr_array
    groups: Sequence[str]

    def take(self, rows: Indices) -> "_Judged":
        return _Judged(self.copy_groups[rows], self.labels[rows], self.chosen[rows], self.groups)

    def class_f1(self) -> NDArray:
        """By class, of all documents and then without each part in turn."""
        part = (scramble(self.copy_groups) % np.uint64(_PARTS)).astype(np.intp)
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
        return weights / weights.sum() if present.any() else np.full(len(weights), np.nan)

    def macro_f1(self) -> NDArray:
        return self.class_f1() @ self.class_weights()


def compare(old: Predictions, new: Predictions) -> Comparison:
    rows = pair_documents(old.texts, new.texts)
    new = _with_old_keys(new, old, rows)
    common = match_classes(old, new, rows)
    whole = [_judged(each, each.chosen) for each in (old, new)]
    alike = [
        _Judged(
            side.copy_groups,
            side.labels @ joining,
            joined_classes(side.chosen, joining),
            [each.group for each in common.classes],
        )
        for side, joining in zip(whole, common.joinings, strict=True)
    ]
    shared = [side.take(own) for side, own in zip(alike, rows, strict=True)]
    before, after = (
        Labelled(side.labels, side.chosen, None if each.doubts is None else each.doubts[own])
        for side, each, own in zip(shared, (old, new), rows, strict=True)
    )
    agreed = np.flatnonzero(errors(before.labels, after.labels) == 0)
    dropped = np.setdiff1d(range(len(old.texts)), rows[0])
    added = np.setdiff1d(range(len(new.texts)), rows[1])
    lost = dropped[~np.isin(old.copy_groups[dropped], old.copy_groups[rows[0]])]
    # A very rare label keeps its document out of a version's task, though not out of its file.
    corrected, made = corrected_strays(old, new), corrected_strays(new, old)
    returned, set_aside = (
        int(np.isin(each.texts[own], strays).sum())
        for each, own, strays in ((new, added, corrected), (old, dropped, made))
    )
    missed = errors(old.labels, old.chosen) >= 1  # so in half of the repeats or more
    multi_label = old.multi_label or new.multi_label
    found = Comparison(
        UNRELATED,
        _change(*(side.macro_f1() for side in whole)),
        _like_for_like(*(side.take(agreed) for side in shared), multi_label=multi_label),
        _difficulty(old, new),
        len(rows[0]) + returned + set_aside,
        len(dropped) - set_aside,
        len(dropped) - len(lost),
        len(added) - returned,
        describe_relabelling(before, after, shared[0].copy_groups),
        len(corrected),
        len(made),
        _share(missed[lost]),
        _share(missed[rows[0]]),
        list(_classes(common, *alike)),
    )
    if len(rows[0]) < _LEAST_SHARED * min(len(old.texts), len(new.texts)):
        return found
    if common.swapped:
        return found._replace(verdict=SWAPPED)
    # With what was dropped and added, but without what moves F1 for no fault of a version.
    fair = _change(
        alike[0].take(np.union1d(rows[0][agreed], lost)).macro_f1(),
        alike[1].take(np.union1d(rows[1][agreed], added)).macro_f1(),
    )
    texts = min(len(np.unique(each.copy_groups)) for each in (old, new))
    return found._replace(verdict=_verdict(found, fair, texts))


def _verdict(found: Comparison, fair: Change, texts: int) -> str:
    """Easier means that F1 rose, but not on what both versions have."""
    relabelling, noise = found.relabelling, _RETRAINING_NOISE / texts**0.5
    rose = found.f1.direction(noise) > 0
    if not (relabelling.documents or found.added or found.dropped > found.dropped_copies):
        return EASIER if rose else UNCLEAR  # only classes were regrouped, or copies dropped
    undoing = _LOSS_BY_UNDOING * relabelling.picked * relabelling.documents / found.shared
    if fair.direction(noise + undoing) < 0 or relabelling.like_new_slips:
        return WORSE
    gained = found.shared_f1.direction(noise) > 0 and not relabelling.as_suggested
    if (gained or relabelling.like_mended_slips) and not relabelling.consistent:
        return BETTER
    # Dropping the old classifier's mistakes flatters it on the rest, so this comes first.
    if rose:
        return EASIER
    return WORSE if found.shared_f1.direction(noise + undoing) < 0 else UNCLEAR


def _with_old_keys(
    new: Predictions, old: Predictions, rows: tuple[Indices, Indices]
) -> Predictions:
    """A group of near copies takes its key from one member, which the other version may lack."""
    keys, group = np.unique(new.copy_groups, return_inverse=True)
    keys[group[rows[1]]] = old.copy_groups[rows[0]]
    return replace(new, copy_groups=keys[group])


def _judged(version: Predictions, chosen: sparse.csr_array) -> _Judged:
    groups = [name.group for name in version.classes]
    return _Judged(version.copy_groups, version.labels, chosen, groups)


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


def _classes(common: Common, old: _Judged, new: _Judged) -> Iterator[Row]:
    sizes, f1 = [side.labels.sum(axis=0) for side in (old, new)], (old.class_f1(), new.class_f1())
    for k, names in enumerate(common.classes):
        own = [
            each[:, k] if size[k] else np.full(1 + _PARTS, np.nan)
            for each, size in zip(f1, sizes, strict=True)
        ]
        yield {
            "names": names,
            "is_swapped": any((names.group, label) in common.swapped for label in names.old),
            "documents": (sizes[0][k], sizes[1][k]),
            "f1": _change(*own),
        }


def _share(flags: NDArray[np.bool_]) -> float:
    return float(flags.mean()) if len(flags) else np.nan
