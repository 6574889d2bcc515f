"""The label planner's answer, for the terminal and for scripts."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd
from rich.console import Console

from textgauge.bench.methods import METHODS
from textgauge.registry.queries import Results
from textgauge.registry.queries.frames import json_rows
from textgauge.reports.sentences.plan import (
    NOT_TO_BE_ADDED,
    class_answer,
    describe_plan,
    target_in_words,
)
from textgauge.reports.terminal.printing import print_table, say

_NO_WHOLE_TASK = (
    "There is no plan for the whole task, which has not been scored. To get one, score the corpus "
    "again with --methods task."
)


def print_plan(results: Results, name: str, console: Console) -> None:
    """The answer to the results' question for the whole task, and then for each class."""
    plan, question = results.forecast(name), results.question
    if plan.empty:
        console.print(_NO_WHOLE_TASK)
    else:
        answer, details, small_print = describe_plan(plan)
        say(console, answer, style="bold")
        say(console, *details)
        say(console, small_print, style="dim")
    if not question.budget:
        _print_classes(results.plan(question.f1, name), name, console)


def plan_as_json(results: Results, name: str) -> str:
    """The best model's row, and beside it the answer in words, every model and every class."""
    plan, question = results.forecast(name), results.question
    models = json_rows(plan)
    return json.dumps(
        {
            **(models[0] if models else dict.fromkeys(plan.columns) | {"corpus": name}),
            "answer": describe_plan(plan).answer if models else _NO_WHOLE_TASK,
            "models": models,
            "classes": [] if question.budget else json_rows(results.plan(question.f1, name)),
        },
        indent=2,
    )


def _print_classes(plan: pd.DataFrame, name: str, console: Console) -> None:
    """One row a problem, and one column for each way of choosing labels."""
    if plan.empty:
        return
    methods = [method for method in METHODS if method in plan["method"].array]
    answers = {(row["problem"], row["method"]): row for row in plan.to_dict("records")}
    rows = (
        [problem, *(_answer(answers.get((problem, method))) for method in methods)]
        for problem in plan["problem"].unique()
    )
    target = target_in_words(plan["target"].iloc[0])
    heading = f"{name}, class by class: labels for an F1 of {target}"
    console.print()
    say(console, f"{heading}, with 95% intervals", style="bold")
    console.print(NOT_TO_BE_ADDED)
    print_table(["Problem", *(METHODS[method].title for method in methods)], rows, console)
    for note, problems in plan[plan["labels"].notna()].groupby("note")["problem"].unique().items():
        if note:
            some = "All" if len(problems) == plan["problem"].nunique() else ", ".join(problems)
            say(console, f"{some}: {note}", style="dim")


def _answer(row: Mapping[str, Any] | None) -> str:
    if row is None:  # scoring was interrupted before this method reached the problem
        return "not scored yet"
    labels, detail = class_answer(row)
    return f"{labels} ({detail})" if detail else labels
