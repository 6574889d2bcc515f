"""CSV and TSV. A row without changes keeps its very characters."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from textgauge.bench.applying.editors.editor import (
    Editor,
    UnfitError,
    Value,
    as_written,
    positions,
)
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers.dialects import DELIMITERS, best_parse
from textgauge.bench.corpora.tables.table import RawCell, RawTable


class DelimitedEditor(Editor):
    def __init__(self, file: File, table: RawTable, options: ReadOptions) -> None:
        marks = DELIMITERS + (options.delimiter or "")
        delimiter = next((mark for mark in marks if f"by {mark!r}" in table.format), None)
        parse = best_parse(file, delimiter, 0.99) if delimiter else None
        self._dialect = {"delimiter": delimiter or ",", **(parse.quoting if parse else {})}
        self._was_ascii = file.data.isascii() and b"\0" not in file.data
        self.encoding = self._first_encoding = "utf-8" if self._was_ascii else file.encoding
        text = file.data.decode(file.encoding)
        self._mark = "\ufeff" * text.startswith("\ufeff")
        records = list(self._records(text.removeprefix("\ufeff")))
        self._written = [written for written, _ in records]
        self._cells = [cells for _, cells in records]
        self._line_end = _split_end(self._written[0])[1] or "\n"
        hints = self._written[0].lstrip('"').lower().startswith("sep=")  # Excel hides that line
        self._index = [number - 1 + hints for number in table.numbers]
        above = (k for k in reversed(range(self._index[0])) if "".join(self._cells[k]).strip())
        self._header = next(above, None) if table.named else None
        widest = max(len(self._cells[k]) for k in self._index)
        self._columns = positions(
            [""] * widest if self._header is None else self._cells[self._header]
        )
        self._changed: set[int] = set()
        self._dropped: set[int] = set()
        if widest > len(self._columns) or not self._columns.keys() >= table.columns.keys():
            raise UnfitError("some of its rows have more cells than it has columns")

    def add_column(self, column: str, like: str | None = None) -> None:
        if self._header is None:
            raise UnfitError("it has no header, in which to name a new column")
        self._columns[column] = len(self._columns)
        self._put(self._header, column, column)

    def set(self, row: int, column: str, value: Value) -> None:
        self._put(self._index[row], column, as_written(value))

    def append(self, cells: Mapping[str, RawCell], record: Any = None) -> int:
        self._index.append(len(self._cells))
        self._cells.append([])
        self._written.append("")
        for column, cell in cells.items():
            self.set(len(self._index) - 1, column, cell)
        return len(self._index) - 1

    def drop(self, row: int) -> None:
        self._dropped.add(self._index[row])

    def content(self) -> bytes:
        rows = {*self._index, self._header}
        lines = (
            self._line(k) if k in rows else "".join(self._ended(k))
            for k in range(len(self._cells))
            if k not in self._dropped
        )
        text = self._mark + "".join(lines)
        if self._was_ascii and not text.isascii():
            self.encoding = "utf-8-sig"  # so that Excel shows the accents
        try:
            return text.encode(self.encoding or "utf-8")
        except UnicodeError:
            self.encoding = "utf-8-sig"
            return text.encode(self.encoding)

    def options(self, given: ReadOptions) -> ReadOptions:
        return given if self.encoding == self._first_encoding else replace(given, encoding=None)

    def _records(self, text: str) -> Iterator[tuple[str, list[str]]]:
        """Each row as it is written, and its cells."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for line in io.StringIO(text, newline=""):
                taken.append(line)
                yield line

        for cells in csv.reader(lines(), **self._dialect):
            yield "".join(taken), cells
            taken.clear()

    def _put(self, index: int, column: str, cell: str) -> None:
        cells, position = self._cells[index], self._columns[column]
        if "".join(cells[position : position + 1]) != cell:
            cells += [""] * (position + 1 - len(cells))
            cells[position] = cell
            self._changed.add(index)

    def _ended(self, index: int) -> tuple[str, str]:
        line, end = _split_end(self._written[index])
        return line, end or self._line_end

    def _line(self, index: int) -> str:
        cells, (line, end) = self._cells[index], self._ended(index)
        missing = len(self._columns) - len(cells)
        if index not in self._changed:
            return line + self._dialect["delimiter"] * missing + end
        output = io.StringIO()
        dialect: dict[str, Any] = self._dialect | (
            {"quotechar": None} if "quoting" in self._dialect else {}
        )
        try:
            csv.writer(output, lineterminator="\r\n", **dialect).writerow(cells + [""] * missing)
        except csv.Error as error:
            raise UnfitError("it uses no quotes, and a new cell needs them") from error
        return output.getvalue().removesuffix("\r\n") + end


def _split_end(written: str) -> tuple[str, str]:
    line = written.rstrip("\r\n")
    return line, written[len(line) :]
