"""Learning curves: the stored points, each problem's mean, and each corpus's."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textgauge.bench.per_class.scores.goal import goal
from textgauge.bench.per_class.scores.shares import shares
from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.statistics.grid import Grid, align
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import Estimate, mean_interval, mean_of
from textgauge.registry.queries.arrays import (
    COUNT_COLUMNS,
    METHOD_OF,
    RUN_COLUMNS,
    Runs,
    Stored,
    fetch_curves,
    remembered,
    stored_problems,
)
from textgauge.registry.queries.frames import columns_of, groups_of, stacked, with_ends
from textgauge.registry.queries.per_class.leaderboard import preferring
from textgauge.registry.queries.per_class.problems import full_scores, is_learnt
from textgauge.registry.queries.studies import stored_methods

F1_COLUMNS = ("max_f1", *COUNT_COLUMNS)
_BANDS = ("max_f1", "f1", "share")
_POINT_COLUMNS = ["method", "curve", "axis", "size", *with_ends(*_BANDS), "ceiling", "chance"]
MEAN_COLUMNS = ["corpus", "problem", *_POINT_COLUMNS, "target", "goal_raised", "splits"]
CORPUS_COLUMNS = ["corpus", *_POINT_COLUMNS, "target", "goal_raised", "problems"]


class SplitCurves:
    """One curve for each problem and split, with the split's starts averaged."""

    def __init__(self, runs: Runs) -> None:
        self.runs, self.grid = runs, runs.grid(runs.splits)
        self._starts = starts = Groups(runs.problem, runs["repetition"])
        self.splits = Groups(starts.first(runs.problem))
        self.max_f1 = starts.mean(runs.points("max_f1")[self.grid.places])
        self.f1 = starts.mean(plain_f1(*runs.counts(self.grid)))

    @property
    def ceiling(self) -> NDArray:
        return self._starts.mean(self.runs["ceiling"])

    @property
    def chance(self) -> NDArray:
        return self._starts.mean(self.runs["chance"])


@remembered
def split_curves(stored: Stored, curve: str) -> SplitCurves:
    return SplitCurves(fetch_curves(stored, curve, [*F1_COLUMNS, *RUN_COLUMNS]))


def stored_points(stored: Stored, problem: str | None) -> pd.DataFrame:
    query = """
        SELECT study_id, name AS problem, method, curve, split, start, unnest(sizes) AS size,
            unnest(max_f1) AS max_f1, unnest(true_positives) AS true_positives,
            unnest(false_positives) AS false_positives, unnest(false_negatives) AS false_negatives,
            ceiling, chance
        FROM (FROM curves WHERE {studies})
        JOIN (FROM stored_runs WHERE {studies})
            USING (study_id, problem_id, method, version, split, start)
        JOIN (SELECT id AS problem_id, name FROM problems) USING (problem_id)
        WHERE name = coalesce($problem, name)
        ORDER BY study_id, problem, method, curve, split, start, size
    """
    points = stored.fetch(query, problem=problem).to_pandas()
    errors = points["false_positives"] + points["false_negatives"]
    points.insert(8, "f1", plain_f1(points["true_positives"], errors))
    return stored.studies[["corpus", "study_id"]].merge(points).drop(columns="study_id")


@remembered
def mean_curves(stored: Stored, threshold: float, corrected: bool) -> pd.DataFrame:
    names, frames = stored_problems(stored)[["corpus", "problem"]], []
    for curve, curves in _all_curves(stored).items():
        bands, levels = _means(stored, curves, threshold, corrected)
        rows = names.iloc[curves.runs.problems].assign(**levels, splits=curves.splits.counts)
        frames.append(_points(rows, curve, curves.grid, bands))
    points = stacked(frames, MEAN_COLUMNS)
    return points.sort_values(["corpus", "problem"], kind="stable", ignore_index=True)


