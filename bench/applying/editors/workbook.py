"""An xlsx workbook. Only the changed cells of its XML are replaced.

A library that loads and saves a workbook loses its charts and pictures, and the values of its
formulas, which other programs then read as empty.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from textgauge.bench.applying.editors.editor import (
    Editor,
    UnfitError,
    Value,
    as_written,
    example_of,
    positions,
    typed_like,
)
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text, to_cell
from textgauge.bench.corpora.workbook_cells import MAX_CHARACTERS, as_xml_text

_ROW = re.compile(r"<((?:\w+:)?)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.S)
_CELL = re.compile(r"<((?:\w+:)?)c\b([^>]*?)(?:/>|>.*?</\1c>)", re.S)
_FORMULA = re.compile(r"<(?:\w+:)?f[\s/>]")
_END_OF_ROWS = re.compile(r"</((?:\w+:)?)sheetData>")


class WorkbookEditor(Editor):
    @staticmethod
    def takes(file: File) -> bool:
        return file.suffix in (".xlsx", ".xlsm") and file.data.startswith(b"PK")

    def __init__(self, file: File, table: RawTable, options: ReadOptions) -> None:
        import python_calamine as calamine

        self._archive = zipfile.ZipFile(io.BytesIO(file.data))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        parts = _sheet_parts(self._archive)
        visible = (
            s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible
        )
        only = next((n for n in parts if n.casefold() == (options.sheet or "").casefold()), None)
        only = only or next(name for name in visible if name in parts)
        self._sheets: dict[str, _Sheet] = {}
        self._rows: list[tuple[_Sheet, int]] = []
        for name, number in zip(
            table.files or [table.name] * len(table), table.numbers, strict=True
        ):
            title = name.removeprefix(file.name)[1:] or only
            if parts[title] not in self._sheets:
                sheet = book.get_sheet_by_name(title, load_merged_cells=False)
                values = sheet.to_python(skip_empty_area=False)
                self._sheets[parts[title]] = _Sheet(values, number, table.named)
            self._rows.append((self._sheets[parts[title]], number))

    def add_column(self, column: str, like: str | None = None) -> None:
        for sheet in self._sheets.values():
            sheet.add_column(column, like)

    def set(self, row: int, column: str, value: Value) -> None:
        sheet, number = self._rows[row]
        sheet.set(number, column, value)

    def append(self, cells: Mapping[str, RawCell], record: Any = None) -> int:
        sheet = self._rows[0][0]
        sheet.height += 1
        self._rows.append((sheet, sheet.height))
        for column, cell in cells.items():
            if cell and column.casefold() in sheet.columns:
                sheet.set(sheet.height, column, cell)
        return len(self._rows) - 1

    def drop(self, row: int) -> None:
        """The row is emptied. Closing the gap would put formulas and formats out of step."""
        sheet, number = self._rows[row]
        sheet.emptied.add(number)

    def content(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as book:
            for name in self._archive.namelist():
                part = self._archive.read(name)
                if name in self._sheets:
                    part = self._sheets[name].edited(part.decode()).encode()
                book.writestr(name, part)
        return output.getvalue()


class _Sheet:
    """Rows go by the numbers that a spreadsheet shows, and columns from 0."""

    def __init__(self, values: list[list[Any]], first_row: int, has_header: bool) -> None:
        self.height, self.width = len(values), len(values[0])
        texts = [[as_text(to_cell(value)) for value in row] for row in values[: first_row - 1]]
        filled = [number for number, row in enumerate(texts, 1) if "".join(row).strip()]
        self._header = filled[-1] if has_header else None
        self._old_height = self.height
        # The reader counts from the first column that is in use.
        left = next(k for k in range(self.width) if any(row[k] != "" for row in values))
        titles = texts[self._header - 1][left:] if self._header else [""] * (self.width - left)
        self.columns = {name.casefold(): left + k for name, k in positions(titles).items()}
        self._examples = {
            name: example_of(row[k] for row in values[first_row - 1 :])
            for name, k in self.columns.items()
        }
        self._changes: dict[int, dict[int, Any]] = {}
        self.emptied: set[int] = set()

    def add_column(self, column: str, like: str | None) -> None:
        if self._header is None:
            raise UnfitError("it has no header, in which to name a new column")
        self.columns[column.casefold()] = self.width
        self._examples[column.casefold()] = self._examples.get((like or "").casefold())
        self._changes.setdefault(self._header, {})[self.width] = column
        self.width += 1

    def set(self, number: int, column: str, value: Value) -> None:
        if (key := column.casefold()) not in self.columns:
            raise UnfitError(f"one of its sheets has no column {column!r}")
        value = as_written(value) if isinstance(value, tuple) else value
        if isinstance(value, str) and len(value) > MAX_CHARACTERS:
            raise UnfitError(f"a text is longer than the {MAX_CHARACTERS:,} characters of a cell")
        typed = typed_like(value, self._examples[key])
        self._changes.setdefault(number, {})[self.columns[key]] = typed

    def edited(self, xml: str) -> str:
        end = _END_OF_ROWS.search(xml)
        assert end is not None
        prefix, last, number = end[1], xl_rowcol_to_cell(self.height - 1, self.width - 1), 0
        pending = dict(self._changes)

        def new_rows(below: float) -> str:
            numbers = sorted(each for each in pending if each < below)
            return "".join(_row(prefix, "", n, {}, pending.pop(n)) for n in numbers)

        def edited_row(found: re.Match[str]) -> str:
            nonlocal number
            number = int(_attribute("r", found[2]) or number + 1)
            # Only appended rows can be missing from the XML, among empty ones that have a format.
            before = new_rows(number) if number > self._old_height else ""
            if number not in pending and number not in self.emptied:
                return before + found[0]
            cells = _cells(found[3] or "")
            changes = pending.pop(number, {})
            if number in self.emptied:
                changes = {k: None for k, cell in cells.items() if not _FORMULA.search(cell)}
            attributes = re.sub(r'\s(r|spans)=(["\']).*?\2', "", found[2])
            return before + _row(prefix, attributes, number, cells, changes)

        rows = _ROW.sub(edited_row, xml[: end.start()]) + new_rows(float("inf"))
        rows = re.sub(r'(<(?:\w+:)?dimension ref=")[^"]*', rf"\g<1>A1:{last}", rows, count=1)
        return rows + xml[end.start() :]


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The name in the archive of each worksheet's XML, by the sheet's title."""
    try:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    except KeyError as error:
        raise UnfitError("its parts are not where Excel puts them") from error
    targets = {
        link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/")
        for link in links
        if link.get("Type", "").endswith("/worksheet")
    }
    return {
        sheet.get("name", ""): targets[value]
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value in targets
    }


