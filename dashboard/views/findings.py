"""Across corpora: what the results show together, beyond the two papers."""

from dataclasses import replace

import streamlit as st

from textgauge.bench.wording import counted
from textgauge.dashboard import state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.backtest import show_backtest
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.captions import PRETRAINED
from textgauge.dashboard.report.charts import findings
from textgauge.dashboard.report.columns import describe, format_cell, format_interval
from textgauge.dashboard.report.figures import FIGURES
from textgauge.dashboard.report.tables import TABLES
from textgauge.registry.queries import Results

_TABS = {
    "difficulties": "Two kinds of difficulty",
    "embeddings": "Embeddings",
    "relations": "Beyond topics",
    "backtest": "The forecast, tested",
}
_VERDICTS = {"yes": "holds for", "partly": "holds partly for", "no": "does not hold for"}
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
        [
            "Difficulty says how far one classifier for all classes is from perfect after 1,000 "
            "labels. Labels needed say how soon a single class gets near its own best, however "
            "low that is, and leave out the classes that cannot be learnt well.",
            *_describe_agreement(results),
        ]
    )
    widgets.show_chart(chart, "two-difficulties", "Each point is a corpus. Click one to open it.")
    st.subheader("Difficulty against each per-class score", anchor=False)
    show_table(TABLES["difficulty-agreement"](results))
    st.subheader("Both ranks of each corpus", anchor=False)
    show_table(TABLES["two-difficulties"](results), first=_FIRST_ROWS, bar="difficulty")


def _describe_agreement(results: Results) -> list[str]:
    agreement = results.difficulty_agreement().dropna(subset="spearman_low")
    sentences = [
        f"Over the {row['n']} corpora that have both ranks, the rank correlation is "
        f"{format_cell(row, 'spearman')} (95% interval {format_interval(row, 'spearman')}), "
        "where 1 would be the same order."
        for row in agreement[agreement["y"] == "labels_needed"].to_dict("records")
    ]
    if unranked := int(results.two_difficulties()["class_rank"].isna().sum()):
        sentences.append(f"{counted(unranked, 'corpus has', 'corpora have')} no rank per class.")
    return sentences


def _embeddings(results: Results) -> None:
    st.subheader("Where do sentence embeddings help most?", anchor=False)
    table = TABLES["embedding-gains"](results)
    measured = table.frame[~table.frame["forecast"]].dropna(subset="gain_1000")
    if table.frame.empty:
        st.info("No corpus here has been scored with embeddings.")
        return
    if len(measured):
        early, late = (measured[f"gain_{labels}"].mean() for labels in (100, 1000))
        widgets.show_sentences(
            [
                f"Over {counted(len(measured), 'corpus', 'corpora')}, adding embeddings to words "
                f"changes macro F1 by {early:+.2f} at 100 labels and by {late:+.2f} at 1,000, on "
                f"average. At 1,000 labels the gain is largest for {measured['title'].iloc[0]} "
                f"({measured['gain_1000'].iloc[0]:+.2f}).",
                PRETRAINED,
            ]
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
        [
            "Madani et al. studied English texts sorted by topic. Here their correlations are "
            "taken again for each kind of task: pooled over all its learnable problems, and "
            "within corpora, which removes the differences between one corpus and another."
        ]
    )
    pairs = table.frame["x"] + "-" + table.frame["y"]
    labels = {
        key: f"{describe(x).label} and {describe(y).label}"
        for key, x, y in zip(pairs, table.frame["x"], table.frame["y"], strict=True)
    }
    frame = table.frame[pairs == controls.select("Relation", "relation", labels, width=520)]
    parts = frame[frame["tasks"] != "all"]
    widgets.show_sentences(
        [
            f"It {words}: {'; '.join(tasks)}."
            for verdict, words in _VERDICTS.items()
            if (tasks := list(parts.loc[parts["holds"] == verdict, "tasks"]))
        ]
    )
    caption = "The number of learnable problems is in parentheses."
    widgets.show_chart(findings.relation(frame), "relations", caption)
    columns = tuple(column for column in table.columns if column not in ("x", "y"))
    show_table(replace(table, frame=frame, columns=columns))
    st.caption(escape(table.caption), width=widgets.TEXT_WIDTH)
