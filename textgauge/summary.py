"""Results in words and small tables, for the terminal."""

from collections.abc import Mapping
from typing import Any

from rich.console import Console

from textgauge.dashboard.report.columns import describe, format_cell
from textgauge.dashboard.report.sentences import describe_corpus
from textgauge.registry.queries import Results
from textgauge.terminal import literal, print_table

Row = Mapping[str, Any]

MAX_ROWS = 20
_COLUMNS = ("labels_needed", "features_needed", "max_f1", "I_pc", "F_pc", "verdict")
_TITLES = {  # so that the table fits 80 columns
    "labels_needed": "Labels\nneeded",
    "features_needed": "Features\nneeded",
    "verdict": "Feature\nfeedback",
}
_MARKS = {
    "*": "not learnable, so left out of the means",
    "?": "provisional: few examples",
    ">=": "a lower bound: the curve was still rising",
}


def print_summary(results: Results, name: str, console: Console) -> None:
    results = results.for_corpus(name)
    headline, *rest = describe_corpus(results, name)
    console.print()
    console.print(literal(f"{name}: {headline}", console, "bold"))
    for sentence in rest:
        console.print(literal(sentence, console))

    problems = results.problems(name)
    scored = problems[problems["scored"]].sort_values(
        ["learnable", "labels_needed"], ascending=False
    )
    columns = [column for column in _COLUMNS if scored[column].notna().any()]
    shown = scored.head(MAX_ROWS).to_dict("records")
    titles = [_TITLES.get(c) or describe(c).symbol or describe(c).title for c in columns]
    rows = [[row["problem"] + _mark(row), *(_cell(row, c) for c in columns)] for row in shown]
    print_table(["Hardest\nproblem first", *titles], rows, console)
    marks = "".join([*map(_mark, shown), *(cell for row in rows for cell in row[1:])])
    notes = [f"{mark} {meaning}" for mark, meaning in _MARKS.items() if mark in marks]
    notes += [f"{c.symbol}: {c.definition}" for c in map(describe, columns) if c.symbol]
    if len(scored) > len(shown):
        notes.append(f"{len(scored) - len(shown):,} more problems are not shown.")
    if skipped := len(problems) - len(scored):
        notes.append(f"Too small to score: {skipped:,} of {len(problems):,} problems.")
    for note in notes:
        console.print(literal(note, console, "dim"))


def _mark(row: Row) -> str:
    marks = "*" * (not row["learnable"]) + "?" * row["provisional"]
    return marks and f" {marks}"


def _cell(row: Row, column: str) -> str:
    return format_cell(row, column).replace("at least ", ">=").replace("no clear effect", "unclear")
