"""Parquet and Arrow files, with the class names that Hugging Face keeps in their metadata."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import records
from textgauge.bench.corpora.readers.annotations import RESPONSES
from textgauge.bench.corpora.tables.names import ANY_LABEL_NAME, ANY_TEXT_NAME, is_named
from textgauge.bench.corpora.tables.table import RawCell, RawTable, to_cell, unique_names
from textgauge.bench.corpora.tables.votes import Vote
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".parquet", ".pq", ".arrow", ".feather")
_SMALL_BATCH = 16  # for texts stored as differences, whose size shows only when they are read


def recognises(file: File) -> bool:
    return file.suffix in SUFFIXES or file.data.startswith((b"PAR1\x15", b"ARROW1\0", b"\xff" * 4))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    import pyarrow as pa

    try:
        table = to_table(_load(file), file.name)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise TextgaugeError(
            f"{file.name} is damaged, cut short or not Parquet or Arrow ({str(error).strip()}). "
            "Get a new copy; from Git LFS, pull the file itself."
        ) from error
    table.format = "Parquet" if file.data.startswith(b"PAR1") else "Arrow"
    return [table]


def to_table(data: Any, name: str) -> RawTable:
    """From a pyarrow Table."""
    import pyarrow as pa

    from textgauge.bench.corpora.readers.arrow_sizes import size_as_text

    limits.check_rows(data.num_rows, name, data.num_columns)
    limits.check_bytes(sum(size_as_text(chunk) for c in data.columns for chunk in c.chunks), name)
    metadata = data.schema.metadata or {}
    data.validate(full=True)
    while any(pa.types.is_struct(kind) for kind in data.schema.types):
        data = data.flatten()
    titles = zip(unique_names(data.column_names), data.columns, strict=True)
    plain = {title: column for title, column in titles if _is_plain(column.type, title)}
    if any(t.endswith(RESPONSES) or _holds_records(column.type) for t, column in plain.items()):
        table = records.to_table(name, enumerate(pa.table(plain).to_pylist(), 1), "row")
    else:
        columns = {title: _cells(column) for title, column in plain.items()}
        table = RawTable(name, columns, range(1, data.num_rows + 1))
    name_classes(table, _class_names(metadata))
    return table


def name_classes(table: RawTable, class_names: Mapping[str, Sequence[str]]) -> None:
    """Replaces the numbers in Hugging Face's columns of classes. There, -1 means no label."""
    for column in table.columns.keys() & class_names.keys():
        name_of = {"-1": ""} | {str(k): str(name) for k, name in enumerate(class_names[column])}
        table.columns[column] = [_named(cell, name_of) for cell in table.columns[column]]
        for row, votes in table.ballots.get(column, {}).items():
            table.ballots[column][row] = [
                Vote(who, tuple(name_of.get(k, k) for k in labels)) for who, labels in votes
            ]


def _load(file: File) -> Any:
    import pyarrow as pa

    from textgauge.bench.corpora.readers.arrow_sizes import size_as_text, size_unpacked

    if not file.data.startswith(b"PAR1"):
        limits.check_bytes(size_unpacked(file.data), file.name)
    schema, batches = _open(file)
    kept, size, rows = [], 0, 0
    for batch in batches:
        rows += batch.num_rows
        limits.check_rows(rows, file.name, batch.num_columns)
        size += sum(map(size_as_text, batch.columns))
        limits.check_bytes(size, file.name)
        if size <= limits.KEPT_WHILE_MEASURING:
            kept.append(batch)
    is_all_kept = size <= limits.KEPT_WHILE_MEASURING
    return pa.Table.from_batches(kept if is_all_kept else _open(file)[1], schema)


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
    about = pq.read_metadata(source)
    limits.check_rows(about.num_rows, file.name, about.num_columns)
    groups = [about.row_group(k) for k in range(about.num_row_groups)]
    chunks = [group.column(k) for group in groups for k in range(about.num_columns)]
    # Unpacked, each item of a list takes at least 4 bytes.
    sizes = (max(chunk.total_uncompressed_size, 4 * chunk.num_values) for chunk in chunks)
    limits.check_bytes(sum(sizes), file.name)
    texts = [chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"]
    differenced = {c.path_in_schema for c in texts if any("DELTA" in e for e in c.encodings)}
    # Repeated texts stay in their dictionary, so that they can be measured without being copied.
    shared = {chunk.path_in_schema for chunk in texts if chunk.has_dictionary_page} - differenced
    reader = pq.ParquetFile(source, metadata=about, read_dictionary=list(shared))
    size = _SMALL_BATCH if differenced else limits.MAX_DOCUMENTS
    return reader.schema_arrow, (
        batch
        for k in range(len(groups))
        for batch in reader.iter_batches(size, [k], use_threads=False)
    )


def _holds_records(kind: Any) -> bool:
    from pyarrow import types

    return hasattr(kind, "value_type") and types.is_struct(kind.value_type)


def _is_plain(kind: Any, name: str) -> bool:
    """Not an image or an embedding, which would be slow to convert and of no use."""
    from pyarrow import types

    if types.is_dictionary(kind):
        kind = kind.value_type
    if is_named(name, ANY_LABEL_NAME | ANY_TEXT_NAME):
        return True
    if types.is_nested(kind):
        return hasattr(kind, "value_type") and not types.is_floating(kind.value_type)
    return not (types.is_binary(kind) or types.is_large_binary(kind))


def _cells(column: Any) -> list[RawCell]:
    import pyarrow as pa

    if pa.types.is_dictionary(column.type):
        cells: list[RawCell] = []
        for chunk in column.chunks:
            values = [*_cells(chunk.dictionary), ""]
            codes = chunk.indices.cast(pa.int64()).fill_null(-1).to_pylist()
            cells += map(values.__getitem__, codes)
        return cells
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return [value or "" for value in column.to_pylist()]
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.int64())  # never text or label, and slow to convert as dates
    return [to_cell(value) for value in column.to_pylist()]


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, list[str]]:
    info = json.loads(metadata.get(b"huggingface", b"{}")).get("info", {})
    found = {}
    for name, feature in info.get("features", {}).items():
        match feature:
            case (
                [{"names": [*classes]}] | {"feature": {"names": [*classes]}} | {"names": [*classes]}
            ):
                found[name] = classes
    return {name: classes for name, classes in found.items() if classes}


def _named(cell: RawCell, classes: dict[str, str]) -> RawCell:
    if isinstance(cell, str):
        return classes.get(cell, cell)
    return tuple(classes.get(item, item) for item in cell)
