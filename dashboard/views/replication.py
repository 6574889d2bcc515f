"""Replication: each claim of the two papers, beside what the results here say."""

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.downloads import table_menu
from textgauge.dashboard.components.sections import draw
from textgauge.reports.per_class import replication
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.selecting import with_verdicts


def show() -> None:
    st.title("Replication")
    draw(replication.INTRODUCTION)
    table = PER_CLASS_TABLES["replication"](state.results())
    verdicts = controls.pills("Show only", "holds", replication.tally(table.frame))
    table = with_verdicts(table, "holds", verdicts)
    with_rules = controls.toggle("Show how each was judged", "judged")
    draw(replication.claims_by_paper(table, with_rules=with_rules))
    table_menu(table)