def _attribute(name: str, attributes: str) -> str | None:
    found = re.search(rf"""\s{name}=["']([^"']*)""", attributes)
    return found[1] if found else None


def _cells(row: str) -> dict[int, str]:
    cells, column = {}, -1
    for found in _CELL.finditer(row):
        address = _attribute("r", found[2])
        column = xl_cell_to_rowcol(address)[1] if address else column + 1
        cells[column] = found[0]
    return cells


def _row(
    prefix: str, attributes: str, number: int, cells: dict[int, str], changes: dict[int, Any]
) -> str:
    for column, value in changes.items():
        if _FORMULA.search(old := cells.get(column, "")):
            raise UnfitError(f"the cell {xl_rowcol_to_cell(number - 1, column)} holds a formula")
        style = _attribute("s", old.partition(">")[0])
        cells[column] = _cell(prefix, xl_rowcol_to_cell(number - 1, column), style, value)
    inner = "".join(cells[column] for column in sorted(cells))
    return f'<{prefix}row r="{number}"{attributes}>{inner}</{prefix}row>'


def _cell(prefix: str, address: str, style: str | None, value: Any) -> str:
    kind, inner = "", ""
    if isinstance(value, str):
        kind = ' t="inlineStr"'
        inner = f'<is><t xml:space="preserve">{as_xml_text(value)}</t></is>'
    elif value is not None:
        kind, inner = ' t="b"' * isinstance(value, bool), f"<v>{value + 0}</v>"
    look = f' s="{style}"' if style else ""
    return re.sub("</?", rf"\g<0>{prefix}", f'<c r="{address}"{look}{kind}>{inner}</c>')
