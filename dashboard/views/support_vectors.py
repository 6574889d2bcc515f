"""Support vectors: can one training run stand in for a whole learning curve?"""

import streamlit as st

from textgauge.dashboard.components import controls, correlating, widgets
from textgauge.dashboard.components.text import escape
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.reports.columns import describe

PROXIES = ("support_vectors", "outlier_count", "fisher_ratio", "max_f1")
MEASURES = ("C_i", "labels_needed", "n_i", "I_pc", "C_f", "features_needed", "n_f", "F_pc")


def show() -> None:
    question = "Can a number from a single training run tell how hard a class is to learn?"
    if (results := widgets.open_page("Support vectors", question)) is None:
        return
    left, right = st.columns(2)
    with left:
        x = widgets.choose_column("Number from one run", PROXIES, "proxy")
        st.caption(escape(describe(x).definition))
    with right:
        y = widgets.choose_column("Measure of difficulty", MEASURES, "against")
        st.caption(escape(describe(y).definition))
    counts = [name for name in (x, y) if describe(name).digits == 0]
    figure_name = x.replace("_", "-")
    if counts and controls.toggle("Counts on a log scale", "log"):
        x, y = (LOG + name if name in counts else name for name in (x, y))
    remark = (
        "All corpora count here. Madani et al. pool only 20 Newsgroups and Reuters, and so does "
        "the Replication page, which therefore gives another r."
    )
    correlating.show_correlation(results, x, y, figure_name, remark)
