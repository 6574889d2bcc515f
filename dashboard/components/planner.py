"""The label planner's controls, for a corpus and for one of its classes."""

from typing import Any

import streamlit as st

from textgauge.dashboard.components import controls
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries import Results
from textgauge.registry.queries.task.question import DEFAULT_TARGET, MAX_BUDGET, Question
from textgauge.reports.plan.sections import class_plan, class_plans, plan_answer, plan_evidence

_MAX_PRICE = 1_000_000.0


def show_planner(results: Results, corpus: str) -> None:
    has_task = bool(results.scored_tasks(corpus))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        target = _choose_target("macro F1" if has_task else "F1")
        results = results.asking(_with_budget_and_price(target) if has_task else Question(target))
    with st.container(border=has_task):
        draw(plan_answer(results, corpus))
    draw(plan_evidence(results, corpus) + class_plans(results, corpus, target))


def show_class_planner(results: Results, corpus: str, problem: str) -> None:
    draw(class_plan(results, corpus, problem, _choose_target("F1")))


def _choose_target(score: str) -> float:
    label = f"The {score} that you need"
    return controls.slider(label, "target", 0.05, 1.0, DEFAULT_TARGET, 0.01, width=380)


def _with_budget_and_price(target: float) -> Question:
    look: dict[str, Any] = {"placeholder": "Optional", "width": 190}
    budget = controls.number("Or a budget, labels in all", "budget", 1, MAX_BUDGET, **look)
    price = controls.number("Price of one label", "price", 0.0, _MAX_PRICE, **look)
    return Question(None if budget else target, budget, price)
