"""The label planner: how many labels for a given F1, for the whole task and for each class."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.registry.queries import Results
from textgauge.registry.queries.task.question import DEFAULT_TARGET, MAX_BUDGET, Question
from textgauge.reports.charts.forecast import plan_curves
from textgauge.reports.columns import format_value
from textgauge.reports.sentences.plan import (
    NOT_TO_BE_ADDED,
    class_answer,
    describe_plan,
    target_in_words,
)
from textgauge.reports.tables import TABLES

_MAX_PRICE = 1_000_000.0


def show_planner(results: Results, corpus: str, problem: str | None = None) -> None:
    """With a `problem`, the plan of that class alone."""
    alone = state.alone(results, corpus)
    whole_task = problem is None and bool(alone.scored_tasks())
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        label = f"The {'macro F1' if whole_task else 'F1'} that you need"
        target = controls.slider(label, "target", 0.05, 1.0, DEFAULT_TARGET, 0.01, width=380)
        question = _with_budget_and_price(target) if whole_task else Question(target)
    if whole_task:
        _show_whole_task(alone.asking(question))
        st.subheader(f"Each class by itself, for an F1 of {target_in_words(target)}", anchor=False)
    elif problem is None:
        widgets.not_scored("forecasts for the whole task", "task")
    _show_classes(alone.asking(Question(target)), problem)


def _with_budget_and_price(target: float) -> Question:
    look: dict[str, Any] = {"placeholder": "Optional", "width": 190}
    budget = controls.number("Or a budget, labels in all", "budget", 1, MAX_BUDGET, **look)
    price = controls.number("Price of one label", "price", 0.0, _MAX_PRICE, **look)
    return Question(None if budget else target, budget, price)


def _show_whole_task(results: Results) -> None:
    plan = results.forecast()
    answer, details, small_print = describe_plan(plan)
    with st.container(border=True):
        st.markdown(f"**{escape(answer)}**", width=widgets.TEXT_WIDTH)
        for detail in details:
            widgets.show_sentences(detail)
    widgets.show_chart(
        plan_curves(results.forecast_curves(), plan), "forecast", escape(small_print)
    )
    show_table(TABLES["forecast"](results).without("corpus"))


def _show_classes(results: Results, problem: str | None) -> None:
    table = TABLES["plan"](results)
    plans = table.frame if problem is None else table.frame[table.frame["problem"] == problem]
    if plans.empty:
        widgets.not_scored("curves for single classes", "committee-active,committee-random")
        return
    several = plans["problem"].nunique() > 1
    if problem is None:
        st.markdown(NOT_TO_BE_ADDED, width=widgets.TEXT_WIDTH)
    with st.container(horizontal=True):
        for method, rows in plans.groupby("method", sort=False):
            value, detail = (
                median_card(rows) if several else class_answer(rows.to_dict("records")[0])
            )
            st.metric(
                format_value("method", method),
                value.replace("at least", "≥").capitalize(),
                delta_description=detail or None,
                border=True,
                height="stretch",
                width=232,
            )
    if not several:
        st.caption(escape(" ".join(plans["note"].drop_duplicates())))
        return
    st.caption(
        "Each card gives the labels with which half of the classes reach the target. A dash in "
        "the table means that the class has not reached it with these documents."
    )
    show_table(replace(table, columns=("problem", "method", "labels", "best_f1")))


def median_card(plans: pd.DataFrame) -> tuple[str, str]:
    """Classes that miss the target count as needing more than any that reaches it."""
    reached = np.sort(plans.loc[plans["reached"], "labels"])
    half, detail = -(-len(plans) // 2), f"{len(reached)} of {len(plans)} classes reach it"
    if len(reached) < half:
        return "Not reached", detail
    return f"{format_value('labels', reached[half - 1])} labels", detail
