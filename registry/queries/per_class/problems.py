"""The scores of each problem."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textgauge.bench.per_class.scores.complexity import at_doublings, complexity, is_vague
from textgauge.bench.per_class.scores.goal import goal
from textgauge.bench.per_class.scores.learnable import MIN_F1, beats_chance, is_learnable
from textgauge.bench.per_class.scores.shares import MIN_HEADROOM, shares
from textgauge.bench.statistics.intervals import mean_interval
from textgauge.registry.queries.arrays import (
    RUN_COLUMNS,
    Runs,
    Stored,
    fetch_curves,
    fetch_runs,
    remembered,
    stored_problems,
)
from textgauge.registry.queries.frames import (
    NO_INTERVAL,
    RANK_COLUMNS,
    columns_of,
    estimate_of,
    notes,
    with_ends,
    with_ranks,
)
from textgauge.registry.queries.view import FEATURE_MEASURES, INSTANCE_MEASURES, MEASURES, View

VECTORS = "It came as dense vectors, so it has no words and is not ranked among texts."
GOAL_RAISED = "Guessing comes near the threshold, so a higher F1 had to be reached."
STAYS_NEAR = "The curve stays near its goal for so long that the number of labels is uncertain."
PROXIES = ("support_vectors", "outlier_count", "fisher_ratio")
MEASURE_COLUMNS = [column for m in MEASURES for column in (*with_ends(m), f"{m}_at_least")]
CORRECTED_COLUMNS = [f"{m}_corrected{flag}" for m in MEASURES for flag in ("", "_at_least")]
GAIN_COLUMNS = [*with_ends("feedback_gain"), "verdict"]
PROBLEM_COLUMNS = [
    *("corpus", "title", "origin", "problem", "group", "label", *RANK_COLUMNS, "documents"),
    *("features", "positives", "negatives", "pool", "splits", "scored", "learnable", "provisional"),
    *("approximate", "holds_embeddings", *with_ends("max_f1"), "chance", "ceiling", "goal_raised"),
    *(*MEASURE_COLUMNS, *CORRECTED_COLUMNS, "labels_per_feature", *PROXIES, *GAIN_COLUMNS),
    *("top_words", "words_withheld", "note"),
]


@remembered
def full_scores(stored: Stored) -> pd.DataFrame:
    """Every problem, with what the SVM on all documents and features says of it."""
    runs = fetch_runs(
        stored, "svm-full", ("split", "pool", "ceiling", "chance", "chance_sd", *PROXIES)
    )
    splits = runs.splits
    best = mean_interval(splits, runs["ceiling"]).clip()
    means = {name: splits.mean(runs[name]) for name in ("pool", "chance", "chance_sd", *PROXIES)}
    # Starts on a corpus's own split share one held-out part.
    parts = np.where(splits.sum(runs["split"]) > 0, splits.counts, 1)
    above_chance = beats_chance(best.value, means["chance"], means["chance_sd"], parts)
    scores = {
        "scored": np.ones(len(splits), bool),
        "above_chance": above_chance,
        "learnable": is_learnable(best.value, above_chance),
        "splits": splits.counts,
    }
    problems = stored_problems(stored)
    frame = problems.join(by_problem(stored, runs, scores | columns_of("max_f1", best) | means))
    has_words = frame["top_words"].map(len).astype(bool).groupby(frame["corpus"]).transform("any")
    return frame.assign(words_withheld=frame["scored"] & ~frame["holds_embeddings"] & ~has_words)


def is_learnt(stored: Stored, runs: Runs, ceiling: NDArray, chance: NDArray) -> NDArray:
    """A curve that stays at chance has reached its ceiling at once, and would pass for easy."""
    above_chance = full_scores(stored)["above_chance"].to_numpy()[runs.problems]
    return above_chance & (ceiling - chance > MIN_HEADROOM)


def problem_scores(stored: Stored, view: View) -> pd.DataFrame:
    """`full_scores` with the measures, under the view's methods, threshold and correction."""
    methods = view.instance_method, view.feature_method
    return _problem_scores(stored, *methods, view.threshold, view.corrected)


@remembered
def curve_scores(
    stored: Stored, method: str | None, measures: tuple[str, ...], threshold: float, corrected: bool
) -> pd.DataFrame:
    runs, doublings, max_f1 = _at_doublings(stored, method)
    splits = runs.splits
    ceiling, chance = splits.mean(runs["ceiling"]), splits.mean(runs["chance"])
    goals = np.full(len(splits), threshold) if corrected else goal(threshold, ceiling, chance)
    found = complexity(
        doublings,
        shares(splits, max_f1, runs["ceiling"], runs["chance"] if corrected else None),
        goals,
        splits.mean(runs["pool"]) if measures == INSTANCE_MEASURES else None,
    )
    learnt = is_learnt(stored, runs, ceiling, chance)
    raised = learnt & (goals > threshold)
    scores = {"splits": splits.counts, "ceiling": ceiling, "goal_raised": raised}
    for name, estimate in zip(measures, found[:4], strict=True):
        scores |= columns_of(name, estimate.map(lambda end: np.where(learnt, end, np.nan)))
        scores[f"{name}_at_least"] = learnt & found.at_least & (estimate is not found.profile)
    return by_problem(stored, runs, scores)


