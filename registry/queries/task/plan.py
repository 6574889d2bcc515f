"""The whole task's plan: the labels that a target takes, or the F1 that a budget buys."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from textgauge.bench.statistics.crossing import ROUNDING
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.model import shipped_forecaster
from textgauge.bench.task.forecast.outlook import (
    MIN_DOCUMENTS,
    UNLIKELY_BELOW,
    Outlook,
    outlook,
    outlook_from_today,
)
from textgauge.bench.task.forecast.pilot import Pilot
from textgauge.bench.task.labelling.today import TEST_PART
from textgauge.bench.task.results import ACTIVE, RANDOM
from textgauge.bench.wording import first_few
from textgauge.registry.queries.frames import Row, cells_of, typed_frame, with_ends
from textgauge.registry.queries.task.question import Question
from textgauge.registry.queries.task.runs import ScoredTask

REACHED, PERHAPS_REACHED = "reached", "perhaps reached"
WITHIN_REACH, POSSIBLE, UNLIKELY = "within reach", "possible", "unlikely"
MEASURED, FORECAST, TOO_FAR = "measured", "forecast", "too far"  # the outcomes of a budget
TOO_SMALL, NEEDS_POOL = "pilot too small", "needs the pool"
CROSS_VALIDATION = "cross-validation"  # the basis of today's F1 where there is no other
_WEAKEST = 5

COLUMNS = {
    **dict.fromkeys(["corpus", "model"], "str"),
    "best": "bool",
    "target_f1": "float64",
    "budget": "Int64",
    **dict.fromkeys(["selection", "outcome"], "str"),
    **dict.fromkeys(["chance_of_target", *with_ends("f1_now")], "float64"),
    "f1_now_from": "str",
    **dict.fromkeys(["labelled", *with_ends("total_labels", "more_labels")], "Int64"),
    **dict.fromkeys(with_ends("cost"), "float64"),
    "forecast": "bool",
    **dict.fromkeys(["expected_at", "forecast_to"], "Int64"),
    **dict.fromkeys([*with_ends("expected_f1"), "last_rise", "f1_all", "chance"], "float64"),
    "labels_all": "Int64",
    **dict.fromkeys(with_ends("active_worth"), "float64"),
    **dict.fromkeys(["active_from", "active_to", "more_labels_if_active", "groups"], "Int64"),
    **dict.fromkeys(["chosen", "foreign_pool"], "bool"),
    "unlabelled": "int64",
    "weakest_classes": "str",
    "classes_left_out": "int64",
}
OUTLOOK_COLUMNS = {
    **dict.fromkeys(["corpus", "model"], "str"),
    "labels": "int64",
    **dict.fromkeys(with_ends("macro_f1"), "float64"),
    "forecast": "bool",
}
_NO_LABELS = Estimate(*np.full(3, np.nan))


def task_plan(tasks: Sequence[ScoredTask], question: Question) -> pd.DataFrame:
    """A row for each corpus and model. The best model of a corpus comes first."""
    frame = typed_frame([_row(task, question) for task in tasks], COLUMNS)
    frame = frame.assign(goes_on=frame["outcome"] != REACHED)
    order = ["corpus", "goes_on", "total_labels", "expected_f1"]
    frame = frame.sort_values(order, ascending=[True, True, True, False], kind="stable")
    return frame.assign(best=~frame["corpus"].duplicated()).reset_index(drop=True)[[*COLUMNS]]


def task_outlooks(tasks: Sequence[ScoredTask], question: Question) -> pd.DataFrame:
    """Each model's curve: measured, and forecast at each doubling."""
    rows = [
        {"corpus": task.corpus, "model": task.model, "labels": labels}
        | cells_of("macro_f1", Estimate(*f1))
        | {"forecast": labels > curve.pool}
        for task in tasks
        if (curve := _outlook(task, _selection(task, question)))
        for labels, *f1 in zip(curve.labels, *curve.f1, strict=True)
        if labels <= curve.pool or math.log2(labels) % 1 == 0 or labels == curve.labels[-1]
    ]
    return typed_frame(rows, OUTLOOK_COLUMNS)


def _selection(task: ScoredTask, question: Question) -> str:
    return question.selection or (ACTIVE if task.labelling.chosen else RANDOM)


def _outlook(task: ScoredTask, selection: str) -> Outlook | None:
    """None if the labels were chosen, and there is nothing else to judge the classifier on."""
    if task.today:
        runs = task.random if task.curves_are_random else ()
        return outlook_from_today(task.today, runs, selection)
    return None if task.labelling.chosen else outlook(task.random, selection)


