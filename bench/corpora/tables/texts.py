"""The text columns of a table to one text for each row."""

import re
from collections.abc import Sequence
from dataclasses import replace

from textgauge.bench.corpora.corpus import PAIR_BREAK
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.label_cells import list_items, unquoted
from textgauge.bench.corpora.tables.roles import Roles
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text, spread
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.wording import quoted

_PRINTED = re.compile(r"""\[(['"].*['"])?\]|b(['"]).*\2""", re.S)
_ROOM_BEFORE_TITLE = 20  # for "# ", "<h1>" or "Subject: "


def read_texts(table: RawTable, roles: Roles) -> tuple[list[str], Roles]:
    """The texts, and the roles without a title that the text has already."""
    for column in roles.text:
        table.columns[column] = _unprinted(table.columns[column])
        for label in roles.labels[:1]:
            _refuse_labels_by_item(table, column, label)
    pieces = {column: list(map(as_text, table.columns[column])) for column in roles.text}
    if len(pieces) > 1 and names.is_named(title := roles.text[0], names.TITLE_NAMES):
        pieces[title] = _new_titles(pieces[title], pieces[roles.text[1]])
        if not any(pieces[title]):
            del pieces[title]
    if roles.other_prose:
        table.notes.append(
            Message(
                f"Not read as part of the text: {quoted(roles.other_prose)}. If the label depends "
                "on it, name each column of the text with ",
                Option("text_column"),
                ".",
            )
        )
    columns = list(pieces.values())
    if roles.is_pair:
        halves = zip(_joined(columns[:-1]), columns[-1], strict=True)
        texts = [PAIR_BREAK.join(map(str.strip, pair)) for pair in halves]
        texts = ["" if text == PAIR_BREAK else text for text in texts]
        table.notes.append(
            Message(
                f"{roles.text[-2]!r} and {roles.text[-1]!r} are read as a pair, with the words of "
                "each kept apart. These models see pairs only coarsely: they do not compare the "
                "halves, so the task may be easier for a model that does. To read one, use ",
                Option("text_column"),
                ".",
            )
        )
    else:
        texts = _joined(columns)
    return texts, replace(roles, text=tuple(pieces))


def _joined(columns: Sequence[list[str]]) -> list[str]:
    if len(columns) == 1:
        return columns[0]
    return ["\n".join(filter(None, map(str.strip, row))) for row in zip(*columns, strict=True)]


def _new_titles(titles: list[str], bodies: Sequence[str]) -> list[str]:
    """Where most texts begin with their title, only the titles of the others."""

    def is_in_body(row: int) -> bool:
        title = titles[row].strip()
        return title in bodies[row][: len(title) + _ROOM_BEFORE_TITLE]

    sample = [row for row in spread(range(len(titles))) if titles[row]]
    if 2 * sum(map(is_in_body, sample)) <= len(sample):
        return titles
    return ["" if is_in_body(row) else title for row, title in enumerate(titles)]


def _unprinted(cells: list[RawCell]) -> list[RawCell]:
    """pandas saves a column of lists or of bytes as Python prints them, escapes and all."""
    if not all(isinstance(c, str) and (not c or _PRINTED.fullmatch(c)) for c in cells):
        return cells
    return [
        list_items(text) if text.startswith("[") else text and unquoted(text)
        for text in map(as_text, cells)
    ]


def _refuse_labels_by_item(table: RawTable, text: str, label: str) -> None:
    """A list of sentences or tokens is one document, unless each item has its own label."""
    lengths = set()
    for items, cell in zip(table.columns[text], table.columns[label], strict=True):
        if items and cell:
            is_list = isinstance(cell, tuple) or cell.startswith("[")
            labels = list_items(cell) if is_list and isinstance(cell, str) else cell
            if isinstance(items, str) or not is_list or len(items) != len(labels):
                return
            lengths.add(len(items))
    if max(lengths, default=0) > 1:
        raise TextgaugeError(
            f"{table.name} has a label in {label!r} for each item of the lists in {text!r}. "
            "Labels belong to whole documents: put each text in a row of its own, with its label."
        )
