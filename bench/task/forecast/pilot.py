"""All that the forecast knows of a pilot: a few traits of its one stored curve."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import logit

from textgauge.bench.task import scores
from textgauge.bench.task.results import TaskRun

_NO_SIGNAL, _CLEAR_SIGNAL = 1.5, 3.0  # standard errors above guessing
_STEADYING_DOCUMENTS = 5
_LARGE = 4000  # documents in the largest pilots that the forecast is fitted on


@dataclass(frozen=True, eq=False)
class Pilot:
    pool: int  # the labels at the last measured point
    f1: float  # macro F1 there
    noise: float  # about the standard error of that F1
    signal: float  # from 0, where guessing could have given the curve, to 1
    traits: dict[str, float]

    @classmethod
    def of(cls, run: TaskRun) -> "Pilot":
        doublings = np.log2(run.sizes / run.sizes[-1])
        macro, micro = scores.macro_f1_by_fold(run)[0], scores.micro_f1(run).value
        level, slope = _line(doublings, log_odds(macro))
        _, micro_slope = _line(doublings, log_odds(micro))
        slope, size = (slope + micro_slope) / 2, np.log2(min(run.documents, _LARGE) / 512)
        left_out = len(run.left_out) / (len(run.left_out) + len(run.classes))
        imbalance, rarity = _imbalance(run), np.mean(run.class_sizes**-0.5)
        traits = {
            "level": level,
            "steadying": log_odds(_steadied_f1(run, macro[-1])) - log_odds(macro[-1]),
            "slope": slope,
            "size": size,
            "slope_by_size": slope * size,  # a larger pilot's slope says more
            "rarity": rarity,
            "rarity_by_level": rarity * level,
            "imbalance": imbalance,
            "left_out": left_out,
            "left_out_by_imbalance": left_out * imbalance,  # among uneven classes, they stay rare
        }
        return cls(
            int(run.sizes[-1]),
            float(macro[-1]),
            _noise(run),
            _signal(run, doublings),
            {name: float(value) for name, value in traits.items()},
        )


def labelled_documents(run: TaskRun) -> int:
    """At least this many: a single-label task drops the documents of the classes left out."""
    return run.documents + (0 if run.multi_label else len(run.left_out))


def log_odds(f1: ArrayLike) -> NDArray:
    return logit(np.clip(f1, 0.01, 0.995))


def _recent(doublings: NDArray) -> NDArray:
    """Weights that halve with each doubling back from the end, and are shared by close points."""
    weights = 2**doublings * np.gradient(doublings) if len(doublings) > 1 else np.ones(1)
    return weights / weights.sum()


def _line(doublings: NDArray, values: NDArray) -> tuple[float, float]:
    """The end and the slope of a line through the curve's last few doublings."""
    if len(doublings) < 2:
        return values[-1], 0.0
    slope, end = np.polyfit(doublings, values, 1, w=np.sqrt(_recent(doublings)))
    return end, slope


def _imbalance(run: TaskRun) -> float:
    """The log of how much likelier two documents are to share a class than with even classes.

    A class that is left out has one document or two, so on average 1.5 and one ordered pair.
    """
    sizes, few = run.class_sizes.astype(float), len(run.left_out)
    sharing = (np.sum(sizes * (sizes - 1)) + few) / (sizes.sum() + 1.5 * few) ** 2
    return float(np.log(max((len(sizes) + few) * sharing, 0.9)))


def _last_counts(run: TaskRun) -> tuple[NDArray, NDArray]:
    """Each class's hits and errors at the last point."""
    hits, alarms, misses = scores.counts_per_repeat(run)[:, -1]
    return hits, alarms + misses


def _steadied_f1(run: TaskRun, macro_f1: float) -> float:
    """Macro F1 as if each class had a few more documents of average F1. Rare classes move most."""
    (hits, errors), added = _last_counts(run), 2 * _STEADYING_DOCUMENTS
    return float(np.mean((2 * hits + added * macro_f1) / (2 * hits + errors + added)))


def _noise(run: TaskRun) -> float:
    """From the classes' sizes, which is steadier than the spread of ten small folds."""
    hits, errors = _last_counts(run)
    f1 = (2 * hits + 1) / (2 * hits + errors + 2)
    return float(np.sqrt(np.sum(f1 * (1 - f1) / run.class_sizes)) / len(f1))


def _signal(run: TaskRun, doublings: NDArray) -> float:
    """By how far the right decisions exceed those of a classifier that ignores the text.

    Such a classifier names each class as often, but for documents taken at random.
    """
    hits, alarms, _ = scores.counts_per_repeat(run)
    named, shares = hits + alarms, run.class_sizes / run.documents
    variance = named * (1 - named / run.documents) * shares * (1 - shares)
    both_sides = 2 if len(shares) == 2 and not run.multi_label else 1  # they move together
    error = np.sqrt(both_sides * variance.sum(axis=1) + 1)
    z = _recent(doublings) @ ((hits - named * shares).sum(axis=1) / error)
    return float(np.clip((z - _NO_SIGNAL) / (_CLEAR_SIGNAL - _NO_SIGNAL), 0, 1))
