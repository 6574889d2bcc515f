"""Tables of documents, for a person to read or fill in, or for an annotation tool."""

import codecs
import io
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from textgauge.reports.formats.data import flat, to_csv, to_json
from textgauge.reports.formats.xlsx import check_length
from textgauge.reports.table import Table

SHEET_FORMATS = ("csv", "json", "jsonl", "xlsx")
CHOICES_SHEET = "choices"
_WIDTHS = {"text": 90, "row": 7, "line": 7}  # in characters


class Blank(NamedTuple):
    """The column that a person fills in."""

    column: str
    choices: Sequence[str]
    several: bool = False  # a cell may hold more than one of them


def render_sheet(
    name: str, frame: pd.DataFrame, format: str, blank: Blank | None = None, *, piped: bool = False
) -> bytes:
    """Excel reads a CSV file as UTF-8 only after a mark, which a `piped` program would trip on."""
    if blank:
        frame = frame.assign(**{blank.column: pd.Series("", frame.index, "string")})
    table = Table(name, "", frame, tuple(frame.columns))
    if format == "xlsx":
        return _workbook(table, blank)
    if format == "csv":
        return (b"" if piped else codecs.BOM_UTF8) + to_csv(table)
    if format == "json":
        return to_json(table)
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in json.loads(to_json(table)))
    return "".join(lines).encode()


def _workbook(table: Table, blank: Blank | None) -> bytes:
    import xlsxwriter

    check_length(table)
    data, output = flat(table), io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(table.name), book.add_format({"bold": True})
        plain = book.add_format({"valign": "top", "text_wrap": True})
        # In a cell of this format, Excel takes a class such as "1-2" for text, and not for a date.
        typed = book.add_format({"valign": "top", "num_format": "@", "bg_color": "#FFF8DC"})
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(data), data.num_columns - 1)
        for column, name in enumerate(data.column_names):
            look = typed if blank and name == blank.column else plain
            sheet.set_column(column, column, _WIDTHS.get(name, 16))
            sheet.write_string(0, column, name, bold)
            for row, value in enumerate(data[name].to_pylist(), 1):
                # `write` would take a text that starts with = for a formula.
                write = sheet.write_string if value and isinstance(value, str) else sheet.write
                write(row, column, value, look)
        if blank and blank.choices and len(data):
            _offer_choices(book, sheet, blank, data.column_names.index(blank.column), len(data))
    return output.getvalue()


def _offer_choices(book: Any, sheet: Any, blank: Blank, column: int, rows: int) -> None:
    choices = book.add_worksheet(CHOICES_SHEET)
    choices.set_column(0, 0, 40)
    for row, choice in enumerate(blank.choices):
        choices.write_string(row, 0, choice)
    rule = {
        "validate": "list",
        "source": f"={CHOICES_SHEET}!$A$1:$A${len(blank.choices)}",
        "show_error": not blank.several,
        "error_type": "warning",
        "error_message": "This is not in the list. Keep it as a new class?",
    }
    sheet.data_validation(1, column, rows, column, rule)
