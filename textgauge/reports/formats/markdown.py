"""A table in GitHub's Markdown, lined up so that it also reads as plain text."""

import re

from textgauge.reports.cells import Cell, full_caption, legend, marked_columns
from textgauge.reports.table import Table

_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def to_markdown(table: Table) -> bytes:
    shown = marked_columns(table)
    columns = []
    for column in shown:
        header = column.entry.symbol or column.entry.title
        texts = {cell: str(cell) if column.numeric else _text(cell) for cell in set(column.cells)}
        width = max(3, len(header), *map(len, texts.values()))
        pad = str.rjust if column.numeric else str.ljust
        rule = "-" * (width - 1) + (":" if column.numeric else "-")
        padded = {cell: pad(text, width) for cell, text in texts.items()}
        columns.append([pad(header, width), rule, *(padded[cell] for cell in column.cells)])
    rows = "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
    parts = _escape(full_caption(table, shown)), rows, " ".join(legend(shown))
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def _text(cell: Cell) -> str:
    name = _escape(cell.value)
    return str(cell._replace(value=f"**{name}**" if cell.own else name))


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", text))
