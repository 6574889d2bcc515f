"""The label planner's controls: for the whole task, for all its classes, and for one of them."""

from typing import Any

import streamlit as st

from textgauge.bench.task.results import ACTIVE, RANDOM
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries import Results
from textgauge.registry.queries.task.question import DEFAULT_TARGET, MAX_BUDGET, Question
from textgauge.reports.plan.sections import class_plan, class_plans, plan_answer, plan_evidence

_MAX_PRICE = 1_000_000.0
_SELECTIONS = {RANDOM: "Random", ACTIVE: "Chosen"}


def show_planner(results: Results, corpus: str) -> None:
    if not results.planned_tasks(corpus):
        draw(plan_answer(results, corpus))
        return
    results = results.asking(ask_question(ACTIVE if results.labelling(corpus).chosen else RANDOM))
    with st.container(border=True):
        draw(plan_answer(results, corpus))
    draw(plan_evidence(results, corpus))


def show_class_plans(results: Results, corpus: str) -> None:
    """Nothing for a corpus whose classes were not scored, since the tab says so already."""
    if len(results.plan(DEFAULT_TARGET, corpus)):
        st.subheader("Labels for each class by itself", anchor=False)
        draw(class_plans(results, corpus, choose_target("F1")))


def show_class_planner(results: Results, corpus: str, problem: str) -> None:
    draw(class_plan(results, corpus, problem, choose_target("F1")))


def ask_question(selection_so_far: str = RANDOM) -> Question:
    """Draws the controls. With a budget, the answer is its F1 and the chance of the target."""
    look: dict[str, Any] = {"placeholder": "Optional", "width": 170}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        target = choose_target("macro F1")
        selection = controls.segments("New labels", "selection", _SELECTIONS, selection_so_far)
        budget = controls.number("Budget, labels in all", "budget", 1, MAX_BUDGET, **look)
        price = controls.number("Price of one label", "price", 0.0, _MAX_PRICE, **look)
    return Question(target, budget, price, selection)


def choose_target(score: str) -> float:
    label = f"The {score} that you need"
    return controls.slider(label, "target", 0.05, 1.0, DEFAULT_TARGET, 0.01, width=380)
