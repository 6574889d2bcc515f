"""The figures of each class against the rest, which cover the results figures of both papers."""

from __future__ import annotations

from functools import partial

import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.registry.queries import Results
from textgauge.registry.queries.view import FEATURE_METHODS
from textgauge.reports.charts import curves, rows
from textgauge.reports.charts.scatter import plotted, scatter
from textgauge.reports.charts.style import Chart
from textgauge.reports.columns import describe
from textgauge.reports.kinds import FigureKind, by_name, of_corpus
from textgauge.reports.selecting import FEATURED_CORPORA, featured, scored_with

MAX_PROBLEM_ROWS = 40  # more would not fit on a page
SCATTER_KEY = "Each point is a learnable problem, hollow if a lower bound. The line is the fit."


def _profiles(board: pd.DataFrame, _: Results) -> Chart | None:
    series = {name: describe(name).label for name in ("I_pc", "F_pc")}
    board = board.sort_values(["ranked", "I_pc"], ascending=[False, True], kind="stable")
    return rows.side_by_side(board, series, "Profile complexity, from 0 (easy) to 1", "I_pc")


def _problem_curves(results: Results, kind: str) -> pd.DataFrame:
    """The curves of the featured corpus's learnable problems, or of all if none is."""
    method = getattr(results.view, f"{kind}_method")
    if (corpus := featured(results, method)) is None:
        return pd.DataFrame()
    problems, points = results.problems(corpus), results.mean_curves(corpus)
    learnable = problems.loc[problems["learnable"], "problem"]
    points = points[points["method"] == method]
    return points[points["problem"].isin(learnable)] if len(learnable) else points


