"""How many labels reach a given F1."""

import numpy as np
import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS
from textgauge.bench.scores.crossing import ROUNDING, crossing
from textgauge.bench.scores.intervals import mean_interval
from textgauge.registry.queries.arrays import Stored, stored_problems
from textgauge.registry.queries.curves import split_curves
from textgauge.registry.queries.frames import NO_INTERVAL, columns_of, notes, stacked, with_ends
from textgauge.registry.queries.studies import stored_methods
from textgauge.registry.queries.view import INSTANCE_METHODS

COLUMNS = [
    *("corpus", "problem", "method", "learner", "selection", "target", "reached"),
    *(*with_ends("labels"), "labels_at_least", "best_f1", "note"),
]


def plan(stored: Stored, target: float) -> pd.DataFrame:
    if not 0 < target <= 1:
        raise TextgaugeError(
            f"The target {target:g} is not an F1. Use a number above 0 and at most 1, such as 0.85."
        )
    methods = stored_methods(stored.studies["methods"])
    frames = (_plan(stored, name, target) for name in methods if name in INSTANCE_METHODS)
    return stacked(frames, COLUMNS).sort_values(
        ["corpus", "problem"], kind="stable", ignore_index=True
    )


def _plan(stored: Stored, method: str, target: float) -> pd.DataFrame:
    curves = split_curves(stored, method)
    splits, runs, last = curves.splits, curves.runs, curves.grid.sizes[:, -1]
    band, ceiling = mean_interval(splits, curves.max_f1), splits.mean(curves.ceiling)
    labels, reached = crossing(curves.grid.sizes, band, target)
    capped = last < runs.splits.min(runs["pool"])
    beyond_cap = ~reached & capped & (ceiling >= target - ROUNDING)
    out_of_reach = ~reached & ~beyond_cap
    best = np.maximum(band.value.max(axis=1), np.where(capped, ceiling, 0))
    best_in_words = np.char.mod("%.3f", best).astype(object)
    unsure = reached & (band.low.max(axis=1) < target - ROUNDING)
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
            (unsure, "Reached only within the noise between splits."),
            (splits.mean(curves.chance) >= target, "Random guessing reaches this F1 too."),
            (reached & np.isnan(labels.low), NO_INTERVAL),
        ),
    )
