"""Feature feedback: where it pays to ask the labeller about words too."""

import streamlit as st

from textgauge.dashboard.components import controls, correlating, widgets
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries import Results
from textgauge.reports.per_class import feedback
from textgauge.reports.questions import QUESTIONS


def show() -> None:
    question = QUESTIONS["Feature feedback"]
    if (results := widgets.open_page("Feature feedback", question)) is None:
        return
    if "feedback" not in results.methods():
        draw([feedback.NO_FEEDBACK])
        return
    parts = {"Problems": _problems, "Corpora": _corpora, "Gain and complexity": _complexity}
    name, tab = controls.tabs("gain", parts.keys())
    with tab:
        parts[name](results)


def _problems(results: Results) -> None:
    draw(feedback.feedback_tally(results))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("find", "A class or a word")
        verdicts = controls.pills("Feedback", "verdict", ["helps", "no clear effect", "hurts"])
        top = controls.number("Number of rows", "top", 1, 10**7, placeholder="All", width=140)
        learnable = controls.toggle("Learnable problems only", "learnable")
    draw(feedback.feedback_by_problem(results, typed, verdicts, learnable, top=top))


def _corpora(results: Results) -> None:
    draw(feedback.feedback_by_corpus(results))


def _complexity(results: Results) -> None:
    draw([feedback.THE_PAPERS_CLAIM])
    correlating.show_correlation(results, "C_f", "feedback_gain", "feedback-gain")
