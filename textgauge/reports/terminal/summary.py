"""A corpus's results in words and small tables, for the terminal."""

from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd
from rich.console import Console

from textgauge.bench.wording import counted
from textgauge.registry.queries import Results
from textgauge.reports.columns import (
    describe,
    format_cell,
    format_column,
    format_value,
    is_missing,
)
from textgauge.reports.marks import MARKS, in_words, row_marks
from textgauge.reports.sentences import describe_classes, describe_task
from textgauge.reports.sentences.check import describe_check, describe_overlap
from textgauge.reports.tables.whole_task import of_the_model
from textgauge.reports.terminal.printing import print_table, say

MAX_ROWS = 10
_PER_CLASS = {  # headings that fit 80 columns
    "labels_needed": "Labels\nneeded",
    "features_needed": "Features\nneeded",
    "max_f1": "Best\nF1",
    "I_pc": "I_pc",
    "F_pc": "F_pc",
    "verdict": "Feature\nfeedback",
}


def print_summary(
    results: Results, name: str, console: Console, said: Collection[str] = ()
) -> None:
    """The whole task first, without the sentences that were `said` while it was being scored.

    Per-class frames are read only if the corpus has such results.
    """
    whole, each = describe_task(results, name), describe_classes(results, name)
    has_task = len(results.task(name)) > 0
    if said:
        say(console, *(sentence for sentence in whole if sentence not in said))
    elif has_task:
        print_sentences(name, whole, console)
    if has_task:
        _print_classes(of_the_model(results.task_classes(name), results), console)
    if check := results.check(name):
        found = [*describe_check(check.summary), *describe_overlap(check.overlaps)]
        print_sentences(f"{name}, label check", found, console)
    if each:
        print_sentences(f"{name}, per class", each, console)
        _print_problems(results.for_corpus(name).problems(name), console)
    if not has_task:
        print_sentences(name, whole, console)


def print_sentences(subject: str, sentences: list[str], console: Console) -> None:
    headline, *rest = sentences
    console.print()
    say(console, f"{subject}: {headline}", style="bold")
    say(console, *rest)


def _print_classes(classes: pd.DataFrame, console: Console) -> None:
    judged = classes.dropna(subset="f1").sort_values("f1", kind="stable")
    rows = (
        [
            " / ".join(row[part] for part in ("group", "label") if not is_missing(row[part])),
            format_cell(row, "documents"),
            format_value("f1", row["f1"], digits=2),
            "" if is_missing(row["taken_for"]) else f"{row['taken_for']} ({row['share']:.0%})",
        ]
        for row in judged.head(MAX_ROWS).to_dict("records")
    )
    titles = ["Hardest class first", "Documents", "F1", "Most often taken for"]
    print_table(titles, rows, console, texts=(0, 3))
    _print_more(len(judged), "class is", "classes are", console)


def _print_problems(problems: pd.DataFrame, console: Console) -> None:
    scored = problems[problems["scored"]]
    shown = scored.sort_values(["learnable", "labels_needed"], ascending=False).head(MAX_ROWS)
    if shown.empty:
        return
    columns = [column for column in _PER_CLASS if scored[column].notna().any()]
    marks = row_marks(shown, columns)
    names = [
        f"{name} ({in_words(own)})" if own else name
        for name, own in zip(format_column(shown, "problem"), marks, strict=True)
    ]
    cells = [[_cell(row, column) for column in columns] for row in shown.to_dict("records")]
    rows = ([name, *row] for name, row in zip(names, cells, strict=True))
    titles = ["Each class by itself,\nmost labels first", *(_PER_CLASS[c] for c in columns)]
    print_table(titles, rows, console)
    _print_more(len(scored), "problem is", "problems are", console)
    notes = []
    if any(cell.startswith(">=") for row in cells for cell in row):
        notes.append(">= marks a lower bound: the curve was still rising.")
    notes += [
        f"{m.words.capitalize()}: {m.reason}." for m in MARKS if any(m in own for own in marks)
    ]
    notes += [f"{c}: {describe(c).definition}" for c in ("I_pc", "F_pc") if c in columns]
    say(console, *notes, style="dim")


def _cell(row: Mapping[str, Any], column: str) -> str:
    words = format_cell(row, column).replace("not defined", "-")
    return words.replace("at least ", ">=").replace("no clear effect", "unclear")


def _print_more(count: int, one: str, many: str, console: Console) -> None:
    if count > MAX_ROWS:
        more = counted(count - MAX_ROWS, f"more {one}", f"more {many}")
        say(console, f"{more} not shown.", style="dim")
