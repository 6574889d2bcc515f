"""Replication: each claim of the two papers, beside what the results here say."""

import pandas as pd
import streamlit as st

from dashboard import state
from dashboard.downloads import table_menu
from dashboard.report.cells import shown_columns
from dashboard.report.tables import TABLES
from dashboard.text import escape

_VERDICTS = {
    "yes": ("Holds", "green", ":material/check:"),
    "partly": ("Holds partly", "orange", ":material/remove:"),
    "no": ("Does not hold", "red", ":material/close:"),
    "not measured": ("Not measured", "gray", ":material/question_mark:"),
}


def show() -> None:
    st.title("Replication")
    st.markdown(
        "What the two papers report, beside the same figure from the results here, with its 95% "
        "interval. Our corpora and learners differ from theirs in places, and nothing was tuned "
        "toward their figures. Each claim has its own protocol, so the sidebar changes nothing."
    )
    table = TABLES["replication"](state.results())
    cells = {column.name: column.cells for column in shown_columns(table)}
    claims = table.frame.assign(
        published=list(map(str, cells["published"])), ours=list(map(str, cells["ours"]))
    )
    with st.container(horizontal=True):
        for verdict, (words, _, _) in _VERDICTS.items():
            st.metric(words, int((claims["holds"] == verdict).sum()), width=130)
    table_menu(table, key="replication")
    for paper, its_claims in claims.groupby("paper", sort=False):
        st.subheader(escape(paper), anchor=False)
        for _, claim in its_claims.iterrows():
            _claim(claim)


def _claim(claim: pd.Series) -> None:
    words, colour, icon = _VERDICTS[claim["holds"]]
    with st.container(border=True, gap="xsmall"):
        st.markdown(f":{colour}-badge[{icon} {words}] **{escape(claim['claim'])}**")
        st.markdown(
            f"Published: **{escape(claim['published'])}** · Ours: **{escape(claim['ours'])}**"
        )
        st.caption(escape(claim["note"]))
