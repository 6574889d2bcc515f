"""Formats for programs: the frame's own column names, at full precision."""

import io
import json

import pyarrow as pa
import pyarrow.compute as pc

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.report.columns import describe
from textgauge.dashboard.report.table import Table

XLSX_ROWS = 1_048_575
_FORMULA = r"^\s*[=+\-@]|^[\t\r]"
_SIGNED_NUMBER = r"^[+\-]\d+(\.\d+)?$"


def to_csv(table: Table) -> bytes:
    from pyarrow import csv

    data = _flat(table)
    guarded = [_guard_formulas(column) if _is_text(column) else column for column in data.columns]
    output = io.BytesIO()
    options = csv.WriteOptions(quoting_header="none")
    csv.write_csv(pa.table(guarded, names=data.column_names), output, options)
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


def to_xlsx(table: Table) -> bytes:
    """The data on the first sheet; the caption and the columns' definitions on the second."""
    import xlsxwriter

    if len(table.frame) > XLSX_ROWS:
        raise TextgaugeError(
            f"The table has {len(table.frame):,} rows and an xlsx sheet holds {XLSX_ROWS:,}. "
            "Choose fewer corpora, or use csv or parquet."
        )
    data, output = _flat(table), io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        sheet = book.add_worksheet(table.name[:31])
        sheet.freeze_panes(1, 0)
        writers = []
        for position, name in enumerate(data.column_names):
            column = data[name]
            sheet.set_column(position, position, max(len(name) + 2, 24 if _is_text(column) else 9))
            sheet.write_string(0, position, name, bold)
            # Chosen by type: `write` would take a name such as "=1+1" for a formula.
            number = sheet.write_boolean if pa.types.is_boolean(column.type) else sheet.write_number
            writers.append(sheet.write_string if _is_text(column) else number)
        for row, values in enumerate(zip(*data.to_pydict().values(), strict=True), start=1):
            for position, value in enumerate(values):
                if value is not None:
                    writers[position](row, position, value)

        about = book.add_worksheet("about")
        about.set_column(0, 1, 34)
        about.write_string(0, 0, table.caption, bold)
        for row, name in enumerate(data.column_names, start=2):
            entry = describe(name)
            for position, text in enumerate((name, entry.title, entry.definition)):
                about.write_string(row, position, text)
    return output.getvalue()


def _arrow(table: Table) -> pa.Table:
    return pa.Table.from_pandas(table.frame, preserve_index=False).replace_schema_metadata()


def _flat(table: Table) -> pa.Table:
    """With each list of words as one text, for formats whose cells hold one value."""
    data = _arrow(table)
    columns = [
        pc.binary_join(column.cast(pa.list_(pa.string())), ", ")
        if pa.types.is_list(column.type)
        else column.cast(pa.string())
        if pa.types.is_dictionary(column.type)
        else column
        for column in data.columns
    ]
    return pa.table(columns, names=data.column_names)


def _is_text(column: pa.ChunkedArray) -> bool:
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
