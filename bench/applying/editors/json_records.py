"""JSON and JSON Lines. Values are replaced within the text, so all else stays as it is written."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from textgauge.bench.applying.editors.editor import (
    Editor,
    UnfitError,
    Value,
    example_of,
    typed_like,
)
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, RawTable

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s\ufeff,:]*")
_NO_RECORDS = "it is not a list of records"


class _Span(NamedTuple):
    start: int
    end: int


class JsonEditor(Editor):
    has_records = True

    def __init__(self, file: File, table: RawTable, options: ReadOptions) -> None:
        self._file_encoding = file.encoding
        text = file.data.decode(file.encoding)
        spans = list(_values(text, 0))
        self._is_list = len(spans) == 1 and (len(table) > 1 or text[spans[0].start] == "[")
        if self._is_list:
            spans = _listed_records(text, spans[0].start)
        if len(spans) != len(table):
            raise UnfitError(_NO_RECORDS)
        self._records: list[str | None] = [text[start:end] for start, end in spans]
        self._before, self._after = text[: spans[0].start], text[spans[-1].end :]
        self._between = ",\n" if self._is_list else "\r\n" if "\r\n" in text else "\n"
        if self._is_list and len(spans) > 1:
            self._between = text[spans[0].end : spans[1].start]
        self._table, self._first = table, text[spans[0].start : spans[0].end]
        self._like: dict[str, str | None] = {}
        self._examples: dict[str, Any] = {}

    def add_column(self, column: str, like: str | None = None) -> None:
        self._like[column] = like

    def set(self, row: int, column: str, value: Value) -> None:
        typed = typed_like(value, self._example(self._like.get(column) or column))
        self._put(row, column, json.dumps(typed, ensure_ascii=False))

    def append(self, cells: Mapping[str, RawCell], record: Any = None) -> int:
        row = len(self._records)
        self._records.append(record and re.sub(r"\s*[\r\n]\s*", " ", record))
        for column, cell in () if record else cells.items():
            self.set(row, column, cell)
        return row

    def drop(self, row: int) -> None:
        self._records[row] = None

    def content(self) -> bytes:
        text = self._before + self._between.join(filter(None, self._records)) + self._after
        is_unicode = self._file_encoding.startswith("utf")
        return (text if is_unicode else _escaped(text)).encode(self._file_encoding)

    def record(self, row: int) -> Any:
        return self._records[row]

    def _put(self, row: int, column: str, written: str) -> None:
        record = self._records[row] or "{}"
        outer, dot, _ = column.rpartition(".")
        if dot and self._is_nested(column) and not _member(record, outer):
            self._put(row, outer, "{}")
        self._records[row] = _with_member(self._records[row] or "{}", column, written)

    def _is_nested(self, column: str) -> bool:
        """Whether "meta.label" is a key within "meta", and not a key with a dot in it."""
        return _descend(self._first, self._like.get(column) or column)[0] > 0

    def _example(self, column: str) -> Any:
        if column not in self._examples:
            rows = (row for row, cell in enumerate(self._table.columns.get(column, ())) if cell)
            records = filter(None, map(self.record, rows))
            self._examples[column] = example_of(
                _DECODER.raw_decode(record, span.start)[0]
                for record in records
                if (span := _member(record, column))
            )
        return self._examples[column]


def _values(text: str, position: int) -> Iterator[_Span]:
    """Those that follow each other from here, up to a closing bracket. A key counts as one."""
    while True:
        gap = _GAP.match(text, position)
        start = gap.end() if gap else position
        if start == len(text) or text[start] in "]}":
            return
        position = _DECODER.raw_decode(text, start)[1]
        yield _Span(start, position)


def _members(text: str, start: int) -> dict[str, _Span]:
    spans = _values(text, start + 1)
    pairs = zip(spans, spans, strict=True)
    return {_DECODER.decode(text[key.start : key.end]): value for key, value in pairs}


def _listed_records(text: str, start: int) -> list[_Span]:
    """The longest list of objects, which may lie within other objects, as in {"data": [...]}."""
    if text[start] == "[":
        spans = list(_values(text, start + 1))
        return spans if spans and text[spans[0].start] == "{" else []
    inner = _members(text, start).values() if text[start] == "{" else ()
    return max((_listed_records(text, span.start) for span in inner), key=len, default=[])


def _descend(record: str, column: str) -> tuple[int, str, _Span | None]:
    """For a column such as "meta.label": its innermost object, the key in that, and its value."""
    start = 0
    while True:
        if record[start] != "{":
            raise UnfitError(_NO_RECORDS)
        members = {key.strip().casefold(): span for key, span in _members(record, start).items()}
        if span := members.get(column.casefold()):
            return start, column, span
        outer = [key for key in members if column.casefold().startswith(f"{key}.")]
        outer = [key for key in outer if record[members[key].start] == "{"]
        if not outer:
            return start, column, None
        start, column = members[outer[0]].start, column[len(outer[0]) + 1 :]


def _member(record: str, column: str) -> _Span | None:
    return _descend(record, column)[2]


def _with_member(record: str, column: str, written: str) -> str:
    start, key, span = _descend(record, column)
    if span:
        return record[: span.start] + written + record[span.end :]
    spans = list(_values(record, start + 1))
    if not spans:
        return f"{record[: start + 1]}{json.dumps(key)}: {written}{record[start + 1 :]}"
    indent = record[start + 1 : spans[0].start] or " "
    end = spans[-1].end
    return f"{record[:end]},{indent}{json.dumps(key)}: {written}{record[end:]}"


def _escaped(text: str) -> str:
    """In ASCII, which is safe whatever the encoding."""
    return re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], text)
