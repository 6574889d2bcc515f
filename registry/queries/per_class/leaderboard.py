"""The scores of corpora and of their groups: means over learnable problems."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import Estimate, mean_of
from textgauge.registry.queries.frames import (
    NO_INTERVAL,
    RANK_COLUMNS,
    TEXT,
    columns_of,
    estimate_of,
    groups_of,
    notes,
    with_ends,
    with_ranks,
)
from textgauge.registry.queries.per_class.problems import (
    CORRECTED_COLUMNS,
    GOAL_RAISED,
    VECTORS,
    missing_curves,
)
from textgauge.registry.queries.view import COUNTS, INSTANCE_MEASURES, MEASURES, View

_STANDING = ("complete", "label_leak", "holds_embeddings")
_FLAGS = ("provisional", "approximate", "above_chance", "has_instance", "has_feature")
_FACTS = ["corpus", "title", "origin", "language", "domain", "documents", "classes"]
_SCORE_COLUMNS = [
    *("features", "pool", "splits", "learnable_problems", "scored_problems", "all_problems"),
    *("complete", "provisional", "approximate", *with_ends("max_f1"), "max_f1_sd", "max_f1_all"),
    *("ceiling", "goal_raised"),
    *(column for m in MEASURES for column in (*with_ends(m), f"{m}_sd", f"{m}_at_least")),
    *(*CORRECTED_COLUMNS, "labels_per_feature", "support_vectors", "note"),
]
LEADERBOARD_COLUMNS = [*RANK_COLUMNS, "ranked", *_FACTS, *_SCORE_COLUMNS]
GROUP_COLUMNS = ["corpus", "group", "documents", *_SCORE_COLUMNS]


def leaderboard(scores: pd.DataFrame, studies: pd.DataFrame, view: View) -> pd.DataFrame:
    means = _means(scores, ["corpus"]).drop(columns=["documents", *_STANDING])
    frame = _for_every_study(means, studies[[*_FACTS, "outdated", *_STANDING]])
    reasons = _reasons(frame, view)
    outdated = frame["outdated"].map(", ".join).astype(TEXT)
    note = notes(
        *reasons,
        *_remarks(frame, view),
        (outdated != "", "Scored with another version of " + outdated + ": score it again."),
    )
    ranked = pd.Series(~np.any([condition for condition, _ in reasons], axis=0))
    frame = with_ranks(frame.assign(note=note), view.measure, ranked)
    order = ["rank", view.measure, "corpus"]
    return frame.sort_values(order, ignore_index=True)[LEADERBOARD_COLUMNS]


def group_scores(scores: pd.DataFrame, view: View) -> pd.DataFrame:
    frame = _means(scores[scores["group"].notna()], ["corpus", "group"])
    return frame.assign(note=notes(*_reasons(frame, view), *_remarks(frame, view)))[GROUP_COLUMNS]


def similar(board: pd.DataFrame, corpus: str) -> pd.DataFrame:
    """Root mean square distance in doublings of labels, doublings of features and 0.05 of F1."""
    place = np.log2(board[list(COUNTS)]).assign(max_f1=board["max_f1"] / 0.05)
    is_it = board["corpus"] == corpus
    distance = np.sqrt(((place - place[is_it].mean()) ** 2).mean(axis=1))
    others = board.assign(distance=distance)[board["ranked"] & ~is_it & distance.notna()]
    counts = [count + flag for count in COUNTS for flag in ("", "_at_least")]
    others = others[["corpus", "title", "origin", "distance", *counts, "max_f1"]]
    return others.sort_values(["distance", "corpus"], ignore_index=True)


def preferring(groups: Groups, wanted: NDArray, otherwise: NDArray) -> NDArray:
    """Marks each group's `wanted` rows or, if it has none, those of `otherwise`."""
    return np.where(groups.spread(groups.sum(wanted) > 0), wanted, otherwise)


class Means:
    """Means over each group's chosen rows, leaving out those where a score is not defined."""

    def __init__(self, scores: pd.DataFrame, groups: Groups, chosen: NDArray) -> None:
        self.scores, self.groups, self.chosen = scores, groups, chosen

    def any(self, flag: str) -> NDArray:
        return self.groups.sum(self.scores[flag].to_numpy() & self.chosen) > 0

    def mean(self, name: str, geometric: bool = False) -> NDArray:
        values = self.scores[name].to_numpy(float, na_value=np.nan)
        return self._over(Estimate(values, values, values), geometric)[0].value

    def estimate(self, name: str, geometric: bool = False) -> dict[str, NDArray]:
        """The mean, its interval, and the standard deviation between problems."""
        mean, sd = self._over(estimate_of(self.scores, name), geometric)
        return columns_of(name, mean) | {f"{name}_sd": sd}

    def _over(self, each: Estimate, geometric: bool) -> tuple[Estimate, NDArray]:
        rows = self.chosen & ~np.isnan(each.value)
        group = self.groups.spread(np.arange(len(self.groups)))[rows]
        each, defined = each.map(lambda end: end[rows]), Groups(group)
        if geometric:
            each = each.map(np.log2)
        found = np.full((4, len(self.groups)), np.nan)
        found[:, defined.first(group)] = *mean_of(defined, each), defined.sd(each.value)
        if geometric:
            found = np.exp2(found)
        return Estimate(*found[:3]), found[3]