@remembered
def corpus_curves(stored: Stored, threshold: float, corrected: bool) -> pd.DataFrame:
    scores, frames = full_scores(stored), []
    by_corpus = groups_of(scores, "corpus")
    learnable, above_chance, scored = (
        scores[flag].to_numpy() for flag in ("learnable", "above_chance", "scored")
    )
    chosen = preferring(by_corpus, learnable, preferring(by_corpus, above_chance, scored))
    for curve, curves in _all_curves(stored).items():
        bands, levels = _means(stored, curves, threshold, corrected)
        is_chosen, learnt = chosen[curves.runs.problems], ~np.isnan(levels["target"])
        its_corpora = groups_of(scores.iloc[curves.runs.problems], "corpus")
        kept = preferring(its_corpora, is_chosen & learnt, is_chosen)
        names = scores[["corpus"]].iloc[curves.runs.problems[kept]]
        corpora, sizes = groups_of(names, "corpus"), curves.grid.sizes
        firsts, lengths = np.flatnonzero(kept) * sizes.shape[1], curves.grid.distinct.sum(axis=1)
        grid = align(corpora, sizes.ravel(), firsts, lengths[kept])
        means = {
            name: mean_of(corpora, Estimate(*(end.ravel()[grid.places] for end in band)))
            for name, band in bands.items()
        }
        rows = names.iloc[corpora.starts].assign(
            **{name: corpora.mean(level[kept]) for name, level in levels.items()},
            problems=corpora.counts,
        )
        frames.append(_points(rows.astype({"goal_raised": bool}), curve, grid, means))
    return stacked(frames, CORPUS_COLUMNS).sort_values("corpus", kind="stable", ignore_index=True)


def long_form(rows: pd.DataFrame, grid: Grid, values: dict[str, NDArray]) -> pd.DataFrame:
    """Repeat each row for the points of its curve."""
    distinct = grid.distinct
    points = {name: value[distinct] for name, value in values.items()}
    repeated = rows.iloc[np.nonzero(distinct)[0]]
    return repeated.assign(size=grid.sizes[distinct].astype(int), **points)


def _all_curves(stored: Stored) -> dict[str, SplitCurves]:
    methods = set(stored_methods(stored.studies["methods"])) - {"svm-full"}
    with stored.registry.read():
        return {
            curve: split_curves(stored, curve)
            for curve, method in METHOD_OF.items()
            if method.name in methods
        }


def _means(
    stored: Stored, curves: SplitCurves, threshold: float, corrected: bool
) -> tuple[dict[str, Estimate], dict[str, NDArray]]:
    """A curve that stays at chance has no target, and no share of its ceiling."""
    splits = curves.splits
    share = shares(splits, curves.max_f1, curves.ceiling, curves.chance if corrected else None)
    ceiling, chance = splits.mean(curves.ceiling), splits.mean(curves.chance)
    learnt = is_learnt(stored, curves.runs, ceiling, chance)
    bands = (
        mean_interval(splits, curves.max_f1),
        mean_interval(splits, curves.f1),
        share.band.map(lambda end: np.where(learnt[:, None], end, np.nan)),
    )
    goals = np.full(len(splits), threshold) if corrected else goal(threshold, ceiling, chance)
    floor = chance if corrected else 0
    levels = {
        "ceiling": ceiling,
        "chance": chance,
        "target": np.where(learnt, floor + goals * (ceiling - floor), np.nan),
        "goal_raised": learnt & (goals > threshold),
    }
    return {name: band.clip() for name, band in zip(_BANDS, bands, strict=True)}, levels


def _points(rows: pd.DataFrame, curve: str, grid: Grid, bands: dict[str, Estimate]) -> pd.DataFrame:
    method = METHOD_OF[curve]
    axis = "features" if method.kind == "features" else "labels"
    values = {k: v for name, band in bands.items() for k, v in columns_of(name, band).items()}
    return long_form(rows.assign(method=method.name, curve=curve, axis=axis), grid, values)
