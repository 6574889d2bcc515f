"""One classifier for all of a corpus's classes: its scores, its curves and its mistakes."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.bench.task.models import WORDS
from textgauge.bench.task.results import RANDOM
from textgauge.dashboard import state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.learning import MAX_OVERLAID
from textgauge.dashboard.components.text import escape
from textgauge.registry.queries import Results
from textgauge.reports.charts.task import task_curves
from textgauge.reports.sentences import describe_task
from textgauge.reports.tables import TABLES
from textgauge.reports.tables.whole_task import of_the_model

_SCORES = ("difficulty", "f1_100", "f1_1000", "f1_all", "chance")
_FIRST_CLASSES = 12
_FIRST_CONFUSIONS = 8


def show_whole_task(results: Results, corpus: str) -> None:
    scores = results.task(corpus)
    if scores.empty:
        st.info(escape(" ".join(describe_task(results, corpus))))
        return
    results = settings.choose_model(results, scores)
    row = of_the_model(scores, results).to_dict("records")[0]
    widgets.show_metrics(row, _SCORES)
    curves, words = st.columns([3, 2], gap="large")
    with curves:
        _curves(results, corpus, row["chance"])
    with words:
        st.subheader("In short", anchor=False)
        st.markdown("\n".join(f"- {escape(line)}" for line in describe_task(results, corpus)))
    alone = state.alone(results, corpus)
    _classes(alone, "classes", "Each class", "Hardest first", first=_FIRST_CLASSES, bar="f1")
    _classes(
        alone, "confusions", "What is confused", "Commonest mistakes first", first=_FIRST_CONFUSIONS
    )


def _curves(results: Results, corpus: str, chance: float) -> None:
    st.subheader("F1 with more labels", anchor=False)
    place = st.container()
    titles, comparable = widgets.corpus_options(results), of_the_model(results.task(), results)
    offered = set(comparable["corpus"]) - {corpus}
    others = controls.several(
        "Compare with other corpora",
        "compare",
        {name: title for name, title in titles.items() if name in offered},
        at_most=MAX_OVERLAID,
        placeholder="Choose corpora",
    )
    points = results.titled(pd.concat(map(results.task_curves, (corpus, *others))))
    caption = "Macro F1 is the mean of the classes' F1. Bands are 95% intervals."
    if others:
        points = of_the_model(points[points["selection"] == RANDOM], results)
        caption += " Labels are chosen at random."
    elif (points["selection"] != RANDOM).any():
        caption += " Active means that the classifier chooses which documents to label."
    with place:
        chart = task_curves(points.reset_index(drop=True), None if others else chance)
        widgets.show_chart(chart, "task-curves", caption)


def _classes(alone: Results, name: str, heading: str, order: str, **look: Any) -> None:
    table = TABLES[name](alone)
    if len(table.frame):
        sees = "" if alone.view.model == WORDS else ", with words and embeddings"
        st.subheader(heading, anchor=False)
        st.caption(f"{order}. The classifier was trained on all labels{sees}.")
        show_table(replace(table.without("corpus"), digits=2), **look)
