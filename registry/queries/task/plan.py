"""The whole task's plan: the labels that a target takes, or the F1 that a budget buys."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from textgauge.bench.statistics.crossing import ROUNDING
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook
from textgauge.bench.task.forecast.saving import active_saving
from textgauge.bench.wording import first_few
from textgauge.registry.queries.frames import Row, cells_of, typed_frame, with_ends
from textgauge.registry.queries.task.question import Question
from textgauge.registry.queries.task.runs import ScoredTask

REACHED, WITHIN_REACH, UNLIKELY = "reached", "within reach", "unlikely"
MEASURED, FORECAST, TOO_FAR = "measured", "forecast", "too far"  # the outcomes of a budget
TOO_SMALL = "pilot too small"
_WEAKEST = 5

COLUMNS = {
    **dict.fromkeys(["corpus", "model"], "str"),
    "best": "bool",
    "target_f1": "float64",
    "budget": "Int64",
    "outcome": "str",
    **dict.fromkeys(["labelled", *with_ends("total_labels", "more_labels")], "Int64"),
    **dict.fromkeys(with_ends("cost"), "float64"),
    "forecast": "bool",
    "expected_at": "int64",
    **dict.fromkeys([*with_ends("expected_f1"), "last_rise", "f1_all", "chance"], "float64"),
    "labels_all": "int64",
    **dict.fromkeys(with_ends("active_worth"), "float64"),
    **dict.fromkeys(["active_from", "active_to", "groups"], "Int64"),
    "weakest_classes": "str",
    "classes_left_out": "int64",
}
OUTLOOK_COLUMNS = {
    **dict.fromkeys(["corpus", "model"], "str"),
    "labels": "int64",
    **dict.fromkeys(with_ends("macro_f1"), "float64"),
    "forecast": "bool",
}


def task_plan(tasks: Sequence[ScoredTask], question: Question) -> pd.DataFrame:
    """A row for each corpus and model. The best model of a corpus comes first."""
    frame = typed_frame([_row(task, question) for task in tasks], COLUMNS)
    order = ["corpus", "total_labels", "expected_f1"]
    frame = frame.sort_values(order, ascending=[True, True, False], kind="stable")
    return frame.assign(best=~frame["corpus"].duplicated()).reset_index(drop=True)


def task_outlooks(tasks: Sequence[ScoredTask]) -> pd.DataFrame:
    """Each model's curve over random labels: measured, and forecast at each doubling."""
    rows = [
        {"corpus": task.corpus, "model": task.model, "labels": labels}
        | cells_of("macro_f1", Estimate(*f1))
        | {"forecast": labels > task.outlook.pool}
        for task in tasks
        for labels, *f1 in zip(task.outlook.labels, *task.outlook.f1, strict=True)
        if labels <= task.outlook.pool
        or math.log2(labels) % 1 == 0
        or labels == task.outlook.labels[-1]
    ]
    return typed_frame(rows, OUTLOOK_COLUMNS)


def _row(task: ScoredTask, question: Question) -> Row:
    outlook, groups = task.outlook, len(task.random)
    labelled = round(task.documents / groups)
    if question.budget:
        outcome, total, at = _for_budget(outlook, question.budget)
    else:
        outcome, total, at = _for_target(outlook, question.f1, task.chance, labelled)
    more = total.map(lambda labels: np.maximum(labels - labelled, 0))
    price = np.nan if question.price is None else question.price * groups
    row = {
        "corpus": task.corpus,
        "model": task.model,
        "best": False,
        "target_f1": None if question.budget else question.f1,
        "budget": question.budget,
        "outcome": outcome,
        "labelled": labelled,
        **cells_of("total_labels", total),
        **cells_of("more_labels", more),
        **cells_of("cost", more.map(lambda labels: np.round(labels * price, 2))),
        "forecast": at > outlook.pool,
        "expected_at": round(at),
        **cells_of("expected_f1", outlook.f1_at(at)),
        "last_rise": float(outlook.f1_at(at).value - outlook.f1_at(at / 2).value),
        "labels_all": outlook.pool,
        "f1_all": float(outlook.f1_at(outlook.pool).value),
        "chance": task.chance,
        "groups": groups,
        "weakest_classes": None if question.budget else _weakest_classes(task, question.f1),
        "classes_left_out": task.classes_left_out,
    }
    if saving := active_saving(task.random, task.active, outlook):
        row |= cells_of("active_worth", saving.factor)
        row["active_from"], row["active_to"] = saving.labels
    return row


def _for_target(
    outlook: Outlook, target: float, chance: float, labelled: int
) -> tuple[str, Estimate, float]:
    """The outcome, the labels in all, and the labels at which to give the F1."""
    if target <= chance + ROUNDING:  # guessing needs no labels
        return REACHED, Estimate(*np.zeros(3)), outlook.pool
    needed = outlook.labels_for(target)
    total = Estimate(*np.array([_rounded(float(labels), labelled) for labels in needed]))
    if needed.value <= outlook.pool:
        return REACHED, total, min(float(total.value), outlook.pool)
    if not outlook.has_forecast:
        return TOO_SMALL, Estimate(*np.full(3, np.nan)), outlook.pool
    if np.isnan(needed.value):
        return UNLIKELY, total, outlook.labels[-1]
    return WITHIN_REACH, total, float(total.value)


def _for_budget(outlook: Outlook, budget: int) -> tuple[str, Estimate, float]:
    total, at = Estimate(*np.full(3, budget)), float(np.clip(budget, *outlook.labels[[0, -1]]))
    if budget <= outlook.pool:
        return MEASURED, total, at
    if not outlook.has_forecast:
        return TOO_SMALL, total, at
    return FORECAST if budget == at else TOO_FAR, total, at


def _rounded(labels: float, labelled: int) -> float:
    """Up to two digits of what is still to buy or, if nothing is, of the labels themselves."""
    if np.isnan(labels):
        return labels
    start = labelled if labels > labelled else 0
    step = 10 ** max(math.floor(math.log10(labels - start)) - 1, 1 if start else 0)
    up = start + math.ceil((labels - start) / step - ROUNDING) * step
    return up if start else min(up, labelled)


def _weakest_classes(task: ScoredTask, target: float) -> str | None:
    """Of the classes that are under the target with all labels, the lowest, with their F1."""
    found = [
        (f1, f"{run.key.group}: {name}" if run.key.group else name)
        for run in task.random
        for name, f1 in zip(run.classes, scores.class_f1(run).value[-1].tolist(), strict=True)
        if f1 < target
    ]
    return first_few([f"{name} ({f1:.2f})" for f1, name in sorted(found)], _WEAKEST) or None
