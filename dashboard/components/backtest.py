"""The label planner's forecast against the truth, on corpora that its fit never saw."""

from dataclasses import replace

import streamlit as st

from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.registry.queries import Results
from textgauge.reports.charts.forecast import backtest_points
from textgauge.reports.columns import Row, format_value
from textgauge.reports.table import Table
from textgauge.reports.tables.backtest import backtest_table

_CHARTS = {"expected_f1": "The forecast", "power_law_f1": "A power law"}


def show_backtest(results: Results) -> None:
    st.subheader("How far can the planner's forecast be trusted?", anchor=False)
    headline = backtest_table("headline")
    widgets.show_sentences(
        "Pilots of 250, 500 and 1,000 documents were drawn from the shipped corpora. From each "
        "pilot alone, macro F1 was forecast for 8 times as many labels, by a fit that had seen "
        "neither that corpus nor its relatives. The usual way is to fit a power law to the "
        "pilot's curve.",
        *map(_describe_errors, headline.frame.to_dict("records")),
    )
    _show(headline)
    _show_points(results)
    st.subheader("The labels that a target takes", anchor=False)
    widgets.show_sentences(
        "Where a curve is flat, a small error in F1 is a large one in labels. So read a plan's "
        "range, and not only its middle."
    )
    _show(backtest_table("targets"))
    st.subheader("By kind of corpus", anchor=False)
    _show(backtest_table("by_kind"))
    _show_pilots()
    st.subheader("With shuffled labels, where nothing can be learnt", anchor=False)
    _show(backtest_table("shuffled"))


def _describe_errors(row: Row) -> str:
    return (
        f"With {format_value('model', row['model']).lower()}, the forecast is off by "
        f"{row['error']:.3f} on average and the power law by {row['power_law_error']:.3f}, and "
        f"the 80% band holds the truth in {row['in_band']:.0%} of cases."
    )


def _show(table: Table) -> None:
    st.caption(escape(table.caption), width=widgets.TEXT_WIDTH)
    show_table(table)


def _show_pilots() -> None:
    st.subheader("By size of pilot", anchor=False)
    table = backtest_table("by_pilot")
    multiples = table.frame["multiple"].astype(str)
    chosen = controls.segments("Times the pilot", "multiple", multiples.unique(), "8")
    _show(replace(table, frame=table.frame[multiples == chosen]))


def _show_points(results: Results) -> None:
    st.subheader("Forecast against truth", anchor=False)
    table = backtest_table("points")
    models = {model: format_value("model", model) for model in table.frame["model"].unique()}
    model = controls.select("Model", "backtest-model", models, width=260)
    points = results.titled(table.frame[table.frame["model"] == model])
    for place, (column, title) in zip(st.columns(2), _CHARTS.items(), strict=True):
        with place:
            caption = f"{title}: each point is a pilot, and the diagonal is the truth."
            widgets.show_chart(
                backtest_points(points, column, title), f"backtest-{column}", caption
            )
    if controls.toggle("Show as a table too", "numbers"):
        show_table(replace(table, frame=points), link=None)
