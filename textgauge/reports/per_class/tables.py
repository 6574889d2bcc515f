"""The tables of each class against the rest, which between them cover those of both papers."""

import pandas as pd

from textgauge.registry.queries import Results
from textgauge.reports.kinds import TableKind, by_name, intervals

_INSTANCES, _FEATURES = ("I_pc", "n_i", "C_i"), ("F_pc", "n_f", "C_f")
_SIX = (*_INSTANCES, *_FEATURES)
_KINDS = {**dict.fromkeys(_INSTANCES, "Instances"), **dict.fromkeys(_FEATURES, "Features")}
_PAIR = ["analysis", "x_method", "y_method", "x", "y"]
_AT_12_AND_32 = ("f1_12_without", "f1_32_without", "f1_12_with")


def _with_standing(frame: pd.DataFrame, results: Results) -> pd.DataFrame:
    """With the marks that each corpus has on the leaderboard."""
    marks = [name for name in ("ranked", "provisional", "complete") if name not in frame]
    return frame.merge(results.leaderboard()[["corpus", *marks]], on="corpus", how="left")


def _method_correlations(results: Results) -> pd.DataFrame:
    frame = _pooled(results.method_correlations())
    return frame if frame["comparison"].nunique() > 1 else frame.assign(comparison=float("nan"))


def _groups(results: Results) -> pd.DataFrame:
    """Each grouped corpus's subsets, then the corpus as a whole; short breakdowns first."""
    groups, board = _with_standing(results.groups(), results), results.leaderboard()
    wholes = board[board["corpus"].isin(groups["corpus"])].assign(group="all subsets")
    rows = pd.concat([groups, wholes[groups.columns]]) if len(groups) else groups
    rows = rows.assign(subsets=rows.groupby("corpus")["group"].transform("size"))
    return rows.sort_values(["subsets", "corpus"], kind="stable").drop(columns="subsets")


def _pooled(correlations: pd.DataFrame) -> pd.DataFrame:
    """The pooled rows, with r within corpora beside each: the gaps between them can mislead."""
    names = {f"pearson{end}": f"pearson_within{end}" for end in ("", "_low", "_high")}
    keys = [key for key in ("comparison", *_PAIR) if key in correlations]
    within = correlations.loc[correlations["scope"] == "within", [*keys, *names]]
    pooled = correlations[correlations["scope"] == "pooled"].drop(columns=["scope", "corpus"])
    return pooled.merge(within.rename(columns=names), on=keys, how="left")


