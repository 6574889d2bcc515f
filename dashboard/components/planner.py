"""The label planner: how many labels for a given F1, chosen actively or at random?"""

from typing import Any

import pandas as pd
import streamlit as st

from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.captions import describe_setting
from textgauge.dashboard.report.columns import (
    format_cell,
    format_interval,
    format_value,
    is_missing,
)
from textgauge.dashboard.report.table import Table
from textgauge.registry.queries import Results

START = 0.8


def show_planner(results: Results, corpus: str, problem: str | None = None) -> None:
    target = controls.slider("The F1 that you need", "target", 0.05, 1.0, START, 0.01, width=420)
    plans = results.plan(target, corpus)
    plans = plans if problem is None else plans[plans["problem"] == problem]
    if plans.empty:
        widgets.not_scored("curves over labels", "committee-active,committee-random")
        return
    with st.container(horizontal=True):
        for method, rows in plans.groupby("method", sort=False):
            value, detail = _one(rows.to_dict("records")[0]) if len(rows) == 1 else _several(rows)
            title = format_value("method", method)
            st.metric(
                title,
                value,
                delta_description=detail or None,
                border=True,
                height="stretch",
                width=232,
            )
    if plans["problem"].nunique() == 1:
        st.caption(escape(" ".join(plans["note"].drop_duplicates())))
        return
    st.caption(
        "Each card gives the median over the classes that reach the target. A dash in the table "
        "means that it is out of reach with these documents, and the highest F1 stands beside it."
    )
    caption = f"Labels for an F1 of {target:.2f}. {describe_setting(results, measures=False)}"
    columns = ("problem", "method", "labels", "best_f1")
    show_table(Table("plan", caption, plans, columns, {"labels": "interval"}))


def _one(plan: dict[str, Any]) -> tuple[str, str]:
    if is_missing(plan["labels"]):
        return "Out of reach", ""
    interval = format_interval(plan, "labels")
    return f"{format_cell(plan, 'labels')} labels", interval and f"95%: {interval}"


def _several(plans: pd.DataFrame) -> tuple[str, str]:
    reached = plans.loc[plans["reached"], "labels"]
    if reached.empty:
        return "Not reached", f"by any of the {len(plans)} problems"
    detail = f"a class; {len(reached)} of {len(plans)} reach it"
    return f"{format_value('labels', reached.median())} labels", detail
