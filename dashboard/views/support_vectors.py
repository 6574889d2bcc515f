"""Support vectors: can one training run stand in for a whole learning curve?"""

import streamlit as st

from textgauge.dashboard.components import correlating, widgets
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.columns import describe

PROXIES = ("support_vectors", "outlier_count", "fisher_ratio", "max_f1")
MEASURES = ("C_i", "n_i", "I_pc", "C_f", "n_f", "F_pc")


def show() -> None:
    question = "Can a number from a single training run tell how hard a class is to learn?"
    if (results := widgets.open_page("Support vectors", question)) is None:
        return
    st.caption(
        "All corpora count here. Madani et al., and so the Replication page, pool only "
        "20 Newsgroups and Reuters, which gives another figure."
    )
    left, right = st.columns(2)
    with left:
        x = widgets.choose_column("Cheap number", PROXIES, "proxy")
        st.caption(escape(describe(x).definition))
    with right:
        y = widgets.choose_column("Measure of difficulty", MEASURES, "against")
        st.caption(escape(describe(y).definition))
    is_count = describe(x).digits == 0
    if correlating.show_scatter(results, x, y, x.replace("_", "-"), offer_log=is_count):
        correlating.show_by_corpus(results, x, y)
