"""The forecast's backtest. It ships with the forecast, and depends on no stored results."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd

from textgauge.bench.task.forecast.model import shipped_numbers
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure, Heading, Section, ShownTable, SideBySide, Text
from textgauge.reports.charts import style
from textgauge.reports.charts.style import MUTED, Chart, layer
from textgauge.reports.columns import Row
from textgauge.reports.models import in_a_sentence
from textgauge.reports.table import Table

_LEFT_OUT = "Each corpus was left out of the fit, with its relatives."
_PILOTS = "from pilots of 250 to 1,000 documents"
_ERRORS = ("error", "power_law_error", "last_value_error", "error_ratio")
_BAND = ("in_band", "band_width", "tested_corpora", "cases")
_CHARTS = {"expected_f1": "The forecast", "power_law_f1": "A power law"}

_TABLES = {
    "headline": (
        f"Errors in macro F1 at 8 times the pilot, {_PILOTS}.",
        ("model", *_ERRORS, "pilot_error", *_BAND),
    ),
    "with_pool": (
        "Errors with a pool: at 8 times a pilot of 250 to 1,000 random labels, and at 2 to 8 times "
        "a project that chooses its labels.",
        ("forecast_from", "model", *_ERRORS, "pilot_error", *_BAND),
    ),
    "chances": (
        "The chances that plans gave to targets up to 0.3 over today's F1, and how many were "
        "reached by 16 times the pilot.",
        ("stated_chance", "share_reached", "cases"),
    ),
    "by_kind": (
        f"Errors by kind of corpus, at 2 to 16 times the pilot, {_PILOTS}.",
        ("kind", *_ERRORS, *_BAND),
    ),
    "by_pilot": (
        "Errors by the size of the pilot and by how far the forecast reaches.",
        ("model", "pilot", "multiple", *_ERRORS[:2], "pilot_error", *_BAND),
    ),
    "targets": (
        f"The labels forecast for targets that were reached at 2 to 8 times the pilot, {_PILOTS}.",
        (
            "forecast_from",
            "model",
            "within_twice",
            "in_range",
            "open_range",
            "called_unlikely",
            "cases",
        ),
    ),
    "shuffled": (
        "Forecasts to 16 times a pilot whose labels were shuffled.",
        ("model", "over_chance", "most_over_chance", "cases"),
    ),
    "points": (
        f"Each forecast to 8 times the pilot, {_PILOTS}.",
        ("corpus", "model", "pilot", "pilot_f1", "true_f1", "expected_f1", "power_law_f1"),
    ),
}


def backtest_table(name: str) -> Table:
    caption, columns = _TABLES[name]
    frame = pd.DataFrame(shipped_numbers()["backtest"][name])
    return Table(f"backtest-{name.replace('_', '-')}", f"{caption} {_LEFT_OUT}", frame, columns)


def overall_errors() -> Section:
    headline = backtest_table("headline")
    return [
        Heading("How far can the planner's forecast be trusted?"),
        Text(
            "Pilots of 250 to 1,000 documents were drawn from the shipped corpora. From each "
            "pilot alone, macro F1 was forecast for 8 times as many labels, by a fit that had seen "
            "neither that corpus nor its relatives. The usual way is to fit a power law to the "
            "pilot's curve.",
            *map(_describe_errors, headline.frame.to_dict("records")),
        ),
        ShownTable(headline, captioned=True),
    ]


def forecast_against_truth(results: Results, model: str) -> Section:
    points = points_of(results, model).frame
    return [SideBySide([[_figure(points, column, title)] for column, title in _CHARTS.items()])]


def points_of(results: Results, model: str) -> Table:
    table = backtest_table("points")
    return replace(table, frame=results.titled(table.frame[table.frame["model"] == model]))


def errors_in_labels_and_by_kind() -> Section:
    return [
        Heading("The labels that a target takes"),
        Text(
            "Where a curve is flat, a small error in F1 is a large one in labels. So read a plan's "
            "range, and not only its middle."
        ),
        ShownTable(backtest_table("targets"), captioned=True),
        ShownTable(backtest_table("chances"), captioned=True),
        Heading("With a pool of unlabelled documents"),
        ShownTable(backtest_table("with_pool"), captioned=True),
        Heading("By kind of corpus"),
        ShownTable(backtest_table("by_kind"), captioned=True),
    ]


def errors_by_pilot(multiple: int) -> Section:
    table = backtest_table("by_pilot")
    frame = table.frame[table.frame["multiple"] == multiple]
    return [ShownTable(replace(table, frame=frame), captioned=True)]


def with_shuffled_labels() -> Section:
    heading = Heading("With shuffled labels, where nothing can be learnt")
    return [heading, ShownTable(backtest_table("shuffled"), captioned=True)]


def _describe_errors(row: Row) -> str:
    return (
        f"With {in_a_sentence(row['model'])}, the forecast is off by {row['error']:.3f} on average "
        f"and the power law by {row['power_law_error']:.3f}, and the 80% band holds the truth in "
        f"{row['in_band']:.0%} of cases."
    )


def _figure(points: pd.DataFrame, column: str, title: str) -> Figure:
    caption = f"{title}: each point is a pilot, and the diagonal is the truth."
    return Figure(f"backtest-{column}", lambda: _chart(points, column, title), caption)


def _chart(points: pd.DataFrame, column: str, title: str) -> Chart | None:
    """Each pilot's `column` against the truth. A perfect forecast would lie on the diagonal."""
    if points.empty:
        return None
    data = pd.DataFrame(
        {"truth": points["true_f1"], "value": points[column], "series": points["kind"]}
    )
    data, tooltip = style.with_tooltips(data, points, ["corpus", "pilot", "true_f1", column])
    whole = {"domain": [0, 1], "nice": False, "axis": {"format": ".1f"}}
    x = style.quantity("truth", "True macro F1 at 8 times the pilot", **whole)
    y = style.quantity("value", title, **whole)
    diagonal = pd.DataFrame({"truth": [0, 1], "value": [0, 1]})
    channels = style.series_channels(sorted(data["series"].unique()))
    layers = [
        layer(diagonal, "line", {"color": MUTED, "strokeWidth": 1}, x=x, y=y),
        layer(data, "point", {"filled": True, "opacity": 0.7}, tooltip, x=x, y=y, **channels),
    ]
    return style.finish(layers, 340, f"{title} against the true macro F1")
