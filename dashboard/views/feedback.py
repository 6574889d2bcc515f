"""Feature feedback: where it pays to ask the labeller about words too."""

from dataclasses import replace

import streamlit as st

from textgauge.dashboard.components import controls, correlating, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.registry.queries import Results
from textgauge.reports.charts import rows
from textgauge.reports.tables import TABLES

_PROBLEM_COLUMNS = ("problem", "feedback_gain", "verdict", "corpus", "ask_about")


def show() -> None:
    question = (
        "Which classes are learnt faster if the labeller also says which words matter? "
        "The labeller here is simulated, so a person may gain less."
    )
    if (results := widgets.open_page("Feature feedback", question)) is None:
        return
    if "feedback" not in results.methods():
        widgets.not_scored("feedback results", "feedback")
        return
    parts = {"Problems": _problems, "Corpora": _corpora, "Gain and complexity": _complexity}
    name, tab = controls.tabs("gain", parts.keys())
    with tab:
        parts[name](results)


def _problems(results: Results) -> None:
    table = TABLES["feedback"](results)
    verdicts = table.frame.loc[table.frame["learnable"], "verdict"].dropna()
    if len(verdicts):
        helps, hurts = ((verdicts == verdict).sum() for verdict in ("helps", "hurts"))
        st.markdown(
            f"Of {len(verdicts):,} classes that can be learnt well, feedback clearly **helps "
            f"{helps:,}** and **hurts {hurts:,}**. The table starts with the largest gain."
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("find", "A class or a word")
        wanted = controls.pills("Feedback", "verdict", ["helps", "no clear effect", "hurts"])
        table = table.arrange(learnable=controls.toggle("Learnable problems only", "learnable"))
    found = widgets.matching(table.frame, ["corpus", "problem", "ask_about"], typed)
    found = found[found["verdict"].isin(wanted)] if wanted else found
    if found.empty:
        st.info("No class matches.")
        return
    show_table(replace(table, frame=found, columns=_PROBLEM_COLUMNS))


def _corpora(results: Results) -> None:
    table = TABLES["feedback-by-corpus"](results)
    frame = table.frame
    widgets.show_chart(
        rows.intervals(frame.sort_values("feedback_gain", ascending=False), "feedback_gain"),
        "feedback-by-corpus",
        "The mean rise in F1 over the first 32 labels, as a share of the best F1, with its 95% "
        "interval. The table is in order of feature complexity, as in Madani et al., Table 5.",
    )
    show_table(table)


def _complexity(results: Results) -> None:
    st.caption(
        "Madani et al. found that feedback helps most where few words matter (their Figure 8). "
        "The verdicts here rest on the measured gain alone."
    )
    correlating.show_correlation(results, "C_f", "feedback_gain", "feedback-gain")
