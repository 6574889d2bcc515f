"""All that the forecast knows of a pilot: a few traits of its curve, or of today's classifier."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import logit

from textgauge.bench.task import scores
from textgauge.bench.task.labelling.today import Today, left_out_share
from textgauge.bench.task.models import WORDS
from textgauge.bench.task.results import RANDOM, TaskRun

_NO_SIGNAL, _CLEAR_SIGNAL = 1.5, 3.0  # standard errors above guessing
_SIGNAL_TODAY = 0.5, 2.0  # the same for today's F1, whose standard error allows for more
_STEADYING_DOCUMENTS = 5
_LARGE = 4000  # documents in the largest pilots that the forecast is fitted on


@dataclass(frozen=True, eq=False)
class Pilot:
    labels: int  # that the last measured classifier was trained on
    f1: float  # macro F1 there
    noise: float  # about the standard error of that F1
    signal: float  # from 0, where guessing could have given the curve, to 1
    traits: dict[str, float]
    labelled: int  # the labels at hand, of which cross-validation holds some out
    chosen: int = 0  # those of them that were not drawn at random
    unlabelled: float = math.inf  # documents to choose from
    is_today: bool = False

    def doublings(self, labels: NDArray, selection: str, worth: float) -> NDArray:
        """Of the pilot, once it has so many labels, with each chosen one counted at its worth."""
        start = self.labels + (worth - 1) * self.chosen
        new = np.maximum(labels - self.labelled, 0)
        extra = 0 if selection == RANDOM else as_random(new, worth, self.unlabelled) - new
        return np.log2(1 + (labels - self.labels + extra) / start)

    @classmethod
    def of_today(cls, today: Today) -> "Pilot":
        level, lead = log_odds(today.f1), today.f1 - today.guessing
        is_checked = not today.chosen and not math.isnan(today.cross_validated)
        left_out = left_out_share(today.left_out, len(today.class_f1), today.labels)
        traits = _as_floats(
            level=level,
            accuracy=log_odds(today.micro_f1),
            embeddings=not today.words_alone,
            lead=level - log_odds(today.guessing),
            second_opinion=log_odds(today.cross_validated) - level if is_checked else 0,
            size=_size(today.labels),
            rarity=today.rarity,
            imbalance=today.imbalance,
            left_out=left_out,
            left_out_by_imbalance=left_out * today.imbalance,
        )
        signal = float(np.interp(lead / today.error, _SIGNAL_TODAY, [0, 1]))
        chosen = today.labels - min(today.random_labels, today.labels) if today.chosen else 0
        unlabelled = today.pool_size if today.pool_size and not today.foreign_pool else math.inf
        known = today.labels, today.f1, today.error, signal, traits
        return cls(*known, today.labels, chosen, unlabelled, is_today=True)

    @classmethod
    def of(cls, run: TaskRun) -> "Pilot":
        doublings = np.log2(run.sizes / run.sizes[-1])
        macro, micro = scores.macro_f1_by_fold(run)[0], scores.micro_f1(run).value
        level, slope = _line(doublings, log_odds(macro))
        accuracy, micro_slope = _line(doublings, log_odds(micro))
        slope, size = (slope + micro_slope) / 2, _size(run.documents)
        left_out = left_out_share(len(run.left_out), len(run.classes), run.documents)
        imbalance, rarity = _imbalance(run), np.mean(run.class_sizes**-0.5)
        traits = {
            "level": level,
            "accuracy": accuracy,
            "embeddings": run.key.model != WORDS,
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
            _as_floats(**traits),
            labelled_documents(run),
        )


def as_random(chosen: NDArray, worth: float | NDArray, unlabelled: float) -> NDArray:
    """The random labels that teach as much. All the documents teach the same in any order."""
    if math.isinf(unlabelled):
        return worth * chosen
    left = np.maximum(1 - chosen / unlabelled, 0)
    return unlabelled * (1 - left**worth) + np.maximum(chosen - unlabelled, 0)


def labelled_documents(run: TaskRun) -> int:
    """At least this many: a single-label task drops the documents of the classes left out."""
    return run.documents + (0 if run.multi_label else len(run.left_out))


def log_odds(f1: ArrayLike) -> NDArray:
    return logit(np.clip(f1, 0.01, 0.995))


def _as_floats(**traits: Any) -> dict[str, float]:
    return {name: float(value) for name, value in traits.items()}


def _size(documents: int) -> float:
    return float(np.log2(min(documents, _LARGE) / 512))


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
    """The log of how much likelier two documents are to share a class than with even classes."""
    sizes = run.class_sizes.astype(float)
    return float(np.log(max(len(sizes) * np.sum(sizes * (sizes - 1)) / sizes.sum() ** 2, 0.9)))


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