# fmt: off
PER_CLASS_TABLES = by_name(
    TableKind(
        "problems", "Problems, per class",
        "What each problem needs: one class, learnt by itself against the rest.",
        lambda results: results.problems(),
        ("corpus", "problem", "positives", "max_f1", "labels_needed", "features_needed", "I_pc",
         "F_pc"),
    ),
    TableKind(
        "corpora", "Corpora (Madani et al., Table 2)",
        "The corpora, with a linear SVM's MaxF1 as a mean over the learnable problems alone. "
        "A problem is one class against the rest.",
        lambda results: results.leaderboard(),
        ("corpus", "domain", "documents", "features", "learnable_problems", "scored_problems",
         "all_problems", "max_f1", "max_f1_all"),
        uses_measures=False,
    ),
    TableKind(
        "difficulty", "Per-class complexity of corpora (Madani et al., Table 3)",
        "Instance and feature complexity per class, as means over each corpus's learnable "
        "problems alone. Higher is harder.",
        lambda results: results.leaderboard().sort_values(
            ["ranked", "I_pc"], ascending=[False, True], kind="stable"
        ),
        ("corpus", *_SIX, "learnable_problems", "all_problems"),
        dict.fromkeys(_SIX, "sd"),
        _KINDS,
    ),
    TableKind(
        "subsets", "Per-class complexity by subset (Madani et al., Table 4)",
        "Complexity per class, as means over each subset's learnable problems.",
        _groups,
        ("corpus", "group", "documents", "learnable_problems", "max_f1", "C_i", "C_f"),
        dict.fromkeys(("C_i", "C_f"), "sd"),
    ),
    TableKind(
        "feedback-by-corpus", "Feature feedback by corpus (Madani et al., Table 5)",
        "F1 with actively chosen documents alone and with feature feedback, as means over "
        "learnable problems.",
        lambda results: _with_standing(results.feedback_by_corpus(), results).sort_values(
            "C_f", kind="stable"
        ),
        ("corpus", "C_f", *_AT_12_AND_32, "feedback_gain", "speed_up"),
        intervals("feedback_gain"),
    ),
    TableKind(
        "feedback", "Feature feedback by problem",
        "The gain from feature feedback, by problem{order}.",
        lambda results: results.feedback(),
        ("corpus", "problem", "feedback_gain", "verdict", "C_f"),
        intervals("feedback_gain"),
        order=", largest first",
    ),
    TableKind(
        "method-correlations", "Instances against features (Madani et al., section 5.1)",
        "Correlation of I_pc and F_pc by the ways of choosing labels and features. Methods are "
        "compared over the same n learnable problems: those scored with all of them.",
        _method_correlations,
        ("comparison", "x_method", "y_method", "n", "pearson", "pearson_within", "lower_bounds"),
        intervals("pearson"),
    ),
    TableKind(
        "correlations", "Correlations",
        "Correlations over n learnable problems, pooled and within corpora. Rows with different n "
        "rest on different problems, so they do not show which method correlates better.",
        lambda results: _pooled(results.correlations()),
        ("x", "x_method", "y", "y_method", "n", "pearson", "pearson_within"),
    ),
    TableKind(
        "correlations-by-corpus", "Correlations in each corpus",
        "Correlations over the n learnable problems of each corpus.",
        lambda results: results.correlations().query("scope == 'corpus'"),
        ("corpus", "x", "x_method", "y", "y_method", "n", "pearson"),
        in_kit=False,
    ),
    TableKind(
        "rank-agreement", "Agreement between methods",
        "Agreement between two methods on one measure, over n learnable problems.",
        lambda results: _pooled(results.rank_agreement()),
        ("x", "x_method", "y_method", "n", "pearson", "pearson_within", "spearman"),
    ),
    TableKind(
        "active-random", "Active against random labels (Bednár)",
        "F1 with actively chosen labels, and the random labels that it takes to match it.",
        lambda results: _with_standing(results.labels_to_match(), results),
        ("corpus", "learner", "average", "active_labels", "f1", "random_f1", "random_labels"),
        intervals("f1"),
        uses_measures=False,
    ),
    TableKind(
        "micro-macro", "Micro and macro F1 curves (Bednár)",
        "Micro and macro F1 over all categories, by the number of labels.",
        lambda results: results.micro_macro(),
        ("corpus", "method", "size", "micro_f1", "macro_f1"),
        dict.fromkeys(("micro_f1", "macro_f1"), "sd"),
        uses_measures=False, in_kit=False,
    ),
    TableKind(
        "mean-curves", "Mean curves",
        "Each problem's curves, averaged over splits.",
        lambda results: results.mean_curves(),
        ("corpus", "problem", "curve", "size", "max_f1", "f1"),
        intervals("max_f1"),
        uses_measures=False, in_kit=False,
    ),
    TableKind(
        "curves", "Raw curves",
        "Every stored point of every curve.",
        lambda results: results.curves(),
        ("corpus", "problem", "curve", "split", "start", "size", "max_f1", "f1"),
        uses_measures=False, in_kit=False, titled=False,
    ),
    TableKind(
        "replication", "Replication of the two papers",
        "The claims of Madani, Raghavan and Jones and of Bednár, beside the same figures from "
        "these results.",
        lambda results: results.replication(),
        ("claim", "published", "ours", "protocol", "holds"),
        intervals("ours"),
        in_kit=False,
    ),
)
# fmt: on
