"""Excel and OpenDocument workbooks: a table for each sheet that is not hidden."""

import io
import zipfile
import zlib
from itertools import chain
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import grid, workbook_xml
from textgauge.bench.corpora.tables.table import RawTable, as_text, to_cell
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError, ValueError)


def recognises(file: File) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    import python_calamine as calamine

    try:
        merged_in_ods = workbook_xml.survey(file)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            and (options.sheet or sheet.visible == calamine.SheetVisibleEnum.Visible)
        ]
        chosen = [name for name in names if (options.sheet or name).casefold() == name.casefold()]
        if not chosen:
            raise TextgaugeError(
                f"{file.name} has no sheet {options.sheet!r}. Use one of: {quoted(names)}."
            )
        tables = []
        for name in chosen:
            try:
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges or []
            except calamine.MergedCellsNotSupported:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                merged = merged_in_ods.get(name, [])
            limits.check_rows(sheet.height, file.name, sheet.width)
            first = sheet.start[0] + 1 if sheet.start else 1
            values = _values(sheet, merged)
            if merged:
                limits.check_text(chain.from_iterable(values), file.name)
            cells = ([as_text(to_cell(value)) for value in row] for row in values)
            rows = {n: row for n, row in enumerate(cells, first) if any(map(str.strip, row))}
            title = f"{file.name}/{name}" if len(chosen) > 1 else file.name
            tables.append(grid.to_table(title, [*rows.values()], [*rows], options))
    except (calamine.CalamineError, *_DAMAGE) as error:
        raise TextgaugeError(
            f"{file.name} cannot be read as a workbook ({error}). Copy the table to a new "
            "workbook without a password, or save it as CSV."
        ) from error
    return tables


def _values(sheet: Any, merged: list[Any]) -> list[list[Any]]:
    """A cell merged down over several rows, as a label often is, counts for each of them."""
    rows: list[list[Any]] = sheet.to_python()
    first_row, first_column = sheet.start or (0, 0)
    for (top, left), (bottom, _) in merged:
        top, bottom, column = top - first_row, bottom - first_row, left - first_column
        if 0 <= top < len(rows) and 0 <= column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                if any(value != "" for value in row):
                    row[column] = rows[top][column]
    return rows
