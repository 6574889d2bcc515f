"""The six formats of a table."""

from collections.abc import Callable
from typing import NamedTuple

from textgauge.reports.formats.data import to_csv, to_json, to_parquet
from textgauge.reports.formats.latex import to_latex
from textgauge.reports.formats.markdown import to_markdown
from textgauge.reports.formats.sheets import SHEET_FORMATS, render_sheet
from textgauge.reports.formats.xlsx import to_xlsx
from textgauge.reports.table import Table


class Format(NamedTuple):
    title: str
    extension: str
    write: Callable[[Table], bytes]
    text: bool = True


FORMATS = {
    "latex": Format("LaTeX", "tex", to_latex),
    "markdown": Format("Markdown", "md", to_markdown),
    "csv": Format("CSV", "csv", to_csv),
    "xlsx": Format("Excel", "xlsx", to_xlsx, text=False),
    "json": Format("JSON", "json", to_json),
    "parquet": Format("Parquet", "parquet", to_parquet, text=False),
}


def render(table: Table, format: str, *, piped: bool = False) -> bytes:
    if table.blank and format in SHEET_FORMATS:
        return render_sheet(table.name, table.frame, format, table.blank, piped=piped)
    return FORMATS[format].write(table)
