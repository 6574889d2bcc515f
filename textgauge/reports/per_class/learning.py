"""The learning curves of one corpus or problem, or of several laid over each other."""

from collections.abc import Callable, Mapping

import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure, Heading, Section, SideBySide
from textgauge.reports.charts import curves
from textgauge.reports.charts.style import PALETTE
from textgauge.reports.common import not_scored

_HEADINGS = {"labels": "With more labels", "features": "With more words"}
_EXPLANATIONS = {
    "labels": "Active means that the learner chooses which documents to label. The committee is "
    "the papers' learner, a vote of 16 perceptrons. Bands are 95% intervals.",
    "features": "Every label is known, but only the most telling words are kept.",
}


def learning_curves(results: Results, points: pd.DataFrame) -> Section:
    """The mean curves of one corpus or problem, over labels and over features."""

    def figure(part: pd.DataFrame, axis: str, method: str) -> Figure:
        return Figure(
            f"curves-over-{axis}",
            lambda: curves.method_curves(part, axis, method, results.view.threshold),
            _EXPLANATIONS[axis],
        )

    return _over_both_axes(results, points[points["method"] != "feedback"], figure)


def overlaid_curves(results: Results, points: Mapping[str, pd.DataFrame]) -> Section:
    """The curves of several corpora or problems, by name, each as a share of its own final F1."""
    view = results.view
    colour_of = dict(zip(points, PALETTE, strict=False))
    target = view.threshold, curves.threshold_words(view.threshold)

    def figure(part: pd.DataFrame, axis: str, method: str) -> Figure:
        part = part[part["share"].notna()]
        colours = [colour_of[name] for name in part["series"].unique()]
        lacking = len(points) - len(colours)
        return Figure(
            f"overlay-over-{axis}",
            lambda: curves.curves(part, "share", axis=axis, colours=colours, target=target),
            f"{METHODS[method].title}. Each curve is a share of its own final F1."
            + (f" {lacking} of those chosen lack this curve." if lacking else ""),
        )

    frame = pd.concat([own.assign(series=name) for name, own in points.items()], ignore_index=True)
    of_the_view = frame["method"].isin([view.instance_method, view.feature_method])
    return _over_both_axes(results, frame[of_the_view], figure)


def _over_both_axes(
    results: Results, points: pd.DataFrame, figure: Callable[[pd.DataFrame, str, str], Figure]
) -> Section:
    methods = {"labels": results.view.instance_method, "features": results.view.feature_method}
    panels: list[Section] = [
        [Heading(_HEADINGS[axis]), figure(points[points["axis"] == axis], axis, str(method))]
        for axis, method in methods.items()
        if axis in points["axis"].array
    ]
    return [SideBySide(panels) if panels else not_scored("learning curves", "default")]