def _row(task: ScoredTask, question: Question) -> Row:
    selection, groups = _selection(task, question), len(task.random)
    has_target = question.target is not None or not question.budget
    row = {
        "corpus": task.corpus,
        "model": task.model,
        "best": False,
        "target_f1": question.f1 if has_target else None,
        "budget": question.budget,
        "selection": selection,
        "labelled": (labelled := _labelled(task)),
        "forecast": False,
        "chance": task.chance,
        "groups": groups,
        "chosen": task.labelling.chosen,
        "foreign_pool": task.labelling.foreign_pool,
        "unlabelled": task.labelling.pool_size,
        "classes_left_out": task.today[0].left_out if task.today else task.classes_left_out,
    }
    if (curve := _outlook(task, selection)) is None:
        return row | {"outcome": TOO_SMALL if labelled < MIN_DOCUMENTS else NEEDS_POOL}
    if question.budget:
        outcome, total, at = _for_budget(curve, question.budget)
    else:
        outcome, total, at = _for_target(curve, question.f1, task.chance, labelled)
    more = total.map(lambda labels: np.maximum(labels - labelled, 0))
    price = np.nan if question.price is None else question.price * groups
    row |= {
        "outcome": outcome,
        **cells_of("f1_now", curve.now),
        "f1_now_from": task.today[0].basis if task.today else CROSS_VALIDATION,
        **cells_of("total_labels", total),
        **cells_of("more_labels", more),
        **cells_of("cost", more.map(lambda labels: np.round(labels * price, 2))),
        "forecast": at > curve.pool,
        "expected_at": round(at),
        **cells_of("expected_f1", curve.f1_at(at)),
        "last_rise": float(curve.f1_at(at).value - curve.f1_at(at / 2).value),
        "labels_all": curve.pool,
        "f1_all": float(curve.now.value),
        "weakest_classes": _weakest_classes(task, question.f1) if has_target else None,
    }
    if not curve.has_forecast:
        return row
    if has_target:
        chance = curve.chance_of(question.f1, at if question.budget else curve.labels[-1])
        row["chance_of_target"] = 1.0 if total.value == 0 else round(chance, 2)
    if selection == RANDOM and not question.budget:
        actively = _outlook(task, ACTIVE) or curve
        needed = _for_target(actively, question.f1, task.chance, labelled)[1].value
        row["more_labels_if_active"] = np.maximum(needed - labelled, 0)
    ends = {"active_from": labelled, "active_to": curve.labels[-1], "forecast_to": curve.labels[-1]}
    return row | ends | cells_of("active_worth", _worth(task))


def _labelled(task: ScoredTask) -> int:
    """In each group. A test part that today's F1 rests on is not there to be trained on."""
    if task.today and task.today[0].basis == TEST_PART:
        return round(float(np.mean([today.labels for today in task.today])))
    return round(task.documents / len(task.random))


def _worth(task: ScoredTask) -> Estimate:
    pilots = map(Pilot.of_today, task.today) if task.today else map(Pilot.of, task.random)
    return Estimate(*np.mean(list(map(shipped_forecaster().worth.of, pilots)), axis=0))


def _for_target(
    curve: Outlook, target: float, guessing: float, labelled: int
) -> tuple[str, Estimate, float]:
    """The outcome, the labels in all, and the labels at which to give the F1."""
    if not curve.has_forecast:
        return TOO_SMALL, _NO_LABELS, curve.pool
    if target <= guessing + ROUNDING:  # which needs no labels
        return REACHED, Estimate(*np.zeros(3)), curve.pool
    needed = curve.labels_for(target)
    total = Estimate(*np.array([_rounded(float(labels), labelled) for labels in needed]))
    if curve.has_reached(target):
        return REACHED, total, min(float(total.value), curve.pool)
    if needed.value <= labelled:
        at_hand = Estimate(*np.array([labelled, total.low, np.maximum(total.high, labelled)]))
        return PERHAPS_REACHED, at_hand, curve.pool
    if np.isnan(needed.value):
        is_unlikely = curve.chance_of(target, curve.labels[-1]) < UNLIKELY_BELOW
        return UNLIKELY if is_unlikely else POSSIBLE, total, curve.labels[-1]
    return WITHIN_REACH, total, min(float(total.value), curve.labels[-1])


def _for_budget(curve: Outlook, budget: int) -> tuple[str, Estimate, float]:
    total, at = Estimate(*np.full(3, budget)), float(np.clip(budget, *curve.labels[[0, -1]]))
    if budget <= curve.pool:
        return MEASURED, total, at
    if not curve.has_forecast:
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
    by_group = [today.class_f1 for today in task.today] or [
        dict(zip(run.classes, scores.class_f1(run).value[-1].tolist(), strict=True))
        for run in task.random
    ]
    found = [
        (f1, f"{run.key.group}: {name}" if run.key.group else name)
        for run, class_f1 in zip(task.random, by_group, strict=True)
        for name, f1 in class_f1.items()
        if f1 < target
    ]
    return first_few([f"{name} ({f1:.2f})" for f1, name in sorted(found)], _WEAKEST) or None
