"""Bednár's study: micro and macro F1 over all categories, and what active selection saves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS
from textgauge.bench.statistics.crossing import crossing
from textgauge.bench.statistics.f1 import macro_f1, micro_f1
from textgauge.bench.statistics.grid import Grid, interpolate
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import mean_interval
from textgauge.registry.queries.arrays import (
    COUNT_COLUMNS,
    Stored,
    fetch_curves,
    remembered,
    stored_problems,
)
from textgauge.registry.queries.frames import NO_INTERVAL, columns_of, notes, stacked, with_ends
from textgauge.registry.queries.per_class.curves import long_form
from textgauge.registry.queries.studies import stored_methods
from textgauge.registry.queries.view import INSTANCE_METHODS

AVERAGES = {"micro": micro_f1, "macro": macro_f1}
CURVE_COLUMNS = [
    *("corpus", "method", "learner", "selection", "size"),
    *(*with_ends("micro_f1"), "micro_f1_sd", *with_ends("macro_f1"), "macro_f1_sd"),
    *("problems", "splits"),
]
MATCH_COLUMNS = [
    *("corpus", "learner", "average", "active_labels", *with_ends("f1"), "random_f1"),
    *(*with_ends("random_labels"), "random_labels_at_least", "saving", "note"),
]


class _Averages(NamedTuple):
    """One row for each corpus and repetition."""

    corpora: pd.DataFrame  # name and number of problems, one row for each of `splits`
    splits: Groups
    rows: pd.MultiIndex
    grid: Grid
    f1: dict[str, NDArray]


@remembered
def micro_macro(stored: Stored) -> pd.DataFrame:
    frames = []
    for name in _instance_methods(stored):
        method, (corpora, splits, _, grid, f1) = METHODS[name], _averages(stored, name)
        values: dict[str, NDArray] = {}
        for average, rows in f1.items():
            values |= columns_of(f"{average}_f1", mean_interval(splits, rows).clip())
            values[f"{average}_f1_sd"] = splits.sd(rows)
        facts = corpora.assign(
            method=name, learner=method.learner, selection=method.kind, splits=splits.counts
        )
        frames.append(long_form(facts, grid, values))
    return stacked(frames, CURVE_COLUMNS).sort_values("corpus", kind="stable", ignore_index=True)


def labels_to_match(stored: Stored, budget: int) -> pd.DataFrame:
    if budget < 2:
        raise TextgaugeError(f"Learning cannot start from {budget} labels. Use 2 or more.")
    methods = _instance_methods(stored)
    learners = dict.fromkeys(METHODS[name].learner for name in methods)
    frames = (
        frame
        for learner in learners
        if f"{learner}-active" in methods and f"{learner}-random" in methods
        for frame in _matches(stored, learner, budget)
    )
    return stacked(frames, MATCH_COLUMNS).sort_values("corpus", kind="stable", ignore_index=True)


def _instance_methods(stored: Stored) -> list[str]:
    return [name for name in stored_methods(stored.studies["methods"]) if name in INSTANCE_METHODS]


@remembered
def _averages(stored: Stored, method: str) -> _Averages:
    problems, runs = stored_problems(stored), fetch_curves(stored, method, COUNT_COLUMNS)
    corpus, names = pd.factorize(problems["corpus"])
    # An average over some of the categories would pass for that of all.
    whole = np.flatnonzero(problems["complete"].to_numpy()[runs.problem])
    runs = runs.take(whole[np.lexsort((runs["repetition"][whole], corpus[runs.problem][whole]))])
    corpus, repetition = corpus[runs.problem], runs["repetition"]
    grid, categories = runs.grid(Groups(corpus)), Groups(corpus, repetition)
    corpus, repetition = categories.first(corpus), categories.first(repetition)
    splits, counts = Groups(corpus), runs.counts(grid)
    return _Averages(
        pd.DataFrame(
            {"corpus": names[splits.first(corpus)], "problems": splits.first(categories.counts)}
        ),
        splits,
        pd.MultiIndex.from_arrays([corpus, repetition]),
        grid,
        {name: average(categories, *counts) for name, average in AVERAGES.items()},
    )


def _matches(stored: Stored, learner: str, budget: int) -> Iterator[pd.DataFrame]:
    """Random less active F1 is taken split by split, and crosses 0 at the labels that match."""
    active, random = (_averages(stored, f"{learner}-{kind}") for kind in ("active", "random"))
    partner = active.rows.get_indexer(random.rows)
    paired = partner >= 0
    partner = partner[paired]
    corpus = random.splits.spread(np.arange(len(random.splits)))[paired]
    splits, at = Groups(corpus), np.array([budget])
    sizes = random.grid.sizes[splits.first(corpus)]
    spent = np.minimum(budget, sizes[:, -1]).astype(int)
    for average in AVERAGES:
        goal = interpolate(active.splits, active.grid.sizes, active.f1[average], at)[partner]
        curves = random.f1[average][paired]
        labels, reached = crossing(sizes, mean_interval(splits, curves - goal), 0)
        yield random.corpora.iloc[splits.first(corpus)].assign(
            learner=learner,
            average=average,
            active_labels=spent,
            **columns_of("f1", mean_interval(splits, goal[:, 0]).clip()),
            random_f1=splits.mean(interpolate(splits, sizes, curves, at))[:, 0],
            **columns_of("random_labels", labels),
            random_labels_at_least=~reached,
            saving=labels.value / spent,
            note=notes(
                (~reached, "Random selection does not catch up before its curve ends."),
                (np.isnan(labels.low), NO_INTERVAL),
            ),
        )
