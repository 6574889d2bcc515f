"""JSON and JSON Lines, in the shapes that people and pandas give them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import grid, records
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawTable, to_cell
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(r'(\[\s*)?\{\s*"[^"\n]*"\s*:')
_VALUE_START = re.compile(r"[^\s\ufeff]")
# Numbers stay as they are written: the labels 1.1 and 1.10 are two classes.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
)


def recognises(file: File) -> bool:
    return file.suffix in SUFFIXES or bool(_OPENING.match(file.head))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    try:
        if _is_json_lines(file):
            table = records.to_table(file.name, _lines(file), "line")
            table.format = "JSON Lines"
            return [table]
        values = list(_values(file.text(), file.name))
        return _tables(file.name, values[0] if len(values) == 1 else values, options)
    except RecursionError:
        limits.check_nesting(limits.MAX_NESTING + 1, file.name)
        raise


def _is_json_lines(file: File) -> bool:
    lines = (text for line in file.lines() if (text := line.strip()))
    first = next(lines, "")
    return first.startswith("{") and first.endswith("}") and next(lines, None) is not None


def _lines(file: File) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), 1):
        for value in _values(line, file.name, number):
            yield number, value


def _values(text: str, name: str, line: int | None = None) -> Iterator[Any]:
    position = 0
    while found := _VALUE_START.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise TextgaugeError(
                f"{name}, line {line or error.lineno}, column {error.colno}: this is not valid "
                f"JSON ({error.msg}). Mend it there, or export the file again."
            ) from error
        yield value


def _tables(name: str, value: Any, options: ReadOptions, depth: int = 0) -> list[RawTable]:
    limits.check_nesting(depth, name)
    if isinstance(value, list):
        limits.check_rows(len(value), name)
        if value and all(_is_spacy_pair(item) for item in value):
            value = [{"text": text, **about} for text, about in value]
        if all(isinstance(item, list) for item in value) or all(map(_is_scalar, value)):
            return [_from_rows(name, value, options)]
        return [records.to_table(name, enumerate(value, 1))]
    if not isinstance(value, dict):
        return []
    if isinstance(value.get("columns"), list) and _holds(value.get("data"), list):
        return [_from_rows(name, [value["columns"], *value["data"]], ReadOptions(header=True))]
    row_kind = dict if _names_columns(value) else dict | list  # a column may hold lists of labels
    if lists := {key: inner for key, inner in value.items() if _holds(inner, row_kind)}:
        paths = {key: f"{name}/{key}" if len(lists) > 1 else name for key in lists}
        return [t for key in lists for t in _tables(paths[key], lists[key], options, depth + 1)]
    if len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
        return _tables(name, inner, options, depth + 1)
    return [records.to_table(name, enumerate(_records_of(value), 1))]


def _is_scalar(item: Any) -> bool:
    return not isinstance(item, dict | list)


def _is_spacy_pair(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2 and isinstance(item[1], dict)


def _holds(value: Any, kind: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], kind)


def _names_columns(value: dict[str, Any]) -> bool:
    roles = (names.ANY_TEXT_NAME, names.ANY_LABEL_NAME)
    return all(any(names.mentions(key, role) for key in value) for role in roles)


def _records_of(value: dict[str, Any]) -> Iterable[Any]:
    """An object of columns, of records by their ids, of texts by their class, or one record."""
    inner = list(value.values())
    has_columns = _names_columns(value)
    if all(isinstance(item, list) for item in inner):
        if has_columns and len(set(map(len, inner))) == 1:
            return (dict(zip(value, row, strict=True)) for row in zip(*inner, strict=True))
        if not has_columns:
            return ({"text": text, "label": key} for key, texts in value.items() for text in texts)
    if all(isinstance(item, dict) for item in inner):
        rows = dict.fromkeys(key for item in inner for key in item)
        if has_columns or len(rows) > len(value):
            return ({key: column.get(row) for key, column in value.items()} for row in rows)
        return ({"id": key, **record} for key, record in value.items())
    return [value]


def _from_rows(name: str, rows: Sequence[Any], options: ReadOptions) -> RawTable:
    def written(value: Any) -> str:
        cell = to_cell(value)
        return cell if isinstance(cell, str) else repr(list(cell))

    cells = ([*map(written, row)] if isinstance(row, list) else [written(row)] for row in rows)
    filled = {number: row for number, row in enumerate(cells, 1) if any(map(str.strip, row))}
    return grid.to_table(name, [*filled.values()], [*filled], options, "record")
