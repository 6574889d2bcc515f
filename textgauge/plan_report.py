"""The label planner's answer, for the terminal."""

from collections.abc import Mapping
from typing import Any

from rich.console import Console

from textgauge.bench.methods import METHODS
from textgauge.dashboard.report.columns import format_cell, format_interval, is_missing
from textgauge.registry.queries import Results
from textgauge.terminal import literal, print_table


def print_plan(results: Results, name: str, target: float, console: Console) -> None:
    """One row a problem, and one column for each way of choosing labels."""
    plan = results.plan(target, name)
    methods = [method for method in METHODS if method in plan["method"].array]
    if not methods:
        console.print("There is no learning curve to plan from. Score with the default methods.")
        return
    answers = {(row["problem"], row["method"]): row for row in plan.to_dict("records")}
    rows = (
        [problem, *(_answer(answers.get((problem, method))) for method in methods)]
        for problem in plan["problem"].unique()
    )
    heading = f"{name}: labels to reach an F1 of {target:g}, with 95% intervals"
    console.print(literal(heading, console, "bold"))
    print_table(["Problem", *(METHODS[method].title for method in methods)], rows, console)
    for note, problems in plan[plan["labels"].notna()].groupby("note")["problem"].unique().items():
        if note:
            some = "All" if len(problems) == plan["problem"].nunique() else ", ".join(problems)
            console.print(literal(f"{some}: {note}", console, "dim"))


def _answer(row: Mapping[str, Any] | None) -> str:
    if row is None:  # scoring was interrupted before this method reached the problem
        return "not scored yet"
    if is_missing(row["labels"]):
        return f"out of reach (best {format_cell(row, 'best_f1')})"
    interval = format_interval(row, "labels")
    return format_cell(row, "labels") + (f" ({interval})" if interval else "")
