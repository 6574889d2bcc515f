"""Sections on a terminal. Figures are left out, and their charts are never made."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import assert_never

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text as RichText

from textgauge.reports.blocks import (
    Block,
    Fact,
    Facts,
    Figure,
    Folded,
    Heading,
    Metrics,
    Section,
    ShownTable,
    SideBySide,
    Strong,
    Text,
    TextTable,
)
from textgauge.reports.cells import (
    AT_LEAST,
    MISSING,
    ShownColumn,
    definitions,
    legend,
    marked_columns,
    rows_left_out,
)
from textgauge.reports.terminal.printing import literal, say

STYLES = {"answer": "bold", "small": "dim", "good": "green", "warning": "yellow", "bad": "red"}
_IN_ASCII = str.maketrans({AT_LEAST: ">=", MISSING: "-"})  # so that any console shows them


def print_section(section: Section, console: Console) -> None:
    """A blank line sets off each heading and each answer from what came before."""
    for position, block in enumerate(section):
        is_answer = isinstance(block, Text) and block.look == "answer"
        if position > 0 and (is_answer or isinstance(block, Heading)):
            console.print()
        _print_block(block, console)


def _print_block(block: Block, console: Console) -> None:
    match block:
        case Heading(words):
            say(console, words, style="bold")
        case Text():
            _print_text(block, console)
        case Metrics(metrics):
            _print_facts([Fact(m.title, f"{m.value}  {m.detail}") for m in metrics], console)
        case Facts(facts):
            _print_facts(facts, console)
        case ShownTable():
            _print_table(block, console)
        case TextTable(headings, rows):
            _print_rows(headings, ([*map(str, row)] for row in rows), console, flush_left=[0])
        case SideBySide(sections):
            print_section([inner for section in sections for inner in section], console)
        case Folded(title, section):
            print_section([Heading(title), *section], console)
        case Figure():
            pass
        case _:
            assert_never(block)


def _print_text(text: Text, console: Console) -> None:
    style = STYLES.get(text.look, "")
    if text.look in ("list", "code"):
        for line in text.parts:
            console.print(literal(str(line), console), soft_wrap=text.look == "code")
    elif text.parts:
        spans = [literal(str(s), console, "bold" * isinstance(s, Strong)) for s in text.spans()]
        console.print(RichText.assemble(*spans, style=style))


def _print_facts(facts: Sequence[Fact], console: Console) -> None:
    """A blank line parts the plain facts from those that follow them with a tone."""
    grid = RichTable.grid(padding=(0, 2))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(overflow="fold")
    for before, fact in pairwise([*facts[:1], *facts]):
        if before.tone == "plain" and fact.tone != "plain":
            grid.add_row()
        title = literal(fact.title, console, STYLES.get(fact.tone, ""))
        grid.add_row(title, literal(str(fact.words), console))
        for example in fact.examples:
            grid.add_row("", literal(f"- {example}", console, "dim"))
    console.print(grid)


def _print_table(shown: ShownTable, console: Console) -> None:
    table = shown.table
    first_rows = table.head(shown.first)
    columns = marked_columns(first_rows)
    headings = [shown.headings.get(c.name, c.entry.symbol or c.entry.title) for c in columns]
    if shown.captioned:
        say(console, table.caption, style="dim")
    flush_left = [position for position, column in enumerate(columns) if not column.numeric]
    _print_rows(headings, zip(*map(_cells, columns), strict=True), console, flush_left)
    symbols = [column for column in columns if column.entry.symbol in set(headings) - {""}]
    notes = [*rows_left_out(table, len(first_rows.frame)), *legend(columns), *definitions(symbols)]
    say(console, *(note.translate(_IN_ASCII) for note in notes), style="dim")


def _cells(column: ShownColumn) -> list[str]:
    return [str(cell).translate(_IN_ASCII if column.numeric else {}) for cell in column.cells]


def _print_rows(
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    console: Console,
    flush_left: Collection[int],
) -> None:
    table = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for position, heading in enumerate(headings):
        lines = RichText("\n").join(literal(line, console) for line in heading.split("\n"))
        table.add_column(
            lines, justify="left" if position in flush_left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(literal(cell, console) for cell in row))
    console.print(table)