def _for_every_study(means: pd.DataFrame, studies: pd.DataFrame) -> pd.DataFrame:
    """A study with no per-class results gets a row too, with flags off and counts of 0."""
    flags, counts = means.select_dtypes(bool), means.filter(like="_problems")
    empty = dict.fromkeys(flags, False) | dict.fromkeys(counts, 0)
    nullable = means.astype(dict.fromkeys(flags, "boolean") | dict.fromkeys(counts, "Int64"))
    frame = studies.merge(nullable, on="corpus", how="left").fillna(empty)
    return frame.astype({name: type(value) for name, value in empty.items()})


def _means(scores: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    groups = groups_of(scores, *keys)
    learnable, scored = scores["learnable"].to_numpy(), scores["scored"].to_numpy()
    means = Means(scores, groups, learnable)
    # What is no score can be told even of a corpus in which nothing is learnable.
    typical = Means(scores, groups, preferring(groups, learnable, scored))
    facts = [*keys, "documents", *_STANDING]
    columns = {name: groups.first(scores[name].array) for name in facts}
    for name in ("learnable", "scored"):
        columns[f"{name}_problems"] = groups.sum(scores[name].to_numpy()).astype(int)
    fewest_splits = scores["splits"].groupby(groups.spread(groups.starts)).min()
    columns |= {
        "all_problems": groups.counts,
        "features": pd.array(groups.mean(scores["features"].to_numpy()).round(), "Int64"),
        "pool": pd.array(typical.mean("pool").round(), "Int64"),
        "splits": fewest_splits.array,
        **{name: means.mean(name) for name in ("ceiling", "support_vectors")},
        **{flag: typical.any(flag) for flag in _FLAGS},
        "goal_raised": means.any("goal_raised"),
        **means.estimate("max_f1"),
        "max_f1_all": Means(scores, groups, scored).mean("max_f1"),
    }
    for name in MEASURES:
        columns |= means.estimate(name, name in COUNTS)
        columns[f"{name}_corrected"] = means.mean(f"{name}_corrected", name in COUNTS)
        for flag in (f"{name}_at_least", f"{name}_corrected_at_least"):
            columns[flag] = means.any(flag)
    columns["labels_per_feature"] = 2 ** (columns["n_i"] - columns["n_f"])
    return pd.DataFrame(columns)


def _reasons(frame: pd.DataFrame, view: View) -> list[tuple[pd.Series, str | pd.Series]]:
    """Why a corpus is listed apart."""
    learnable, scored = frame["learnable_problems"], frame["scored_problems"]
    kind = "instance" if view.measure in INSTANCE_MEASURES else "feature"
    has_curves, above_chance = frame[f"has_{kind}"], frame["above_chance"]
    undefined = has_curves & (learnable > 0) & frame[view.measure].isna()
    few = "Only " + learnable.astype(TEXT) + " of " + scored.astype(TEXT) + " scored problems "
    return [
        (~frame["complete"], "Only partly scored."),
        (frame["label_leak"], "The text gives the label away."),
        (frame["holds_embeddings"], VECTORS),
        ((learnable == 0) & above_chance, "No problem is learnable: the best F1 is too low."),
        ((scored > 0) & ~above_chance, "No problem is learnable: the best F1 is too near chance."),
        (
            (learnable > 0) & (2 * learnable < scored),
            few + np.where(learnable == 1, "is learnable.", "are learnable."),
        ),
        (frame["complete"] & ~has_curves, missing_curves(getattr(view, f"{kind}_method"), kind)),
        (undefined, "Not defined: the ceiling is too near chance."),
    ]


def _remarks(frame: pd.DataFrame, view: View) -> list[tuple[pd.Series, str]]:
    """Why other numbers are missing."""
    other = "feature" if view.measure in INSTANCE_MEASURES else "instance"
    lacking = frame["complete"] & ~frame[f"has_{other}"] & ~frame["holds_embeddings"]
    return [
        (lacking, missing_curves(getattr(view, f"{other}_method"), other)),
        (frame["goal_raised"], GOAL_RAISED),
        (frame[view.measure].notna() & frame[f"{view.measure}_low"].isna(), NO_INTERVAL),
    ]
