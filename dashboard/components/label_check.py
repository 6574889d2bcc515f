"""A corpus's wrong labels and overlapping classes, and how it differs from an earlier version."""

from dataclasses import replace

import streamlit as st

from textgauge.bench.methods import CHECK
from textgauge.dashboard import state
from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.grid import draw_table, show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.server import access
from textgauge.registry.queries import Results
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.reports.sentences.check import (
    describe_check,
    describe_overlap,
    describe_versions,
    version_cautions,
)
from textgauge.reports.tables import TABLES
from textgauge.reports.tables.check import (
    changes_table,
    class_changes_table,
    documents_table,
)

_FIRST_ROWS = 15
_ALERTS = {"worse": st.error, "better": st.success, "easier": st.warning}


def show_label_check(results: Results, corpus: str) -> None:
    if (report := results.check(corpus)) is None:
        widgets.not_scored("results of the label check", CHECK)
        return
    widgets.show_metrics(report.summary, ("estimated_wrong", "suspects", "bits", "label_bits"))
    widgets.show_sentences(*describe_check(report.summary))
    if report.summary["suspects"]:
        st.subheader("Labels worth a second look", anchor=False)
        _show_suspects(report)
    if len(report.overlaps):
        st.subheader("Classes that overlap", anchor=False)
        widgets.show_sentences(*describe_overlap(report.overlaps))
        show_table(TABLES["overlaps"](state.alone(results, corpus)))
        if len(report.examples) and access.shows_text():
            examples = report.examples.rename(columns={"suggested": "taken_for"})
            table = documents_table(report.examples, "examples").without("score")
            columns = tuple("taken_for" if name == "suggested" else name for name in table.columns)
            with st.expander("Documents that were taken for the other class"):
                draw_table(replace(table, frame=examples, columns=columns))


def _show_suspects(report: CheckReport) -> None:
    if report.documents.empty:
        st.info(
            "Shipped and imported results hold nothing of single documents. To list the suspects, "
            "run `textgauge check` on your own copy of the corpus."
        )
    elif not access.shows_text():
        st.info("The documents' text is hidden from visitors.")
    else:
        kept, count = len(report.documents), report.summary["suspects"]
        which = (
            f"The first {kept:,} of {count:,} are kept here" if kept < count else "They are kept"
        )
        st.caption(
            f"{which} as short excerpts. For every suspect with its whole text, run "
            "`textgauge check FILE --output suspects.xlsx`."
        )
        show_table(documents_table(report.documents), first=_FIRST_ROWS)


def show_versions(results: Results, corpus: str) -> None:
    able, titles = results.comparable(), results.titles()
    if corpus not in able:
        st.info(
            "Only corpora that were scored here with the label check can be compared. To add it, "
            f"score the documents with `--methods {CHECK}`."
        )
        return
    st.markdown(
        "Did a clean-up help? Score the changed corpus under a name of its own. Then choose the "
        "earlier version here, to compare the two on the documents that they share.",
        width=widgets.TEXT_WIDTH,
    )
    others = {"": "Choose a corpus"} | {name: titles[name] for name in able if name != corpus}
    if not (old := controls.select("Earlier version", "old", others, width=320)):
        return
    report = state.remembered(Results.compare, results, old, corpus)
    headline, *rest = describe_versions(report)
    _ALERTS.get(report.verdict, st.info)(f"**{escape(headline)}** {escape(' '.join(rest))}")
    for caution in version_cautions(report):
        widgets.show_sentences(caution)
    show_table(changes_table(report))
    st.subheader("Each class", anchor=False)
    st.caption("Classes that were edited or that moved clearly come first.")
    show_table(class_changes_table(report), first=_FIRST_ROWS)