def _three_curves(results: Results) -> pd.DataFrame:
    points = _problem_curves(results, "instance")
    if points.empty:
        return points
    problems = results.problems(points["corpus"].iloc[0]).set_index("problem")
    names = problems.loc[points["problem"].unique()].sort_values("labels_needed").index
    return points[points["problem"].isin(names[[0, len(names) // 2, -1]])]


def _draw_three(points: pd.DataFrame, results: Results) -> Chart | None:
    chart = curves.curves(points.assign(series=points["problem"]))
    return of_corpus(chart, points, results)


def _draw_all(points: pd.DataFrame, results: Results) -> Chart | None:
    first = points.iloc[0]
    mean = results.corpus_curves(first["corpus"])
    mean = mean[mean["method"] == first["method"]]
    chart = curves.mean_among_problems(points, mean, first["axis"], results.view.threshold)
    return of_corpus(chart, points, results)


def _scatter_figure(name: str, title: str, caption: str, x: str, y: str) -> FigureKind:
    def data(results: Results) -> pd.DataFrame:
        return plotted(results.problems(), x, y)

    def draw(problems: pd.DataFrame, results: Results) -> Chart | None:
        return scatter(problems, results.correlation(x, y), x, y)

    return FigureKind(name, title, f"{caption} {SCATTER_KEY}", data, draw)


def _by_feature_method(results: Results, *, by_problem: bool) -> pd.DataFrame:
    """F_pc under each way of choosing features, for the corpora that have them all."""
    able = scored_with(results, *FEATURE_METHODS)["corpus"]
    if able.empty:
        return pd.DataFrame()
    if by_problem and able.isin(FEATURED_CORPORA[:2]).any():
        able = able[able.isin(FEATURED_CORPORA[:2])]
    frames = []
    for method in FEATURE_METHODS:
        part = results.with_view(corpora=tuple(able), feature_method=method)
        frame = part.measures().query("learnable") if by_problem else part.per_class().leaderboard()
        frame = frame.head(MAX_PROBLEM_ROWS) if by_problem else frame
        columns = ["corpus", "title", "origin", "problem", "ranked", "provisional", "F_pc"]
        frames.append(frame.filter(columns).assign(method=method))
    return pd.concat(frames, ignore_index=True)


def _draw_feature_methods(frame: pd.DataFrame, _: Results) -> Chart | None:
    keys = [column for column in frame if column not in ("method", "F_pc")]
    wide = frame.pivot(index=keys, columns="method", values="F_pc").reset_index()
    series = {method: METHODS[method].title for method in FEATURE_METHODS}
    if "problem" in wide and wide["problem"].duplicated().any():
        wide["name"] = wide["problem"] + " (" + wide["title"] + ")"
    return rows.side_by_side(
        wide.sort_values(FEATURE_METHODS[0]), series, describe("F_pc").label, "F_pc"
    )


def _bednar_figure(number: int, learner: str, words: str) -> FigureKind:
    def data(results: Results) -> pd.DataFrame:
        corpus = featured(results, f"{learner}-active", f"{learner}-random")
        if corpus is None:
            return pd.DataFrame()
        frame = results.micro_macro(corpus)
        return frame[frame["learner"] == learner]

    return FigureKind(
        f"active-random-{learner}",
        f"Active against random labels, {words} (Bednár, Figure {number})",
        f"Micro and macro F1 of the {words} over all categories, with labels chosen actively and "
        f"at random. {curves.SD_BANDS}",
        data,
        lambda frame, results: of_corpus(curves.micro_macro(frame), frame, results),
        of_one_corpus=True,
        uses_measures=False,
    )


PER_CLASS_FIGURES = by_name(
    FigureKind(
        "learning-curves",
        "Learning curves of three problems (Madani et al., Figure 1)",
        "Learning curves of a corpus's easiest, middle and hardest problem by labels needed, with "
        "95% bands.",
        _three_curves,
        _draw_three,
        of_one_corpus=True,
    ),
    FigureKind(
        "instance-curves",
        "Normalised curves over labels (Madani et al., Figure 2a)",
        "Each problem's F1 as a share of its best, by the number of labels, and their mean.",
        partial(_problem_curves, kind="instance"),
        _draw_all,
        of_one_corpus=True,
    ),
    FigureKind(
        "feature-curves",
        "Normalised curves over features (Madani et al., Figure 2b)",
        "Each problem's F1 as a share of its best, by the number of features, and their mean.",
        partial(_problem_curves, kind="feature"),
        _draw_all,
        of_one_corpus=True,
    ),
    _scatter_figure(
        "instances-features",
        "Instances against features (Madani et al., Figure 4)",
        "Instance against feature profile complexity.",
        "F_pc",
        "I_pc",
    ),
    FigureKind(
        "feature-methods",
        "Corpora under two feature orders (Madani et al., Figure 5)",
        "Mean feature profile complexity of each corpus, by information gain and by LARS.",
        partial(_by_feature_method, by_problem=False),
        _draw_feature_methods,
    ),
    FigureKind(
        "profiles",
        "Instance and feature profiles of corpora (Madani et al., Figure 6)",
        "Instance and feature profile complexity, as means over each corpus's learnable "
        "classes. Higher is harder.",
        lambda results: results.per_class().leaderboard(),
        _profiles,
    ),
    FigureKind(
        "feature-methods-by-problem",
        "Problems under two feature orders (Madani et al., Figure 7)",
        f"Feature profile complexity of up to {MAX_PROBLEM_ROWS} learnable problems, by "
        "information gain and by LARS.",
        partial(_by_feature_method, by_problem=True),
        _draw_feature_methods,
    ),
    _scatter_figure(
        "feedback-gain",
        "Feedback gain against feature complexity (Madani et al., Figure 8)",
        "The gain from feature feedback against feature complexity.",
        "C_f",
        "feedback_gain",
    ),
    _scatter_figure(
        "support-vectors",
        "Support vectors (Madani et al., Figure 9)",
        "Instance complexity against the number of support vectors.",
        "support_vectors",
        "C_i",
    ),
    _bednar_figure(1, "svm", "SVM"),
    _bednar_figure(2, "tree", "decision tree"),
)
