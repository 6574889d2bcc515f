"""Support vectors: can one training run stand in for a whole learning curve?"""

import streamlit as st

from textgauge.dashboard.components import controls, correlating, widgets
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.reports.blocks import Text
from textgauge.reports.columns import describe
from textgauge.reports.per_class.correlations import UNLIKE_THE_REPLICATION
from textgauge.reports.questions import QUESTIONS

PROXIES = ("support_vectors", "outlier_count", "fisher_ratio", "max_f1")
MEASURES = ("C_i", "labels_needed", "n_i", "I_pc", "C_f", "features_needed", "n_f", "F_pc")


def show() -> None:
    question = QUESTIONS["Support vectors"]
    if (results := widgets.open_page("Support vectors", question)) is None:
        return
    left, right = st.columns(2)
    with left:
        x = widgets.choose_column("Number from one run", PROXIES, "proxy")
        draw([Text(describe(x).definition, look="small")])
    with right:
        y = widgets.choose_column("Measure of difficulty", MEASURES, "against")
        draw([Text(describe(y).definition, look="small")])
    counts = [name for name in (x, y) if describe(name).digits == 0]
    figure_name = x.replace("_", "-")
    if counts and controls.toggle("Counts on a log scale", "log"):
        x, y = (LOG + name if name in counts else name for name in (x, y))
    correlating.show_correlation(results, x, y, figure_name, UNLIKE_THE_REPLICATION)
