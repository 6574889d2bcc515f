"""Problem: one class against the rest, with its curves, its words and its rivals."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, learning, settings, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.planner import show_planner
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import link_to
from textgauge.dashboard.report.charts import curves
from textgauge.dashboard.report.sentences import describe_feedback, describe_problem
from textgauge.dashboard.report.table import Table
from textgauge.registry.queries import Results

Row = dict[str, Any]  # of `Results.problems`


def show() -> None:
    top = st.container(horizontal=True, vertical_alignment="bottom")
    heading, choices = top.container(), [top.container(width=280), top.container(width=220)]
    with top:
        everything = settings.choose_results()
    if everything.corpora().empty:
        heading.title("Problem")
        widgets.has_corpora(everything)
        return
    with choices[0]:
        corpus = widgets.choose_corpus(everything, "of", resets=["problem"])
    settings.show_changes(everything)
    results = state.remembered(Results.for_corpus, everything, corpus)
    problems = state.alone(results, corpus).problems()
    largest = problems.sort_values(["learnable", "positives"], ascending=False)["problem"].iloc[0]
    with choices[1]:
        name = controls.select("Problem", "problem", list(problems["problem"]), largest, pin=True)
    row = problems[problems["problem"] == name].to_dict("records")[0]
    heading.title(escape(name), anchor=False)
    heading.caption(
        f"{row['positives']:,} documents in this class, {row['negatives']:,} outside it"
    )
    widgets.show_sentences(describe_problem(results, row))
    title = widgets.corpus_options(everything)[corpus]
    st.markdown(f"[← All problems of {escape(title)}]({link_to(corpus, tab='Problems')})")
    if not row["scored"]:
        return
    widgets.show_metrics(row, ("labels_needed", "features_needed", "max_f1", "I_pc", "F_pc"))
    points = results.mean_curves(corpus, name)
    _curves(results, row, points)
    for place, part in zip(st.columns(2, gap="large"), (_words, _feedback), strict=True):
        with place:
            part(results, row)
    st.subheader("Label planner")
    show_planner(results, corpus, name)


def _curves(results: Results, row: Row, points: pd.DataFrame) -> None:
    offered = state.remembered(_every_problem, results)
    own = f"{row['problem']} ({row['corpus']})"
    others = controls.several(
        "Overlay other problems",
        "beside",
        {key: label for key, (label, _, _) in offered.items()},
        at_most=learning.MAX_OVERLAID,
        placeholder="Type a class or a corpus to compare with",
        filter_mode="contains",
        width=600,
    )
    if chosen := [offered[key] for key in others if key != own]:
        overlaid = {label: results.mean_curves(*problem) for label, *problem in chosen}
        learning.show_overlay(results, {row["problem"]: points} | overlaid)
    else:
        learning.show_curves(results, points)


def _every_problem(results: Results) -> dict[str, tuple[str, str, str]]:
    """Each scored problem's label, corpus and name, by its key in the address."""
    titles = widgets.corpus_options(results)
    problems = results.measures().query("scored").sort_values(["corpus", "problem"])
    return {
        f"{name} ({corpus})": (f"{name} ({titles[corpus]})", corpus, name)
        for corpus, name in zip(problems["corpus"], problems["problem"], strict=True)
    }


def _words(results: Results, row: Row) -> None:
    st.subheader("Top words")
    _show_words(row["top_words"])
    confusions = results.confusions(row["corpus"])
    confusions = confusions[confusions["problem"] == row["problem"]]
    if len(confusions):
        st.subheader("Confused with")
        caption = "The classes whose held-out documents are most often taken for this one."
        st.caption(caption)
        show_table(Table("confusions", caption, confusions, ("confused_with", "count", "share")))


def _feedback(results: Results, row: Row) -> None:
    points = results.mean_curves(row["corpus"], row["problem"]).query("method == 'feedback'")
    if points.empty:
        return
    st.subheader("With feature feedback")
    gains = state.alone(results, row["corpus"]).feedback()
    gain = gains[gains["problem"] == row["problem"]].to_dict("records")[0]
    widgets.show_sentences([describe_feedback(gain)])
    widgets.show_chart(curves.curves(curves.by_curve(points), "f1"), "feedback-curves")
    if len(gain["ask_about"]):
        st.caption("Words to ask about. Each is a sign for the class, or against it.")
        _show_words(gain["ask_about"])


def _show_words(words: Sequence[str]) -> None:
    st.markdown(" ".join(f":gray-badge[{escape(word)}]" for word in words) or "None are stored.")
