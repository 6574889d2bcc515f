"""Learning curves on the pages of a corpus and of a problem."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.bench.methods import METHODS
from textgauge.dashboard.components import widgets
from textgauge.registry.queries import Results
from textgauge.reports.charts import curves
from textgauge.reports.charts.style import PALETTE

MAX_OVERLAID = len(PALETTE) - 1
_HEADINGS = {"labels": "With more labels", "features": "With more words"}
_EXPLANATIONS = {
    "labels": "Active means that the learner chooses which documents to label. The committee is "
    "the papers' learner, a vote of 16 perceptrons. Bands are 95% intervals.",
    "features": "Every label is known, but only the most telling words are kept.",
}


def show_curves(results: Results, points: pd.DataFrame) -> None:
    """The mean curves of one corpus or problem, over labels and over features."""
    points = points[points["method"] != "feedback"]
    for axis, method, place in _panels(results, points):
        with place:
            frame = points[points["axis"] == axis]
            chart = curves.method_curves(frame, axis, method, results.view.threshold)
            widgets.show_chart(chart, f"curves-over-{axis}", _EXPLANATIONS[axis])


def show_overlay(results: Results, points: Mapping[str, pd.DataFrame]) -> None:
    """The curves of several corpora or problems, by name, each as a share of its own final F1."""
    view = results.view
    frame = pd.concat([own.assign(series=name) for name, own in points.items()], ignore_index=True)
    frame = frame[frame["method"].isin([view.instance_method, view.feature_method])]
    colour_of = dict(zip(points, PALETTE, strict=False))
    target = view.threshold, curves.threshold_words(view.threshold)
    for axis, method, place in _panels(results, frame):
        with place:
            part = frame[(frame["axis"] == axis) & frame["share"].notna()]
            shown = [colour_of[name] for name in part["series"].unique()]
            chart = curves.curves(part, "share", axis=axis, colours=shown, target=target)
            lacking = len(points) - len(shown)
            caption = f"{METHODS[method].title}. Each curve is a share of its own final F1."
            caption += f" {lacking} of those chosen lack this curve." if lacking else ""
            widgets.show_chart(chart, f"overlay-over-{axis}", caption)


def _panels(results: Results, points: pd.DataFrame) -> Iterator[tuple[str, Any, Any]]:
    methods = {"labels": results.view.instance_method, "features": results.view.feature_method}
    axes = [axis for axis in methods if axis in points["axis"].array]
    if not axes:
        widgets.not_scored("learning curves", "default")
        return
    for axis, place in zip(axes, st.columns(len(axes), gap="large"), strict=True):
        place.subheader(_HEADINGS[axis], anchor=False)
        yield axis, methods[axis], place
