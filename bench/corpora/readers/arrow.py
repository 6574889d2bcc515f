"""Parquet and Arrow files, with the class names that Hugging Face keeps in their metadata."""

import json
from collections.abc import Iterator
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.names import ANY_LABEL_NAME, ANY_TEXT_NAME, is_named
from textgauge.bench.corpora.tables.table import RawCell, RawTable, to_cell, unique_names
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".parquet", ".pq", ".arrow", ".feather")
_BATCH = 256  # small, because a few bytes of Parquet can stand for a long text in every row


def recognises(file: File) -> bool:
    return file.suffix in SUFFIXES or file.data.startswith((b"PAR1\x15", b"ARROW1\0", b"\xff" * 4))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    import pyarrow as pa

    try:
        data = _load(file)
        metadata = data.schema.metadata or {}
        data.validate(full=True)
        while any(pa.types.is_struct(kind) for kind in data.schema.types):
            data = data.flatten()
        columns = {
            name: _cells(column)
            for name, column in zip(unique_names(data.column_names), data.columns, strict=True)
            if _is_plain(column.type, name)
        }
        for name, classes in _class_names(metadata).items():
            if name in columns:
                columns[name] = [_named(cell, classes) for cell in columns[name]]
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise TextgaugeError(
            f"{file.name} is damaged, cut short or not Parquet or Arrow ({str(error).strip()}). "
            "Get a new copy; from Git LFS, pull the file itself."
        ) from error
    kind = "Parquet" if file.data.startswith(b"PAR1") else "Arrow"
    return [RawTable(file.name, columns, range(1, data.num_rows + 1), format=kind)]


def _load(file: File) -> Any:
    import pyarrow as pa

    schema, batches = _open(file)
    kept, size, rows = [], 0, 0
    for batch in batches:
        size, rows = size + batch.nbytes, rows + batch.num_rows
        limits.check_bytes(size, file.name)
        limits.check_rows(rows, file.name, batch.num_columns)
        if size <= limits.KEPT_WHILE_MEASURING:
            kept.append(batch)
    return pa.Table.from_batches(
        kept if size <= limits.KEPT_WHILE_MEASURING else _open(file)[1], schema
    )


def _open(file: File) -> tuple[Any, Iterator[Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    source = pa.BufferReader(file.data)
    if file.data.startswith(b"ARROW1"):
        reader = pa.ipc.open_file(source)
        return reader.schema, map(reader.get_batch, range(reader.num_record_batches))
    if file.data.startswith(b"\xff" * 4):
        reader = pa.ipc.open_stream(source)
        return reader.schema, iter(reader)
    reader = pq.ParquetFile(source)
    about = reader.metadata
    limits.check_rows(about.num_rows, file.name, about.num_columns)
    sizes = (about.row_group(k).total_byte_size for k in range(about.num_row_groups))
    limits.check_bytes(sum(sizes), file.name)
    return reader.schema_arrow, reader.iter_batches(_BATCH, use_threads=False)


def _is_plain(kind: Any, name: str) -> bool:
    """Not an image or an embedding, which would be slow to convert and of no use."""
    from pyarrow import types

    if is_named(name, ANY_LABEL_NAME | ANY_TEXT_NAME):
        return True
    if types.is_nested(kind):
        return hasattr(kind, "value_type") and not types.is_floating(kind.value_type)
    return not (types.is_binary(kind) or types.is_large_binary(kind))


def _cells(column: Any) -> list[RawCell]:
    import pyarrow as pa

    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return [value or "" for value in column.to_pylist()]
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.int64())  # never text or label, and slow to convert as dates
    return [to_cell(value) for value in column.to_pylist()]


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, dict[str, str]]:
    info = json.loads(metadata.get(b"huggingface", b"{}")).get("info", {})
    found = {}
    for name, feature in info.get("features", {}).items():
        inner = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        if inner.get("_type") == "ClassLabel" and inner.get("names"):
            found[name] = {"-1": ""} | {str(k): str(v) for k, v in enumerate(inner["names"])}
    return found


def _named(cell: RawCell, classes: dict[str, str]) -> RawCell:
    if isinstance(cell, str):
        return classes.get(cell, cell)
    return tuple(classes.get(item, item) for item in cell)
