"""The planner's answer to `Results.question`, for the whole task and for each class by itself."""

from dataclasses import replace

import numpy as np
import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.registry.queries import Results
from textgauge.registry.queries.task.question import Question
from textgauge.reports.across_corpora.fine_tuning import for_a_budget
from textgauge.reports.blocks import (
    Figure,
    Metric,
    Metrics,
    Section,
    ShownTable,
    Text,
)
from textgauge.reports.columns import format_value
from textgauge.reports.common import not_scored
from textgauge.reports.plan.figures import plan_curves
from textgauge.reports.plan.sentences import (
    NO_WHOLE_TASK,
    NOT_TO_BE_ADDED,
    class_answer,
    describe_plan,
)
from textgauge.reports.plan.tables import PLAN_TABLES
from textgauge.reports.selecting import alone

_NO_CLASSES = not_scored("curves for single classes", "committee-active,committee-random")


def plan_answer(results: Results, corpus: str) -> Section:
    if (plan := results.forecast(corpus)).empty:
        return [Text(NO_WHOLE_TASK, look="info")]
    answer, details, _ = describe_plan(plan)
    return [Text(answer, look="answer"), *map(Text, details), Text(for_a_budget(results))]


def plan_figure(results: Results, corpus: str) -> Section:
    """The curves behind the answer."""
    if (plan := results.forecast(corpus))["f1_now"].isna().all():
        return []
    caption = describe_plan(plan).small_print
    return [Figure("forecast", lambda: plan_curves(results.forecast_curves(corpus), plan), caption)]


def plan_evidence(results: Results, corpus: str) -> Section:
    """The same, and each model's row."""
    if not (figure := plan_figure(results, corpus)):
        return []
    return [*figure, ShownTable(PLAN_TABLES["forecast"](alone(results, corpus)).without("corpus"))]


def plan_in_brief(results: Results, corpus: str) -> Section:
    """For a narrow screen without charts."""
    plan = results.forecast(corpus)
    small_print = [Text(describe_plan(plan).small_print, look="small")] if len(plan) else []
    return [*plan_answer(results, corpus), *small_print]


def class_plans(results: Results, corpus: str, target: float) -> Section:
    table = PLAN_TABLES["plan"](alone(results, corpus).asking(Question(target)))
    if table.frame["problem"].nunique() == 1:
        return [Text(NOT_TO_BE_ADDED), *_one_class(table.frame)]
    by_method = table.frame.groupby("method", sort=False)
    return [
        Text(NOT_TO_BE_ADDED),
        Metrics([_card(str(method), *median_answer(rows)) for method, rows in by_method]),
        Text(
            "Each card gives the labels with which half of the classes reach the target. A dash in "
            "the table means that the class has not reached it with these documents.",
            look="small",
        ),
        ShownTable(replace(table, columns=("problem", "method", "labels", "best_f1"))),
    ]


def class_plan(results: Results, corpus: str, problem: str, target: float) -> Section:
    plans = results.plan(target, corpus)
    plans = plans[plans["problem"] == problem]
    return _one_class(plans) if len(plans) else [_NO_CLASSES]


def median_answer(plans: pd.DataFrame) -> tuple[str, str]:
    """Classes that miss the target count as needing more than any that reaches it."""
    reached = np.sort(plans.loc[plans["reached"], "labels"])
    half, detail = -(-len(plans) // 2), f"{len(reached)} of {len(plans)} classes reach it"
    if len(reached) < half:
        return "Not reached", detail
    return f"{format_value('labels', reached[half - 1])} labels", detail


def _one_class(plans: pd.DataFrame) -> Section:
    cards = [_card(row["method"], *class_answer(row)) for row in plans.to_dict("records")]
    return [Metrics(cards), Text(*plans["note"].drop_duplicates(), look="small")]


def _card(method: str, labels: str, detail: str) -> Metric:
    return Metric(METHODS[method].title, labels.replace("at least", "≥").capitalize(), detail)
