"""Across corpora: what the results show together, beyond the two papers."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from textgauge.bench.representations.embeddings.onnx import MAX_TOKENS
from textgauge.dashboard import state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.backtest import show_backtest
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.components.verdicts import badge
from textgauge.registry.queries import Results
from textgauge.registry.queries.across_corpora import MIN_PROBLEMS
from textgauge.reports.captions import PRETRAINED
from textgauge.reports.charts import findings
from textgauge.reports.columns import Row, describe, format_cell, is_missing
from textgauge.reports.figures import FIGURES
from textgauge.reports.sentences.findings import (
    RELATIONS,
    describe_agreement,
    describe_gains,
)
from textgauge.reports.tables import TABLES

_TABS = {
    "difficulties": "Two kinds of difficulty",
    "embeddings": "Embeddings",
    "relations": "Beyond topics",
    "backtest": "The forecast, tested",
}
_FIRST_ROWS = 12


def show() -> None:
    question = "What do the corpora show together, beyond what the two papers studied?"
    if (results := widgets.open_page("Across corpora", question, filters=False)) is None:
        return
    name, tab = controls.tabs("finding", _TABS)
    with tab:
        parts = {
            "difficulties": _difficulties,
            "embeddings": _embeddings,
            "relations": _relations,
            "backtest": show_backtest,
        }
        parts[name](results)


def _difficulties(results: Results) -> None:
    st.subheader("Is a corpus hard if its classes need many labels?", anchor=False)
    results = settings.choose_model(results, results.task())
    if (chart := state.remembered(FIGURES["two-difficulties"].build, results)) is None:
        widgets.not_scored("corpora with both kinds of score", "default")
        return
    widgets.show_sentences(
        *describe_agreement(results.difficulty_agreement(), results.two_difficulties())
    )
    st.caption(
        "The two ask different questions. **Difficulty** says how far one classifier for all "
        "classes is from perfect after 1,000 labels. **Labels needed** say how soon a single class "
        "gets near its own best, however low that is. Classes that cannot be learnt well are left "
        "out, and if they are over half of a corpus, it has no rank per class.",
        width=widgets.TEXT_WIDTH,
    )
    widgets.show_chart(chart, "two-difficulties", "Each point is a corpus. Click one to open it.")
    st.subheader("Difficulty against each per-class score", anchor=False)
    table = TABLES["difficulty-agreement"](results)
    scores = [describe(name).label for name in table.frame["y"]]
    show_table(replace(table, frame=table.frame.assign(y=scores)))
    st.subheader("Both ranks of each corpus", anchor=False)
    show_table(TABLES["two-difficulties"](results), first=_FIRST_ROWS, bar="difficulty")


def _embeddings(results: Results) -> None:
    st.subheader("Where do sentence embeddings help most?", anchor=False)
    table = TABLES["embedding-gains"](results)
    if table.frame.empty:
        st.info("No corpus here has been scored with embeddings.")
        return
    widgets.show_sentences(*describe_gains(table.frame))
    st.caption(
        f"The default model knows English, and reads the first {MAX_TOKENS} tokens of a text. "
        + PRETRAINED,
        width=widgets.TEXT_WIDTH,
    )
    if len((by_kind := TABLES["embedding-gains-by-kind"](results)).frame) > 1:
        show_table(by_kind)
    st.subheader("In each corpus", anchor=False)
    chart = state.remembered(FIGURES["embedding-gains"].build, results)
    widgets.show_chart(chart, "embedding-gains", "Click a corpus to open it.")
    if controls.toggle("Show as a table too", "numbers"):
        show_table(table)


def _relations(results: Results) -> None:
    st.subheader("Do the papers' relations hold beyond topics?", anchor=False)
    table = TABLES["relations"](results)
    if table.frame.empty:
        widgets.not_scored("curves over both labels and features", "default")
        return
    widgets.show_sentences(
        "Madani et al. studied English texts sorted by topic. Here each of their relations is "
        "measured again for each kind of task, over the classes that can be learnt well. The "
        "verdict goes by the correlation r over all such classes together. The figure within "
        "corpora compares each class only with those of its own corpus."
    )
    pairs = table.frame["x"] + "-" + table.frame["y"]
    st.table(_overview(table.frame, pairs), border="horizontal", hide_index=True)
    if (table.frame["holds"] == "not measured").any():
        st.caption(
            f"A verdict takes {MIN_PROBLEMS} classes that can be learnt well. A corpus of two "
            "classes counts as one, and a hard corpus may have none.",
            width=widgets.TEXT_WIDTH,
        )
    st.caption(escape(table.caption), width=widgets.TEXT_WIDTH)

    st.subheader("One relation in detail", anchor=False)
    offered = {pair: RELATIONS[pair] for pair in pairs}
    frame = table.frame[pairs == controls.select("Relation", "relation", offered, width=600)]
    st.caption("  \n".join(widgets.define(frame[side].iloc[0]) for side in "xy"))
    caption = "The number of learnable problems is in parentheses."
    widgets.show_chart(findings.relation(frame), "relations", caption)
    show_table(replace(table.without("x", "y"), frame=frame))


def _overview(relations: pd.DataFrame, pairs: pd.Series) -> pd.DataFrame:
    """In Markdown: a row for each relation, and a column for each kind of task."""
    rows: dict[str, dict[str, str]] = {}
    for pair, row in zip(pairs, relations.to_dict("records"), strict=True):
        claim = f"{RELATIONS[pair]}  \n:small[Published: r = {format_cell(row, 'published')}]"
        tasks = row["tasks"][0].upper() + row["tasks"][1:]
        rows.setdefault(pair, {"Relation": claim})[tasks] = _verdict(row)
    return pd.DataFrame(rows.values()).fillna("–")


def _verdict(row: Row) -> str:
    if row["holds"] == "not measured":
        return f":small[Too few classes ({row['n']})]"
    figures = [f"r = {format_cell(row, 'pearson')}"]
    if not is_missing(row["pearson_within"]):
        figures.append(f"within: {format_cell(row, 'pearson_within')}")
    if not is_missing(row["carried_by"]):
        figures.append("rests on one corpus")
    elif (
        row["holds"] in ("yes", "partly")
        and row["pearson_within_low"] <= 0 <= row["pearson_within_high"]
    ):
        figures.append("clear only between corpora")
    return "  \n".join([badge(row["holds"]), *(f":small[{words}]" for words in figures)])