def by_problem(stored: Stored, runs: Runs, columns: dict[str, NDArray]) -> pd.DataFrame:
    """A row for every problem: NaN, or False for a flag, where it has no runs."""
    count, filled = len(stored_problems(stored)), {}
    for name, values in columns.items():
        filled[name] = np.zeros(count, bool) if values.dtype == bool else np.full(count, np.nan)
        filled[name][runs.problems] = values
    return pd.DataFrame(filled)


def missing_curves(method: str | None, kind: str) -> str:
    return f"Not scored with {method}." if method else f"No {kind} curves are stored."


def ranked_problems(scores: pd.DataFrame, view: View) -> pd.DataFrame:
    sound = scores["learnable"] & scores["complete"] & ~scores["label_leak"]
    sound &= ~scores["holds_embeddings"]
    ranked = with_ranks(scores, view.measure, sound & scores[view.measure].notna())
    columns = [column for column in PROBLEM_COLUMNS if column not in GAIN_COLUMNS]
    return ranked.assign(note=_notes(scores, view))[columns]


def _notes(scores: pd.DataFrame, view: View) -> pd.arrays.StringArray:
    skipped, scored = scores["skip_reason"].notna(), scores["scored"]
    low = scores["above_chance"] & ~scores["learnable"]
    lacks = {kind: scored & ~scores[f"has_{kind}"] for kind in ("instance", "feature")}
    undefined = scores["above_chance"] & (
        (scores["has_instance"] & scores["I_pc"].isna())
        | (scores["has_feature"] & scores["F_pc"].isna())
    )
    return notes(
        (skipped, "Not scored: " + scores["skip_reason"].str.rstrip(".") + "."),
        (~skipped & ~scored, "Not scored yet."),
        (scored & ~scores["complete"], "The corpus is only partly scored."),
        (scored & scores["label_leak"], "The text gives the label away."),
        (scored & scores["holds_embeddings"], VECTORS),
        (low, f"Not learnable: the best F1 is not above {MIN_F1}."),
        (scored & ~scores["above_chance"], "Not learnable: the best F1 is too near chance."),
        (lacks["instance"], missing_curves(view.instance_method, "instance")),
        (
            lacks["feature"] & ~scores["holds_embeddings"],
            missing_curves(view.feature_method, "feature"),
        ),
        (undefined, f"Not defined: the ceiling is within {MIN_HEADROOM} of chance."),
        (scores["goal_raised"], GOAL_RAISED),
        (scores["labels_needed_at_least"], "Still rising with more labels."),
        (is_vague(estimate_of(scores, "labels_needed")), STAYS_NEAR),
        (scores["features_needed_at_least"], "Still rising with more features."),
        (scores["has_instance"] & scores["I_pc"].notna() & scores["I_pc_low"].isna(), NO_INTERVAL),
    )


@remembered
def _at_doublings(stored: Stored, method: str | None) -> tuple[Runs, NDArray, NDArray]:
    runs = fetch_curves(stored, method, ["max_f1", *RUN_COLUMNS])
    grid = runs.grid(runs.splits)
    return runs, *at_doublings(runs.splits, grid.sizes, runs.points("max_f1")[grid.places])


@remembered
def _problem_scores(
    stored: Stored, instance: str | None, feature: str | None, threshold: float, corrected: bool
) -> pd.DataFrame:
    with stored.registry.read():  # one connection, and one state of the registry, for all three
        full = full_scores(stored)
        _at_doublings(stored, instance), _at_doublings(stored, feature)
    columns: dict[str, pd.Series] = {}
    splits = []
    for kind, method, measures in (
        ("feature", feature, FEATURE_MEASURES),
        ("instance", instance, INSTANCE_MEASURES),  # last, so that its ceiling is the one kept
    ):
        shown = curve_scores(stored, method, measures, threshold, corrected)
        above_chance = curve_scores(stored, method, measures, threshold, True)
        columns |= dict(shown.items()) | {f"has_{kind}": shown["splits"].notna()}
        for name in measures:
            columns[f"{name}_corrected"] = above_chance[name]
            columns[f"{name}_corrected_at_least"] = above_chance[f"{name}_at_least"]
        splits.append(shown["splits"])
    columns["splits"] = np.fmin(*splits).fillna(full["splits"]).astype("Int64")
    columns["pool"] = full["pool"].round().astype("Int64")
    columns["labels_per_feature"] = 2 ** (columns["n_i"] - columns["n_f"])
    return pd.DataFrame(dict(full.items()) | columns)
