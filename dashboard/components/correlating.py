"""The controls around one measure's correlation with another."""

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Block
from textgauge.reports.charts.style import PALETTE
from textgauge.reports.per_class import correlations

_CHARTED_AT_ONCE = 40  # corpora; a longer chart scrolls, and slows every redraw


def show_correlation(results: Results, x: str, y: str, name: str, *remarks: Block) -> None:
    """`name` is that of the figure, and the `remarks` stand below it."""
    draw(correlations.correlation_in_words(results, x, y))
    if not (plotted := set(correlations.correlated_problems(results, x, y)["corpus"])):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        highlights = controls.several(
            "Highlight corpora",
            "highlight",
            widgets.corpus_options(results, among=plotted),
            at_most=len(PALETTE),
            placeholder="Yours and the papers'",
            width=420,
        )
        fit_each = controls.toggle("A fitted line for each", "lines")
    chosen = results, x, y, name, tuple(highlights), fit_each
    scatter = state.remembered(correlations.scatter_of_problems, *chosen)
    draw([*scatter, *remarks, *correlations.WHY_IN_EACH_CORPUS])
    count = len(correlations.correlated_corpora(results, x, y))
    if count <= _CHARTED_AT_ONCE or controls.toggle(f"Chart all {count} corpora", "each"):
        draw(correlations.chart_by_corpus(results, x, y))
    if widgets.wants_table():
        draw(correlations.table_by_corpus(results, x, y))
