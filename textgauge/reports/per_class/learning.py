"""The learning curves of one corpus or problem, or of several laid over each other."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.bench.wording import listed
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure, Heading, Section, SideBySide, Text
from textgauge.reports.charts import curves
from textgauge.reports.charts.style import PALETTE
from textgauge.reports.common import not_scored

_HEADINGS = {"labels": "With more labels", "features": "With more words"}
_EXPLANATIONS = {  # by a method's kind or learner
    "active": "Active means that the learner chooses which documents to label.",
    "features": "Every label is known, but only the most telling words are kept.",
    "committee": "The committee is the papers' learner, a vote of 16 perceptrons.",
}


def learning_curves(results: Results, points: pd.DataFrame) -> Section:
    """The mean curves of one corpus or problem, over labels and over features."""

    def figure(part: pd.DataFrame, axis: str, method: str) -> Section:
        chart = partial(curves.method_curves, part, axis, method, results.view.threshold)
        return [Figure(f"curves-over-{axis}", chart, _explain(part))]

    return _over_both_axes(results, points[points["method"] != "feedback"], figure)


def overlaid_curves(results: Results, points: Mapping[str, pd.DataFrame]) -> Section:
    """The curves of several corpora or problems, by name, each as a share of its own final F1."""
    view = results.view
    colour_of = dict(zip(points, PALETTE, strict=False))
    target = view.threshold, curves.threshold_words(view.threshold)

    def figure(part: pd.DataFrame, axis: str, method: str) -> Section:
        drawn = part[part["share"].notna()]
        names, scored = list(drawn["series"].unique()), set(part["series"])
        colours = [colour_of[name] for name in names]
        left_out = {
            "no better than guessing": [n for n in points if n in scored and n not in names],
            "not scored with this method": [name for name in points if name not in scored],
        }
        return [
            Figure(
                f"overlay-over-{axis}",
                lambda: curves.curves(drawn, "share", axis=axis, colours=colours, target=target),
                f"{METHODS[method].title}. Each curve is a share of its own final F1.",
            ),
            Text(
                *(
                    f"Not drawn, being {why}: {listed(who)}."
                    for why, who in left_out.items()
                    if who
                ),
                look="small",
            ),
        ]

    frame = pd.concat([own.assign(series=name) for name, own in points.items()], ignore_index=True)
    of_the_view = frame["method"].isin([view.instance_method, view.feature_method])
    return _over_both_axes(results, frame[of_the_view], figure)


def _explain(points: pd.DataFrame) -> str:
    """Only what these curves need."""
    methods = [METHODS[name] for name in points["method"].unique()]
    drawn = {word for method in methods for word in (method.kind, method.learner)}
    sentences = [sentence for word, sentence in _EXPLANATIONS.items() if word in drawn]
    has_bands = bool(points["max_f1_low"].notna().any())
    return " ".join(sentences + ["Bands are 95% intervals."] * has_bands)


def _over_both_axes(
    results: Results, points: pd.DataFrame, figure: Callable[[pd.DataFrame, str, str], Section]
) -> Section:
    methods = {"labels": results.view.instance_method, "features": results.view.feature_method}
    panels: list[Section] = [
        [Heading(_HEADINGS[axis]), *figure(points[points["axis"] == axis], axis, str(method))]
        for axis, method in methods.items()
        if axis in points["axis"].array
    ]
    return [SideBySide(panels) if panels else not_scored("learning curves", "default")]
