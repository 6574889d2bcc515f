"""Parquet files and data frames: columns with a type, which each keeps if its new values fit."""

import io
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd
import pyarrow as pa

from textgauge.bench.applying.editors.editor import (
    Editor,
    UnfitError,
    Value,
    example_of,
    positions,
    typed_like,
)
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text, to_cell

_MISFIT = (pa.ArrowException, TypeError, ValueError, OverflowError)


class _TypedColumns(Editor):
    """Only the columns that change are taken out of their arrays."""

    def __init__(self, titles: list[str], length: int) -> None:
        self._positions, self._old_length = positions(titles), length
        self._length = length
        self._changed: dict[str, list[Any]] = {}
        self._like: dict[str, str | None] = {}
        self._examples: dict[str, Any] = {}
        self._dropped: set[int] = set()

    def add_column(self, column: str, like: str | None = None) -> None:
        self._like[column] = like
        if self._outer(column) is None:
            self._changed[column] = [None] * self._length

    def set(self, row: int, column: str, value: Value) -> None:
        model = self._like.get(column) or column
        if model not in self._examples:
            self._examples[model] = example_of(self._get(k, model) for k in range(self._old_length))
        self._put(row, column, typed_like(value, self._examples[model]))

    def append(self, cells: Mapping[str, RawCell], record: Any = None) -> int:
        self._length += 1
        for values in self._changed.values():
            values.append(None)
        for column, cell in cells.items():
            if record is None:
                self.set(self._length - 1, column, cell)
            elif (outer := self._outer(column) or column) in record:
                self._put(self._length - 1, outer, record[outer])
        return self._length - 1

    def drop(self, row: int) -> None:
        self._dropped.add(row)

    def _old_values(self, position: int) -> list[Any]:
        raise NotImplementedError

    def _outer(self, column: str) -> str | None:
        """The column whose cells are objects that hold this one, as "meta" does "meta.label"."""
        outer = column.partition(".")[0]
        return outer if column not in self._positions and outer in self._positions else None

    def _values(self, column: str) -> list[Any]:
        if column not in self._changed:
            if column not in self._positions:
                raise UnfitError(f"{column!r} is not one of its own columns")
            values = self._old_values(self._positions[column])
            self._changed[column] = values + [None] * (self._length - len(values))
        return self._changed[column]

    def _get(self, row: int, column: str) -> Any:
        outer = self._outer(column)
        value = self._values(outer or column)[row]
        for key in column.split(".")[1:] if outer else ():
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def _put(self, row: int, column: str, value: Any) -> None:
        outer = self._outer(column)
        values = self._values(outer or column)
        values[row] = _with(values[row], column.split(".")[1:] if outer else [], value)

    def _kept_rows(self) -> list[int]:
        return [row for row in range(self._length) if row not in self._dropped]


class FrameEditor(_TypedColumns):
    def __init__(self, frame: pd.DataFrame) -> None:
        self._index_names = [name for name in frame.index.names if name]
        self._frame = frame.reset_index(allow_duplicates=True) if self._index_names else frame
        super().__init__(list(map(str, self._frame.columns)), len(frame))

    def content(self) -> pd.DataFrame:
        frame = self._frame.copy()
        if self._length > self._old_length:
            frame = frame.reset_index(drop=True).reindex(range(self._length))
        for column, values in self._changed.items():
            series = pd.Series(values, frame.index, object)
            if column not in self._positions:
                frame[column] = series.astype("Int64") if column == names.ROUND_COLUMN else series
                continue
            kind = self._frame.dtypes.iloc[self._positions[column]]
            with suppress(*_MISFIT):
                typed = series.astype("category" if kind == "category" else kind)
                if list(map(to_cell, _plain(typed))) == list(map(to_cell, values)):
                    series = typed
            frame.isetitem(self._positions[column], series)
        frame = frame.iloc[self._kept_rows()]
        return frame.set_index(self._index_names) if self._index_names else frame

    def _old_values(self, position: int) -> list[Any]:
        return _plain(self._frame.iloc[:, position])


class ParquetEditor(_TypedColumns):
    has_records = True

    def __init__(self, file: File, table: RawTable, options: ReadOptions) -> None:
        from pyarrow import parquet

        self._data = parquet.ParquetFile(pa.BufferReader(file.data)).read()
        super().__init__(self._data.column_names, self._data.num_rows)
        self._metadata = dict(self._data.schema.metadata or {})
        self._hub = json.loads(self._metadata.get(b"huggingface", b"{}"))

    def set(self, row: int, column: str, value: Value) -> None:
        """Hugging Face keeps classes as numbers, and their names beside the table."""
        if (classes := self._class_names(column)) and not isinstance(value, int) and value != "":
            wanted = [value] if isinstance(value, str) else value
            classes += [name for name in wanted if name not in classes]
            numbers = [classes.index(name) for name in wanted]
            self._put(row, column, numbers[0] if isinstance(value, str) else numbers)
        else:
            super().set(row, column, value)

    def content(self) -> bytes:
        from pyarrow import parquet

        data, added = self._data, self._length - self._old_length
        fields = [field.with_nullable(field.nullable or added > 0) for field in data.schema]
        arrays = [pa.chunked_array([*c.chunks, pa.nulls(added, c.type)]) for c in data.columns]
        for column, values in self._changed.items():
            if (position := self._positions.get(column)) is None:
                arrays.append(_array(column, values, pa.null()))
                fields.append(pa.field(column, arrays[-1].type))
            else:
                arrays[position] = _array(column, values, fields[position].type)
                fields[position] = (
                    fields[position].with_type(arrays[position].type).with_nullable(True)
                )
        hub = {b"huggingface": json.dumps(self._hub).encode()} if self._hub else {}
        table = pa.table(arrays, pa.schema(fields, self._metadata | hub))
        output = io.BytesIO()
        parquet.write_table(table.take(self._kept_rows()) if self._dropped else table, output)
        return output.getvalue()

    def record(self, row: int) -> Any:
        return self._data.slice(row, 1).to_pylist()[0]

    def _old_values(self, position: int) -> list[Any]:
        return self._data.column(position).to_pylist()

    def _class_names(self, column: str) -> list[str] | None:
        feature = self._hub.get("info", {}).get("features", {}).get(column, {})
        feature = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        return feature.get("names")


def _with(outer: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    outer = outer if isinstance(outer, dict) else {}
    return outer | {keys[0]: _with(outer.get(keys[0]), keys[1:], value)}


def _plain(column: pd.Series) -> list[Any]:
    pairs = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else v.tolist() if hasattr(v, "tolist") else v for v, missing in pairs]


def _array(column: str, values: list[Any], kind: pa.DataType) -> pa.Array:
    """Of the old type if the values fit it, else of their own, and else as text."""
    if pa.types.is_struct(kind):  # whose type would silently leave out a new key
        has_new_key = any(len(value or ()) > kind.num_fields for value in values)
        kind = pa.null() if has_new_key else kind
    for wanted in (kind, None):
        with suppress(*_MISFIT):
            return pa.array(values, wanted, from_pandas=True)
    if pa.types.is_nested(kind):
        raise UnfitError(f"the new values do not fit the type of the column {column!r}")
    with suppress(*_MISFIT):  # such as a date that came as text from a file of the pool
        return pa.array([pa.scalar(v).cast(kind).as_py() for v in values], kind)
    return pa.array([as_text(to_cell(value)) or None for value in values], pa.string())
