"""Any source as a plain table, with the cells as text: for formats that have no editor."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from textgauge.bench.applying.editors.editor import Editor, UnfitError, Value, as_written
from textgauge.bench.applying.source import Source
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables.table import RawCell

_NUMBER = re.compile(r"(-?\d+)(?:\.0+)?")


class PlainTable(Editor):
    converts = True

    def __init__(self, source: Source, delimiter: str | None) -> None:
        """Without a `delimiter`, the result is a frame."""
        table, roles = source.tables.main, source.tables.roles
        if any(len(votes) > 1 for rows in table.ballots.values() for votes in rows.values()):
            raise UnfitError("a plain table would lose its annotators' votes")
        self._delimiter, self._length = delimiter, len(table)
        self._columns: dict[str, list[Value]] = {k: list(v) for k, v in table.columns.items()}
        self._dropped: set[int] = set(table.set_aside)  # such as a total, or the header again
        self._labels, self._numbered = roles.labels, source.numbered_classes
        self._titles: dict[str, str] = {}
        for title, columns in (("text", roles.text), ("label", roles.labels)):
            is_nameless = not table.named or columns in (("file",), ("folder",))
            if len(columns) == 1 and is_nameless and title not in table.columns:
                self._titles[columns[0]] = title
        if not table.unit and not roles.id:  # each document was a file
            self._columns = {"id": list(table.files), **self._columns}

    def add_column(self, column: str, like: str | None = None) -> None:
        self._columns[column] = [""] * self._length

    def set(self, row: int, column: str, value: Value) -> None:
        self._columns[column][row] = value

    def append(self, cells: Mapping[str, RawCell], record: Any = None) -> int:
        for name, column in self._columns.items():
            column.append(cells.get(name, ""))
        self._length += 1
        return self._length - 1

    def drop(self, row: int) -> None:
        self._dropped.add(row)

    def content(self) -> Any:
        for column in self._labels if self._numbered else ():
            self._columns[column] = list(map(self._by_name, self._columns[column]))
        titles = list(map(self.title, self._columns))
        every = enumerate(zip(*self._columns.values(), strict=True))
        rows = (cells for row, cells in every if row not in self._dropped)
        if self._delimiter is None:
            values = [[_in_a_frame(cell) for cell in cells] for cells in rows]
            return pd.DataFrame(values, columns=titles)
        output = io.StringIO()
        writer = csv.writer(output, delimiter=self._delimiter)
        writer.writerow(titles)
        writer.writerows(map(as_written, cells) for cells in rows)
        text = output.getvalue()
        return text.encode("ascii" if text.isascii() else "utf-8-sig")  # as Excel needs it

    def title(self, column: str) -> str:
        return self._titles.get(column, column)

    def options(self, given: ReadOptions) -> ReadOptions:
        options = replace(given, encoding=None, delimiter=None, header=None, sheet=None)
        options = replace(options, label_names=None)
        if self._titles and given.label_column != NO_COLUMN:
            return replace(options, text_columns=(), label_column=None)
        return options

    def _by_name(self, cell: Value) -> Value:
        """The table then needs no file of names beside it."""
        if isinstance(cell, tuple):
            return tuple(self._numbered.get(number, number) for number in cell)
        return _NUMBER.sub(lambda found: self._numbered.get(found[1], found[0]), str(cell))


def _in_a_frame(cell: Value) -> Any:
    return list(cell) if isinstance(cell, tuple) else None if cell == "" else cell
