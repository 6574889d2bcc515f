"""Instances and features: do problems that need many words also need many labels?"""

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, correlating, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.registry.queries import Results
from textgauge.reports.figures import FIGURES
from textgauge.reports.tables import TABLES

PAIRS = {"Profile": ("F_pc", "I_pc"), "Doublings": ("n_f", "n_i"), "Complexity": ("C_f", "C_i")}


def show() -> None:
    question = "Does a class that needs many words also need many labels?"
    if (results := widgets.open_page("Instances and features", question)) is None:
        return
    name, tab = controls.tabs("compare", [*PAIRS, "Across methods"])
    with tab:
        if name not in PAIRS:
            _across_methods(results)
            return
        st.caption("  \n".join(map(widgets.define, reversed(PAIRS[name]))))
        correlating.show_correlation(results, *PAIRS[name], "instances-features")


def _across_methods(results: Results) -> None:
    st.caption(
        "Does the relation depend on the learner? Each row is one pair of methods, and rows "
        "compare only if they rest on the same problems. "
        "Choose a pair under Settings to see its points on the other tabs."
    )
    table = TABLES["method-correlations"](results)
    if table.frame.empty:
        widgets.not_scored("curves over both labels and features", "committee-active,committee-ig")
        return
    show_table(table)
    st.subheader("Two ways to order features")
    if (chart := state.remembered(FIGURES["feature-methods"].build, results)) is None:
        widgets.not_scored("corpora with both feature orders", "committee-ig,svm-lars")
        return
    widgets.show_chart(chart, "feature-methods", "After Madani et al., Figure 5.")
    chart = state.remembered(FIGURES["feature-methods-by-problem"].build, results)
    widgets.show_chart(chart, "feature-methods-by-problem", "After Madani et al., Figure 7.")
