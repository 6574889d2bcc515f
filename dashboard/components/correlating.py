"""One measure against another: the chart, its correlation in words, and r in each corpus."""

import pandas as pd
import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.registry.queries import Results
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.reports.captions import describe_setting
from textgauge.reports.charts import rows
from textgauge.reports.charts.scatter import plotted, scatter
from textgauge.reports.charts.style import PALETTE, Chart
from textgauge.reports.columns import describe, format_cell, format_interval, is_missing
from textgauge.reports.table import Table

_STRENGTHS = {0.7: "strongly", 0.4: "moderately", 0.0: "weakly"}  # by the least |r|
_CHARTED_AT_ONCE = 40  # corpora; a longer chart scrolls, and slows every redraw


def show_correlation(results: Results, x: str, y: str, name: str, remark: str = "") -> None:
    """`name` is that of the figure, and `remark` stands below it."""
    problems = plotted(_problems(results, y), x, y)
    if problems.empty:
        st.info(
            "No learnable problem here has both measures. Choose other methods or another "
            "protocol under Settings."
        )
        return
    widgets.show_sentences(*describe_correlation(results.correlation(x, y)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles, plotted_corpora = widgets.corpus_options(results), set(problems["corpus"])
        highlights = controls.several(
            "Highlight corpora",
            "highlight",
            {corpus: title for corpus, title in titles.items() if corpus in plotted_corpora},
            at_most=len(PALETTE),
            placeholder="Yours and the papers'",
            width=420,
        )
        fit_each = controls.toggle("A fitted line for each", "lines")
    widgets.show_chart(
        state.remembered(_chart, results, x, y, tuple(highlights), fit_each),
        name,
        "Each point is a learnable problem, which is a class that can be learnt well. Click one "
        "to open it. Hollow points are lower bounds.",
    )
    if remark:
        st.caption(remark)
    _show_by_corpus(results, x, y)


def _problems(results: Results, y: str) -> pd.DataFrame:
    problems = results.problems() if y == "feedback_gain" else results.measures()
    return results.titled(problems)


def _chart(
    results: Results, x: str, y: str, highlights: tuple[str, ...], fit_each: bool
) -> Chart | None:
    problems, fits = _problems(results, y), results.correlation(x, y)
    return scatter(problems, fits, x, y, highlights or None, fit_each=fit_each)


def _show_by_corpus(results: Results, x: str, y: str) -> None:
    fits = results.correlation(x, y)
    st.subheader("In each corpus")
    st.caption(
        "Two measures may rise together merely because the corpora differ in both. So here is "
        "the correlation within each corpus that has four or more learnable problems."
    )
    # Three points give no interval, and a bare point would look the surest of all.
    each = results.titled(fits[(fits["scope"] == "corpus") & (fits["n"] > 3)])
    overall = fits[fits["scope"] != "corpus"].assign(name=["All problems", "Within corpora"])
    each = each.assign(name=each["title"]).sort_values("pearson", ascending=False)
    frame = pd.concat([overall, each], ignore_index=True)
    if len(each) <= _CHARTED_AT_ONCE or controls.toggle(f"Chart all {len(each)} corpora", "each"):
        widgets.show_chart(rows.intervals(frame, "pearson"), "correlation-by-corpus")
    if controls.toggle("Show as a table too", "numbers"):
        labels = [describe(name.removeprefix(LOG)).label for name in (y, x)]
        caption = f"{' against '.join(labels)}. {describe_setting(results)}"
        columns = ("scope", "corpus", "n", "pearson", "pearson_p", "spearman", "lower_bounds")
        show_table(
            Table("correlation", caption, results.titled(fits), columns, {"pearson": "interval"})
        )


def describe_correlation(fits: pd.DataFrame) -> list[str]:
    pooled, within = fits[fits["scope"] != "corpus"].to_dict("records")
    if is_missing(pooled["pearson"]):
        return [pooled["note"]]
    r, interval = pooled["pearson"], format_interval(pooled, "pearson")
    strength = next(word for least, word in _STRENGTHS.items() if abs(r) >= least)
    relation = f"rise together, {strength}" if r > 0 else f"move in opposite ways, {strength}"
    if not interval or pooled["pearson_low"] <= 0 <= pooled["pearson_high"]:
        relation = "show no clear relation"
    figures = f"r = {format_cell(pooled, 'pearson')}" + (interval and f", 95% interval {interval}")
    sentences = [
        f"Over {format_cell(pooled, 'n')} learnable problems the two {relation} ({figures})."
    ]
    if len(fits) > 3 and not is_missing(within["pearson"]):
        sentences.append(f"Within corpora, r is {format_cell(within, 'pearson')}.")
    return sentences + [pooled["note"]] * (not is_missing(pooled["carried_by"]))
