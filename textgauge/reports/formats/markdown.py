"""A table in GitHub's Markdown, lined up so that it also reads as plain text."""

import re
from collections.abc import Sequence

from textgauge.reports.cells import Cell, ShownColumn, full_caption, legend, marked_columns
from textgauge.reports.table import Table

# Last come the characters without which an address does not become a link by itself.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=[wW]{3})\.")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def to_markdown(table: Table) -> bytes:
    shown = marked_columns(table)
    parts = escape(full_caption(table, shown)), pipe_table(shown), " ".join(legend(shown))
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def pipe_table(shown: Sequence[ShownColumn]) -> str:
    columns = []
    for column in shown:
        header = column.entry.symbol or column.entry.title
        texts = {cell: str(cell) if column.numeric else _text(cell) for cell in set(column.cells)}
        width = max(3, len(header), *map(len, texts.values()))
        pad = str.rjust if column.numeric else str.ljust
        rule = "-" * (width - 1) + (":" if column.numeric else "-")
        padded = {cell: pad(text, width) for cell, text in texts.items()}
        columns.append([pad(header, width), rule, *(padded[cell] for cell in column.cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _text(cell: Cell) -> str:
    name = escape(cell.value)
    return str(cell._replace(value=f"**{name}**" if cell.own else name))


def escape(text: str) -> str:
    """Markdown that shows the text as typed, within a line."""
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", text))
