"""Formats for programs: the frame's own column names, at full precision."""

import io
import json

import pyarrow as pa
import pyarrow.compute as pc

from textgauge.reports.table import Table

_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_SIGNED_NUMBER = r"^[+\-]\d+(\.\d+)?$"


def to_csv(table: Table) -> bytes:
    from pyarrow import csv

    data = flat(table)
    guarded = [_guard_formulas(column) if is_text(column) else column for column in data.columns]
    output = io.BytesIO()
    options = csv.WriteOptions(quoting_header="none")
    data = pa.table(guarded, names=data.column_names)
    # After an empty batch, Arrow 22 writes the header a second time.
    batches = [batch for batch in data.to_batches() if len(batch)]
    csv.write_csv(pa.Table.from_batches(batches, data.schema), output, options)
    return output.getvalue()


def to_json(table: Table) -> bytes:
    """A list of records, one a line."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    batches = _arrow(table).to_batches(max_chunksize=10_000)
    parts = [",\n".join(map(encode, batch.to_pylist())).encode() for batch in batches if len(batch)]
    return b"[\n" + b",\n".join(parts) + b"\n]\n"


def to_parquet(table: Table) -> bytes:
    from pyarrow import parquet

    output = io.BytesIO()
    parquet.write_table(_arrow(table), output, compression="zstd")
    return output.getvalue()


def _arrow(table: Table) -> pa.Table:
    return pa.Table.from_pandas(table.frame, preserve_index=False).replace_schema_metadata()


def flat(table: Table) -> pa.Table:
    """With each list of words as one text, for formats whose cells hold one value."""
    data = _arrow(table)
    return pa.table([_flat(column) for column in data.columns], names=data.column_names)


def _flat(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_list(column.type):
        return pc.binary_join(column.cast(pa.list_(pa.string())), ", ")
    return column.cast(pa.string()) if pa.types.is_dictionary(column.type) else column


def is_text(column: pa.ChunkedArray) -> bool:
    return pa.types.is_string(column.type) or pa.types.is_large_string(column.type)


def _guard_formulas(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """An apostrophe before whatever a spreadsheet would run. Labels such as -1 are harmless."""
    distinct = texts.unique()
    risky = distinct.filter(
        pc.and_not(
            pc.match_substring_regex(distinct, _FORMULA),
            pc.match_substring_regex(distinct, _SIGNED_NUMBER),
        )
    )
    if not len(risky):
        return texts
    return pc.if_else(pc.is_in(texts, risky), pc.utf8_replace_slice(texts, 0, 0, "'"), texts)
