"""What the labels that differ between two versions of a corpus say by themselves.

F1 cannot judge them. A check's suggestions are made from all the other labels, so accepting them
raises F1 even on the labels that stay, and undoing them lowers it, whichever are right. What sets
slips apart is that they hit documents at random, whereas people and checks pick theirs.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import bdtr

from textgauge.bench.statistics.intervals import UPPER_TAIL
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.held_out import outcomes

_PICKED_FROM = 7.0  # a sum of three squared z-scores, which about 3% of random choices exceed
_MOST_COUNTED = 100  # changed labels, so that among thousands a slight pattern is no evidence
_NEAR_THE_TOP, _WHOLE_TOP = 0.45, 0.9  # shares of the changed labels in a check's ranking
_FEWEST_CHANGES, _LEAST_CHANGED = 20, 0.03  # or that share; fewer look random whatever picked them


class Labelled(NamedTuple):
    """One version's view of the shared documents, under the common classes."""

    labels: sparse.csr_array
    chosen: sparse.csr_array
    doubts: Floats | None


class Relabelling(NamedTuple):
    documents: int
    towards: int  # texts whose new label is nearer than the old to what the classifiers predict
    away: int
    picked: bool = False  # they are hard cases, or suggestions that were undone: no new slips
    as_suggested: bool = False  # they are the top of the old version's list, with none refused
    like_new_slips: bool = False
    like_mended_slips: bool = False
    consistent: bool = False  # each classifier has learnt its own version's side of them

    def direction(self) -> int:
        """By a sign test. It shows wrong labels even where F1 is too low or unsteady to."""
        chance = bdtr(min(self.towards, self.away), self.towards + self.away, 0.5)
        return int(np.sign(self.towards - self.away)) if chance < 1 - UPPER_TAIL else 0


class _Pattern(NamedTuple):
    """Of the changed documents, if one version is taken for right and the other for wrong."""

    is_random: bool
    were_doubtful: bool  # in the right version too
    at_the_top: float  # their share among as many of the wrong version's most doubtful
    near_the_top: float  # their share that is among twice as many


def errors(labels: sparse.csr_array, chosen: sparse.csr_array) -> NDArray:
    return outcomes(labels, chosen)[1].sum(axis=1).round(6)  # so that equal sums of shares tie


def describe_relabelling(
    old: Labelled, new: Labelled, copy_groups: NDArray[np.uint64]
) -> Relabelling:
    """Each classifier leans to its own version's labels, so both have a say. Copies count once."""
    by_old, by_new = (
        errors(old.labels, chosen) - errors(new.labels, chosen)
        for chosen in (old.chosen, new.chosen)
    )
    changed, text = (
        errors(old.labels, new.labels) > 0,
        np.unique(copy_groups, return_inverse=True)[1],
    )
    by_text = np.bincount(text, by_old + by_new)
    found = Relabelling(int(changed.sum()), int((by_text > 0).sum()), int((by_text < 0).sum()))
    if not found.documents:
        return found
    found = found._replace(consistent=bool(by_old.sum() < 0 < by_new.sum()))
    if old.doubts is None or new.doubts is None:
        return found._replace(like_new_slips=found.direction() < 0)
    rows = np.unique(2 * text + changed, return_index=True)[1]
    forward = _pattern(old, old.doubts, new.doubts, rows, changed[rows])
    back = _pattern(new, new.doubts, old.doubts, rows, changed[rows])
    is_explained = forward.were_doubtful or forward.near_the_top >= _NEAR_THE_TOP
    picked = is_explained and not forward.is_random
    are_enough = changed[rows].sum() >= min(_FEWEST_CHANGES, _LEAST_CHANGED * len(rows))
    direction = found.direction() if are_enough else 0
    return found._replace(
        picked=picked,
        as_suggested=back.at_the_top >= _WHOLE_TOP and not back.is_random,
        like_new_slips=direction < 0 and not picked,
        like_mended_slips=direction > 0 and back.is_random,
    )


def _pattern(
    right: Labelled, doubts: Floats, wrong_doubts: Floats, rows: Indices, changed: NDArray[np.bool_]
) -> _Pattern:
    """Slips would hit documents that fit their class well and badly alike.

    So their places by fit would be even, which the first two terms of Neyman's smooth test check.
    And a slip on a document that the classifier gets wrong anyway would not top the list.
    """
    count, labels = int(changed.sum()), right.labels[rows]
    # Slips may be confined to some sets of labels, so only those are the yardstick.
    label_sets = labels @ np.random.default_rng(0).integers(2**40, size=labels.shape[1])
    exposed = np.isin(label_sets, label_sets[changed])
    fit = 2 * _ranks(-doubts[rows][exposed])[changed[exposed]] / exposed.sum() - 1
    ranks = _ranks(-wrong_doubts[rows])[changed]
    at_the_top = float(np.mean(ranks < count))
    missed = max(float(np.mean(errors(labels, right.chosen[rows])[exposed] >= 1)), 1e-3)
    too_plain = max(missed - (1 - at_the_top), 0) ** 2 / missed
    evidence = 3 * fit.mean() ** 2 + 5 * np.mean(1.5 * fit**2 - 0.5) ** 2 + too_plain
    return _Pattern(
        bool(evidence * min(count, _MOST_COUNTED) < _PICKED_FROM),
        bool(fit.mean() < 0),
        at_the_top,
        float(np.mean(ranks < 2 * count)),
    )


def _ranks(values: Floats) -> NDArray[np.floating]:
    """0.5 for the lowest, 1.5 for the next, and so on."""
    return np.argsort(np.argsort(values, kind="stable")) + 0.5
