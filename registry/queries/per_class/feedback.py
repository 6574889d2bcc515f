"""Which problems gain from feature feedback, and the words worth asking about."""

import numpy as np
import pandas as pd

from textgauge.bench.per_class.scores.gain import early_profile, verdict
from textgauge.bench.statistics.intervals import MIN_SPLITS, mean_interval, ratio
from textgauge.registry.queries.arrays import Stored, fetch_curves, remembered, stored_problems
from textgauge.registry.queries.frames import (
    TEXT,
    columns_of,
    estimate_of,
    groups_of,
    named_features,
    notes,
    objects,
    with_ends,
)
from textgauge.registry.queries.per_class.curves import F1_COLUMNS, SplitCurves
from textgauge.registry.queries.per_class.leaderboard import Means
from textgauge.registry.queries.per_class.problems import GAIN_COLUMNS, by_problem, full_scores

MAX_WORDS = 10
_AT_12_AND_32 = [f"f1_{labels}_{arm}" for labels in (12, 32) for arm in ("without", "with")]
COLUMNS = [
    *("corpus", "problem", "learnable", "provisional", "splits", *with_ends("feedback_gain")),
    *("verdict", "feedback_gain_max_f1", "speed_up", "p_al", "p_ifs", *_AT_12_AND_32),
    *("C_f", "C_f_at_least", "ask_about", "words_withheld", "note"),
]
CORPUS_COLUMNS = [
    *("corpus", "problems", "helps", "hurts", *with_ends("feedback_gain", "speed_up")),
    *("p_al", "p_ifs", *with_ends(*_AT_12_AND_32), "C_f", "C_f_at_least", "note"),
]
_NO_VERDICT = f"No interval or verdict under {MIN_SPLITS} splits."
_SMALL_POOL = "The pool has fewer than 32 documents."


@remembered
def gains(stored: Stored) -> pd.DataFrame:
    """A row for every problem, NaN where feedback has not run."""
    with stored.registry.read():  # both arms from one state of the registry
        arms = [fetch_curves(stored, f"feedback-{arm}", F1_COLUMNS) for arm in ("off", "on")]
    without, with_ = map(SplitCurves, arms)
    splits = without.splits
    sizes = splits.spread(without.grid.sizes)
    best = splits.spread(full_scores(stored)["max_f1"].to_numpy()[without.runs.problems])
    p_al, p_ifs = (early_profile(sizes, arm.f1, best) for arm in (without, with_))
    columns = {
        "splits": splits.counts,
        **columns_of("feedback_gain", mean_interval(splits, p_ifs - p_al)),
        **columns_of("p_al", mean_interval(splits, p_al)),
        **columns_of("p_ifs", mean_interval(splits, p_ifs)),
        "feedback_gain_max_f1": splits.mean(
            early_profile(sizes, with_.max_f1 - without.max_f1, best)
        ),
    }
    for labels in (12, 32):
        there = sizes == labels
        for name, arm in (("without", without), ("with", with_)):
            f1 = np.where(there.any(axis=1), arm.f1[np.arange(len(sizes)), there.argmax(1)], np.nan)
            columns |= columns_of(f"f1_{labels}_{name}", mean_interval(splits, f1).clip())
    frame = by_problem(stored, without.runs, columns)
    return frame.assign(verdict=pd.array(verdict(estimate_of(frame, "feedback_gain")), TEXT))


def with_gains(stored: Stored, scores: pd.DataFrame) -> pd.DataFrame:
    """Join `problem_scores`, or some of its rows, with the gains."""
    return scores.join(gains(stored).rename(columns={"splits": "feedback_splits"}))


def with_verdicts(stored: Stored, problems: pd.DataFrame) -> pd.DataFrame:
    """Add the gain and its verdict to any frame that names a corpus and a problem."""
    named = stored_problems(stored)[["corpus", "problem"]].join(gains(stored)[GAIN_COLUMNS])
    return problems.merge(named, how="left")


def feedback(stored: Stored, scores: pd.DataFrame) -> pd.DataFrame:
    frame = scores[scores["feedback_gain"].notna()]
    frame = frame.assign(
        splits=frame["feedback_splits"].astype(int),
        speed_up=frame["feedback_gain"] / frame["p_al"].where(frame["p_al"] > 0),
        ask_about=_words(stored)[frame.index],
        note=notes(
            (~frame["complete"], "The corpus is only partly scored."),
            (~frame["learnable"], "Not learnable."),
            (frame["verdict"].isna(), _NO_VERDICT),
            (frame["p_al"] == 0, "No speed-up is defined: F1 is 0 without feedback."),
            (frame["f1_32_with"].isna(), _SMALL_POOL),
        ),
    )
    return frame.sort_values("feedback_gain", ascending=False, kind="stable")[COLUMNS]


def feedback_means(scores: pd.DataFrame, key: str) -> pd.DataFrame:
    """Means over learnable problems. The speed-up is that of the mean profiles."""
    scores = scores[scores["feedback_gain"].notna()]
    groups = groups_of(scores, key)
    chosen = scores["learnable"].to_numpy()
    means = Means(scores, groups, chosen)
    columns = {name: groups.first(scores[name].array) for name in (key, "complete")}
    for name in ("feedback_gain", "p_al", "p_ifs", *_AT_12_AND_32):
        columns |= means.estimate(name)
    speed = ratio(estimate_of(columns, "p_ifs"), estimate_of(columns, "p_al"))
    frame = pd.DataFrame(columns).assign(
        problems=groups.sum(chosen).astype(int),
        **{
            word: groups.sum(chosen & (scores["verdict"] == word).to_numpy()).astype(int)
            for word in ("helps", "hurts")
        },
        **columns_of("speed_up", speed.map(lambda end: end - 1)),
        C_f=means.mean("C_f"),
        C_f_at_least=means.any("C_f_at_least"),
    )
    has_means = frame["problems"] > 0
    return frame.assign(
        note=notes(
            (~frame["complete"], "Only partly scored."),
            (~has_means, "No problem is learnable."),
            (has_means & frame["feedback_gain_low"].isna(), _NO_VERDICT),
            (has_means & frame["f1_32_with"].isna(), _SMALL_POOL),
        )
    )


@remembered
def _words(stored: Stored) -> pd.Series:
    """The words that the oracle accepted most often, and among equals the earliest asked."""
    table = stored.fetch(f"""
        SELECT problem_id, list(word ORDER BY times DESC, place, word)[:{MAX_WORDS}] AS words
        FROM (
            SELECT problem_id, word, count(*) AS times, sum(place) AS place
            FROM (
                SELECT problem_id, unnest(accepted_words) AS word,
                    generate_subscripts(accepted_words, 1) AS place
                FROM runs WHERE {{studies}} AND method = 'feedback'
            ) GROUP BY ALL
        ) GROUP BY ALL
    """)
    words = dict(zip(table["problem_id"].to_pylist(), table["words"].to_pylist(), strict=True))
    problems = stored_problems(stored)
    accepted = (words.get(key, []) for key in problems["id"])
    return objects(map(named_features, accepted, problems["is_matrix"]))
