"""How many labels one class needs for a given F1, when it is learnt by itself."""

import numpy as np
import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.bench.statistics.crossing import ROUNDING, crossing
from textgauge.bench.statistics.intervals import mean_interval
from textgauge.registry.queries.arrays import Stored, stored_problems
from textgauge.registry.queries.frames import NO_INTERVAL, columns_of, notes, stacked, with_ends
from textgauge.registry.queries.per_class.curves import split_curves
from textgauge.registry.queries.studies import stored_methods
from textgauge.registry.queries.task.question import check_target
from textgauge.registry.queries.view import INSTANCE_METHODS

COLUMNS = [
    *("corpus", "problem", "method", "learner", "selection", "target", "reached"),
    *(*with_ends("labels"), "labels_at_least", "best_f1", "note"),
]
_OVER_GUESSING = 0.05  # a class has not been learnt before its F1 is this far above chance


def plan(stored: Stored, target: float) -> pd.DataFrame:
    check_target(target)
    methods = stored_methods(stored.studies["methods"])
    frames = (_plan(stored, name, target) for name in methods if name in INSTANCE_METHODS)
    return stacked(frames, COLUMNS).sort_values(
        ["corpus", "problem"], kind="stable", ignore_index=True
    )


def _plan(stored: Stored, method: str, target: float) -> pd.DataFrame:
    curves = split_curves(stored, method)
    splits, runs, last = curves.splits, curves.runs, curves.grid.sizes[:, -1]
    band, ceiling = mean_interval(splits, curves.max_f1), splits.mean(curves.ceiling)
    level = np.clip(splits.mean(curves.chance) + _OVER_GUESSING, target, 1)
    labels, reached = crossing(curves.grid.sizes, band, level)
    capped = last < runs.splits.min(runs["pool"])
    beyond_cap = ~reached & capped & (ceiling >= level - ROUNDING)
    out_of_reach = ~reached & ~beyond_cap
    best = np.maximum(band.value.max(axis=1), np.where(capped, ceiling, 0))
    best_in_words, level_in_words = (np.char.mod("%.3f", f1).astype(object) for f1 in (best, level))
    open_ended = band.low.max(axis=1) < level - ROUNDING
    labels = labels._replace(high=np.where(open_ended, np.nan, labels.high))
    names = stored_problems(stored)[["corpus", "problem"]].iloc[runs.problems]
    return names.assign(
        method=method,
        learner=METHODS[method].learner,
        selection=METHODS[method].kind,
        target=float(target),
        reached=reached,
        **columns_of("labels", labels.map(lambda end: np.where(out_of_reach, np.nan, end))),
        labels_at_least=beyond_cap,
        best_f1=best,
        note=notes(
            (
                out_of_reach,
                "Out of reach with these documents: the best F1 is " + best_in_words + ".",
            ),
            (beyond_cap, "The whole pool reaches it, but this method's curve ends earlier."),
            (reached & open_ended, "Reached only within the noise between splits."),
            (
                level > target,
                "Random guessing gets about this F1 too, so the goal is " + level_in_words + ".",
            ),
            (reached & np.isnan(labels.low), NO_INTERVAL),
        ),
    )
