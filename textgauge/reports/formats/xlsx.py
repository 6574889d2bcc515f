"""A table as an Excel workbook, with names as text and numbers as numbers.

XlsxWriter makes the workbook. It takes a Python call for each cell, which is minutes for the raw
curves, so the data's rows are built a column at a time and put into its first sheet.
"""

import io
import re
import zipfile
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from textgauge.bench.corpora.workbook_cells import MAX_CHARACTERS, as_xml_text
from textgauge.bench.errors import TextgaugeError
from textgauge.reports.formats.data import flat, is_text
from textgauge.reports.table import Table

MAX_ROWS = 1_048_575
_FIRST_SHEET, _END_OF_ROWS = "xl/worksheets/sheet1.xml", b"</sheetData>"


def to_xlsx(table: Table) -> bytes:
    """The data on the first sheet; the caption and the columns' definitions on the second."""
    check_length(table)
    data, output = flat(table), io.BytesIO()
    with (
        zipfile.ZipFile(_workbook_without_rows(table, data)) as empty,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in empty.namelist():
            with book.open(name, "w") as part:
                content = empty.read(name)
                part.writelines(_with_rows(content, data) if name == _FIRST_SHEET else [content])
    return output.getvalue()


def check_length(table: Table) -> None:
    if len(table.frame) > MAX_ROWS:
        raise TextgaugeError(
            f"The table has {len(table.frame):,} rows and an xlsx sheet holds {MAX_ROWS:,}. "
            "Choose fewer corpora, or use csv or parquet."
        )


def _workbook_without_rows(table: Table, data: pa.Table) -> io.BytesIO:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        sheet, about = book.add_worksheet(table.name[:31]), book.add_worksheet("about")
        sheet.freeze_panes(1, 0)
        about.set_column(0, 1, 34)
        about.write_string(0, 0, table.caption, bold)
        for place, name in enumerate(data.column_names):
            sheet.set_column(place, place, max(len(name) + 2, 24 if is_text(data[name]) else 9))
            sheet.write_string(0, place, name, bold)
            entry = table.meaning(name)
            about.write_row(place + 2, 0, (name, entry.title, entry.definition))
    return output


def _with_rows(sheet: bytes, data: pa.Table) -> Iterator[bytes]:
    header, _, rest = sheet.partition(_END_OF_ROWS)
    extent = rb'<dimension ref="A1:?([A-Z]*)1?"'
    yield re.sub(
        extent, lambda old: b'<dimension ref="A1:%s%d"' % (old[1] or b"A", len(data) + 1), header
    )
    for batch in data.to_batches(max_chunksize=20_000):
        rows = _joined("<row>", *map(_cells, batch.columns), "</row>")
        yield "".join(rows.to_pylist()).encode()
    yield _END_OF_ROWS + rest


def _cells(column: pa.Array) -> pa.Array:
    if is_text(column):
        coded = column.dictionary_encode()
        texts = pa.array(map(_text, coded.dictionary.to_pylist()), pa.string()).take(coded.indices)
        cells = _joined('<c t="inlineStr"><is><t xml:space="preserve">', texts, "</t></is></c>")
    elif pa.types.is_boolean(column.type):
        cells = pc.if_else(column, '<c t="b"><v>1</v></c>', '<c t="b"><v>0</v></c>')
    else:
        cells = _joined("<c><v>", column.cast(pa.string()), "</v></c>")
    return cells.fill_null("<c/>")


def _text(text: str) -> str:
    return as_xml_text(text[:MAX_CHARACTERS])


def _joined(*parts: str | pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")
