"""Problem: one class against the rest, with its curves, its words and its rivals."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, learning, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.planner import show_planner
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import link_to
from textgauge.registry.queries import Results
from textgauge.reports.charts import curves
from textgauge.reports.columns import Row
from textgauge.reports.sentences import describe_feedback, describe_problem
from textgauge.reports.table import Table


def show() -> None:
    if (opened := widgets.open_corpus_page("Problem", "of", resets=["problem"])) is None:
        return
    results, corpus, choices = opened
    problems = state.alone(results, corpus).problems()
    if problems.empty:
        st.title("Problem", anchor=False)
        widgets.not_scored("results for single classes", "default")
        return
    largest = problems.sort_values(["learnable", "positives"], ascending=False)["problem"].iloc[0]
    with choices:
        names = list(problems["problem"])
        name = controls.select("Class", "problem", names, largest, pin=True, width=320)
    row = problems[problems["problem"] == name].to_dict("records")[0]
    st.title(escape(name), anchor=False)
    st.caption(
        f"One class of [{escape(results.titles()[corpus])}]({link_to(corpus, tab='Problems')}), "
        f"told apart from the rest: {row['positives']:,} documents against {row['negatives']:,}."
    )
    widgets.show_sentences(*describe_problem(results, row))
    if not row["scored"]:
        return
    widgets.show_metrics(row, ("labels_needed", "features_needed", "max_f1", "I_pc", "F_pc"))
    points = results.mean_curves(corpus, name)
    _curves(results, row, points)
    for place, part in zip(st.columns(2, gap="large"), (_words, _feedback), strict=True):
        with place:
            part(results, row)
    st.subheader("Label planner", anchor=False)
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
    st.subheader("Top words", anchor=False)
    st.caption("The words that most point to this class.")
    _show_words(row["top_words"])
    confusions = results.confusions(row["corpus"])
    confusions = confusions[confusions["problem"] == row["problem"]]
    if len(confusions):
        st.subheader("Confused with", anchor=False)
        caption = "The classes whose held-out documents are most often taken for this one."
        st.caption(caption)
        show_table(Table("confusions", caption, confusions, ("confused_with", "count", "share")))


def _feedback(results: Results, row: Row) -> None:
    points = results.mean_curves(row["corpus"], row["problem"]).query("method == 'feedback'")
    if points.empty:
        return
    st.subheader("With feature feedback", anchor=False)
    gains = state.alone(results, row["corpus"]).feedback()
    gain = gains[gains["problem"] == row["problem"]].to_dict("records")[0]
    widgets.show_sentences(describe_feedback(gain))
    widgets.show_chart(curves.curves(curves.by_curve(points), "f1"), "feedback-curves")
    if len(gain["ask_about"]):
        st.caption("Words to ask the labeller about. Each speaks for the class or against it.")
        _show_words(gain["ask_about"])


def _show_words(words: Sequence[str]) -> None:
    st.markdown(" ".join(f":gray-badge[{escape(word)}]" for word in words) or "None are stored.")
