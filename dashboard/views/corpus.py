"""Corpus: how hard one corpus is, its problems, and where it came from."""

import re
from dataclasses import replace
from typing import Any

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, learning, settings, widgets
from textgauge.dashboard.components.findings import show_findings
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.planner import show_planner
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.captions import describe_setting
from textgauge.dashboard.report.charts import curves, rows
from textgauge.dashboard.report.charts.style import corpus_colour
from textgauge.dashboard.report.columns import format_value
from textgauge.dashboard.report.sentences import describe_corpus
from textgauge.dashboard.report.tables import TABLES
from textgauge.dashboard.server import access
from textgauge.registry.queries import MEASURES, Results

Facts = dict[str, Any]  # a row of `Results.corpora`

CHARTED_PROBLEMS = 30
_ADDRESS = re.compile(r"https?://[^\s<>]+")
_ORIGINS = {"own": "scored here", "imported": "imported", "reference": "shipped with textgauge"}
_DETAILS = {
    "makers": "Made and labelled by",
    "source": "Source",
    "terms": "Terms",
    "preparation": "Preparation",
    "stands_in_for": "Stands in for",
}
_PROBLEM_COLUMNS = (
    "problem",
    "positives",
    "labels_needed",
    "features_needed",
    "max_f1",
    "verdict",
    "top_words",
)


def show() -> None:
    top = st.container(horizontal=True, vertical_alignment="bottom")
    heading, choice = top.container(), top.container(width=280)
    with top:
        everything = settings.choose_results()
    if everything.corpora().empty:
        heading.title("Corpus")
        widgets.has_corpora(everything)
        return
    with choice:
        name = widgets.choose_corpus(everything, "corpus", resets=["overlay"])
    settings.show_changes(everything)
    results = state.remembered(Results.for_corpus, everything, name)
    facts = results.corpora().set_index("corpus", drop=False).loc[name].to_dict()
    heading.title(escape(facts["details"].get("title") or name), anchor=False)
    heading.caption(escape(" · ".join(_in_brief(facts))))
    widgets.show_sentences(describe_corpus(everything, name))
    parts = {
        "Overview": _overview,
        "Problems": _problems,
        "Label planner": lambda results, facts: show_planner(results, facts["corpus"]),
        "Micro and macro": _micro_macro,
        "Audit": _audit,
        "Source": _source,
    }
    part, tab = controls.tabs("tab", parts.keys())
    with tab:
        parts[part](results, facts)


def _in_brief(facts: Facts) -> list[str]:
    kind = [format_value(column, facts[column]) for column in ("language", "domain")]
    words = [
        f"{facts['documents']:,} documents",
        f"{facts['classes']:,} classes" + (", multi-label" if facts["multi_label"] else ""),
        ", ".join(filter(None, kind)),
        _ORIGINS[facts["origin"]],
    ]
    return list(filter(None, words))


def _overview(results: Results, facts: Facts) -> None:
    name, board = facts["corpus"], results.leaderboard()
    row = board[board["corpus"] == name].to_dict("records")[0]
    widgets.show_metrics(row, ("labels_needed", "features_needed", "max_f1", "I_pc", "F_pc"))
    others = controls.several(
        "Overlay other corpora",
        "overlay",
        {other: title for other, title in widgets.corpus_options(results).items() if other != name},
        at_most=learning.MAX_OVERLAID,
        placeholder="Choose corpora to compare with",
        width=600,
    )
    if others:
        points = {corpus: results.corpus_curves(corpus) for corpus in (name, *others)}
        learning.show_overlay(results, points, [corpus_colour(corpus) for corpus in points])
    else:
        learning.show_curves(results, results.corpus_curves(name))
    if format_value("group_column", facts["group_column"]):
        st.subheader("By subset")
        table = TABLES["subsets"](state.alone(results, name))
        show_table(replace(table, columns=table.columns[1:]))


def _problems(results: Results, facts: Facts) -> None:
    alone = state.alone(results, facts["corpus"])
    table = TABLES["problems"](alone)
    frame = table.frame.sort_values(["learnable", "labels_needed"], ascending=[False, True])
    st.caption("Each problem is one class against the rest. Click one for its curves and words.")
    in_full = controls.toggle("Show the papers' six measures", "six")
    columns = ("problem", "max_f1", *MEASURES) if in_full else _PROBLEM_COLUMNS
    show_table(replace(table, frame=frame, columns=columns))
    if 1 < frame["scored"].sum() <= CHARTED_PROBLEMS:
        chart = rows.intervals(frame, "labels_needed")
        widgets.show_chart(chart, "problems", "Lines are 95% intervals.")


def _micro_macro(results: Results, facts: Facts) -> None:
    points = results.micro_macro(facts["corpus"])
    if points.empty:
        widgets.not_scored("curves over labels", "svm-active,svm-random")
        return
    st.caption(
        "Bednár's comparison of active and random labels, over all classes, learnable or not. "
        "Micro F1 counts every decision alike; macro F1 counts every class alike."
    )
    learners = points.groupby("learner", sort=False)
    for place, (learner, frame) in zip(
        st.columns(len(learners), gap="large"), learners, strict=True
    ):
        with place:
            st.subheader(format_value("learner", learner), anchor=False)
            caption = "Bands are one standard deviation."
            widgets.show_chart(curves.micro_macro(frame), f"micro-macro-{learner}", caption)
    table = TABLES["active-random"](state.alone(results, facts["corpus"]))
    if len(table.frame):
        show_table(replace(table, columns=table.columns[1:]))


def _audit(_: Results, facts: Facts) -> None:
    show_findings(facts["audit"])


def _source(results: Results, facts: Facts) -> None:
    details = facts["details"]
    for field, title in _DETAILS.items():
        if details.get(field):
            words = escape(details[field])
            if facts["origin"] == "reference" and _ADDRESS.fullmatch(details[field]):
                words = f"<{details[field]}>"
            st.markdown(f"**{title}**  \n{words}", width=900)
    if details.get("bibtex"):
        st.markdown("**Citation**")
        st.code(details["bibtex"], language=None, wrap_lines=True)
    methods = "; ".join(format_value("method", method) for method in facts["methods"])
    setting = describe_setting(state.alone(results, facts["corpus"]), measures=False)
    st.markdown(f"**How it was scored**  \n{escape(setting)} {methods}.", width=900)
    command = format_value("command", facts["command"])
    # The command of a user's corpus names a path on the server.
    if command and (access.is_private() or facts["origin"] == "reference"):
        st.markdown("**To reproduce it**")
        st.code(command, language=None, wrap_lines=True)
    st.caption(f"Content hash: {escape(facts['content_hash'])}")
