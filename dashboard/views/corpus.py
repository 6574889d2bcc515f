"""Corpus: how hard one corpus is, its problems, and where it came from."""

import re
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from textgauge.dashboard import address, state
from textgauge.dashboard.components import controls, learning, widgets
from textgauge.dashboard.components.audit import show_findings
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.label_check import show_label_check, show_versions
from textgauge.dashboard.components.planner import show_planner
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.components.whole_task import show_whole_task
from textgauge.dashboard.server import access
from textgauge.registry.queries import MEASURES, Results
from textgauge.reports.captions import describe_setting
from textgauge.reports.charts import curves, rows
from textgauge.reports.columns import Row, format_value
from textgauge.reports.sentences import describe_classes, describe_task
from textgauge.reports.tables import TABLES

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
    opened = widgets.open_corpus_page("Corpus", "corpus", resets=["overlay", "compare", "old"])
    if opened is None:
        return
    results, corpus, _ = opened
    facts = _facts(results, corpus)
    st.title(escape(facts["title"]), anchor=False)
    st.caption(escape(" · ".join(_in_brief(facts))))
    usual = "Task" if len(results.task(corpus)) else "Overview"
    address.imply("tab", "Overview", by=["overlay"], otherwise=usual)
    titles = {key: title for key, (title, _) in PARTS.items()}
    key, tab = controls.tabs("tab", titles, usual)
    with tab:
        PARTS[key][1](results, corpus)


def _facts(results: Results, corpus: str) -> Row:
    return results.corpora().set_index("corpus").loc[corpus].to_dict()


def _in_brief(facts: Row) -> list[str]:
    kind = format_value("task_kind", facts["task_kind"])
    words = [
        f"{facts['documents']:,} documents",
        f"{facts['classes']:,} classes" + (", multi-label" if facts["multi_label"] else ""),
        kind and f"task: {kind}",
        *(format_value(column, facts[column]) for column in ("language", "domain")),
        _ORIGINS[facts["origin"]],
    ]
    return list(filter(None, words))


def _per_class(results: Results, name: str) -> None:
    if results.task(name).empty:
        st.info(escape(" ".join(describe_task(results, name))))
    widgets.show_sentences(*describe_classes(results, name))
    for row in state.alone(results, name).class_ranking().to_dict("records"):
        widgets.show_metrics(
            row, ("labels_needed", "features_needed", "max_f1_all", "I_pc", "F_pc")
        )
    others = controls.several(
        "Overlay other corpora",
        "overlay",
        {other: title for other, title in widgets.corpus_options(results).items() if other != name},
        at_most=learning.MAX_OVERLAID,
        placeholder="Choose corpora to compare with",
        width=600,
    )
    if others:
        titles = results.titles()
        points = {titles[corpus]: results.corpus_curves(corpus) for corpus in (name, *others)}
        learning.show_overlay(results, points)
    else:
        learning.show_curves(results, results.corpus_curves(name))
    if format_value("group_column", _facts(results, name)["group_column"]):
        st.subheader("By subset", anchor=False)
        show_table(TABLES["subsets"](state.alone(results, name)).without("corpus"))


def _problems(results: Results, corpus: str) -> None:
    table = TABLES["problems"](state.alone(results, corpus))
    if table.frame.empty:
        widgets.not_scored("results for single classes", "default")
        return
    frame = table.frame.sort_values(["learnable", "labels_needed"], ascending=[False, True])
    st.markdown(
        "Each class is told apart from the rest, with labels of its own. "
        "The papers call this a *problem*."
    )
    in_full = controls.toggle("Show the papers' six measures", "six")
    columns = ("problem", "max_f1", *MEASURES) if in_full else _PROBLEM_COLUMNS
    show_table(replace(table, frame=frame, columns=columns))
    if 1 < frame["scored"].sum() <= CHARTED_PROBLEMS:
        chart = rows.intervals(frame, "labels_needed")
        widgets.show_chart(chart, "problems", "Lines are 95% intervals.")


def _micro_macro(results: Results, corpus: str) -> None:
    points = results.micro_macro(corpus)
    if points.empty:
        widgets.not_scored("curves over labels", "svm-active,svm-random")
        return
    st.markdown(
        "Bednár's comparison of actively chosen labels with random ones. Each class has labels "
        "of its own, and every class counts, however hard. Micro F1 weighs every decision alike, "
        "and macro F1 every class.",
        width=widgets.TEXT_WIDTH,
    )
    learners = points.groupby("learner", sort=False)
    for place, (learner, frame) in zip(
        st.columns(len(learners), gap="large"), learners, strict=True
    ):
        with place:
            st.subheader(format_value("learner", learner), anchor=False)
            caption = "Bands are one standard deviation."
            widgets.show_chart(curves.micro_macro(frame), f"micro-macro-{learner}", caption)
    table = TABLES["active-random"](state.alone(results, corpus))
    if len(table.frame):
        show_table(table.without("corpus"))


def _audit(results: Results, corpus: str) -> None:
    show_findings(_facts(results, corpus)["audit"])


def _source(results: Results, corpus: str) -> None:
    facts = _facts(results, corpus)
    details = facts["details"]
    for field, title in _DETAILS.items():
        if details.get(field):
            words = escape(details[field])
            if facts["origin"] == "reference" and _ADDRESS.fullmatch(details[field]):
                words = f"<{details[field]}>"
            st.markdown(f"**{title}**  \n{words}", width=widgets.TEXT_WIDTH)
    if details.get("bibtex"):
        st.markdown("**Citation**")
        st.code(details["bibtex"], language=None, wrap_lines=True)
    methods = "; ".join(format_value("method", method) for method in facts["methods"])
    setting = describe_setting(state.alone(results, corpus), measures=False)
    st.markdown(f"**How it was scored**  \n{escape(setting)} {methods}.", width=widgets.TEXT_WIDTH)
    command = format_value("command", facts["command"])
    # The command of a user's corpus names a path on the server.
    if command and (access.is_private() or facts["origin"] == "reference"):
        st.markdown("**To reproduce it**")
        st.code(command, language=None, wrap_lines=True)
    st.caption(f"Name in commands: {escape(corpus)}. Content hash: {escape(facts['content_hash'])}")


# The tabs, by their key in the address: each one's title, and what draws it.
PARTS: dict[str, tuple[str, Callable[[Results, str], None]]] = {
    "Task": ("Whole task", show_whole_task),
    "Label planner": ("Label planner", show_planner),
    "Label check": ("Label check", show_label_check),
    "Versions": ("Compare versions", show_versions),
    "Overview": ("Per class", _per_class),
    "Problems": ("Problems", _problems),
    "Micro and macro": ("Micro and macro", _micro_macro),
    "Audit": ("Audit", _audit),
    "Source": ("Source", _source),
}
