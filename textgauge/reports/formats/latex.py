"""A table in booktabs style that fits the text width of whatever paper it is put in.

Widths are reckoned in ems. Names wrap, LaTeX picks the largest type in which the ems fit, and
columns that would not fit in the smallest go to a further table.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from textgauge.reports.cells import Cell, ShownColumn, full_caption, legend, marked_columns
from textgauge.reports.formats.tex_columns import CENTRED, Typeset, typeset
from textgauge.reports.formats.tex_text import escape, escape_prose, transliterate, width
from textgauge.reports.glossary import ColumnMeaning
from textgauge.reports.table import Table

GAP = 0.8  # between two columns
ONE_COLUMN = 28.0  # wider tables span both columns of a two-column paper
COMFORTABLE = 43.0  # \scriptsize in the narrowest standard class: names wrap to stay below it
WIDEST = 47.0  # 6 point in the same
# Ever narrower text columns, each with the table's width at which it will do.
TEXT_LIMITS = {
    **dict.fromkeys((24, 20, 16, 13), COMFORTABLE),
    **dict.fromkeys((11, 9, 8, 6), WIDEST),
}
FLOAT_LINES = 40  # a table with more runs over pages
LONGEST_TEXT = 300
_SIZES = (r"\footnotesize", r"\scriptsize", r"\fontsize{6}{7}\selectfont")
# LaTeX allows no long table in two columns, so there it gets pages of its own.
_LEAVE_TWO_COLUMNS = (
    r"\csname if@twocolumn\endcsname\onecolumn\def\textgaugeresume{\endgroup\twocolumn}"
    r"\else\let\textgaugeresume\endgroup\fi"
)
_IDENTIFYING = ("rank", "corpus", "model", "group", "problem", "label", "claim")


def to_latex(table: Table) -> bytes:
    columns = [_distinguished(column) for column in marked_columns(table)]
    panels = _panels(columns)
    parts = [_panel(table, panel, number, len(panels)) for number, panel in enumerate(panels, 1)]
    source = "\n".join(parts)
    packages = "booktabs,longtable" if r"\begin{longtable}" in source else "booktabs"
    return f"% Needs \\usepackage{{{packages}}}\n{source}".encode()


def _distinguished(column: ShownColumn) -> ShownColumn:
    """With code points after names that would look alike once transliterated."""
    if column.numeric:
        return column
    distinct = set(column.cells)
    spellings = Counter(map(transliterate, {cell.value for cell in distinct}))

    def text(name: str) -> str:
        if spellings[transliterate(name)] > 1 and transliterate(name) != name:
            name += f" ({' '.join(f'U+{ord(c):04X}' for c in name if not c.isascii())})"
        return name if len(name) <= LONGEST_TEXT else f"{name[:LONGEST_TEXT]}…"

    changed = {cell: cell._replace(value=text(cell.value)) for cell in distinct}
    return replace(column, cells=[changed[cell] for cell in column.cells])


def _panels(columns: list[ShownColumn]) -> list[list[ShownColumn]]:
    """The columns in as few tables as can fit, each with those that name the rows."""
    widths = {column.name: typeset(column, min(TEXT_LIMITS)).width + GAP for column in columns}
    if sum(widths.values()) - GAP <= WIDEST:
        return [columns]
    naming = [column for column in columns if column.name in _IDENTIFYING]
    names = list(zip(*(column.cells for column in naming), strict=True))
    if len(set(names)) < len(columns[0].cells):
        numbers = [Cell(str(row + 1)) for row in range(len(columns[0].cells))]
        naming.insert(0, ShownColumn("row", ColumnMeaning("Row", "", 0), numbers))
        widths["row"] = typeset(naming[0], 0).width + GAP
    panels = [list(naming)]
    for column in (column for column in columns if column.name not in _IDENTIFYING):
        full = sum(widths[c.name] for c in (*panels[-1], column)) - GAP > COMFORTABLE
        if full and len(panels[-1]) > len(naming):
            panels.append(list(naming))
        panels[-1].append(column)
    return panels


def _panel(table: Table, shown: list[ShownColumn], number: int, panels: int) -> str:
    numbers = {c.name: typeset(c, 0) for c in shown if c.numeric}
    for limit, enough in TEXT_LIMITS.items():
        columns = [numbers.get(c.name) or typeset(c, limit) for c in shown]
        ems = _ems(columns)
        if ems <= enough:
            break
    part = f" Part {number} of {panels}." if panels > 1 else ""
    label = re.sub(r"[^A-Za-z0-9:._-]+", "-", table.label or f"tab:{table.name}")
    label += f"-{number}" if number > 1 else ""
    caption = rf"\caption{{{escape_prose(full_caption(table, shown) + part)}}}\label{{{label}}}"
    size = [
        r"\small",
        *(rf"\ifdim\linewidth<{ems:.1f}em {s}\fi" for s in _SIZES),
        rf"\setlength{{\tabcolsep}}{{{GAP / 2}em}}",
    ]
    spec = f"@{{}}{''.join(column.spec for column in columns)}@{{}}"
    headers = [column.header for column in columns]
    headers[-1] = headers[-1].replace(CENTRED, r"\multicolumn{1}{c@{}}")
    head = [r"\toprule", *_spanners(table, columns), _row(headers), r"\midrule"]
    rows = [_row(cells) for cells in zip(*(column.cells for column in columns), strict=True)]
    foot = [r"\bottomrule"]
    if note := escape(" ".join(_legend(shown))):
        foot += [
            r"\addlinespace[2pt]",
            rf"\multicolumn{{{len(columns)}}}{{@{{}}l@{{}}}}"
            rf"{{\makebox[0pt][l]{{\parbox[t]{{{max(0.9 * ems, 12):.1f}em}}"
            rf"{{\raggedright\strut {note}\strut}}}}}} \\",
        ]
    if sum(map(max, zip(*(column.lines for column in columns), strict=True))) > FLOAT_LINES:
        lines = [
            r"\begingroup", _LEAVE_TWO_COLUMNS, *size, r"\setlength{\LTcapwidth}{\linewidth}",
            rf"\begin{{longtable}}{{{spec}}}", rf"{caption} \\", *head, r"\endfirsthead",
            r"\caption[]{Continued.} \\", *head, r"\endhead", r"\bottomrule", r"\endfoot",
            *foot, r"\endlastfoot", *rows, r"\end{longtable}", r"\textgaugeresume",
        ]  # fmt: skip
    else:
        float_ = "table" if ems <= ONE_COLUMN else "table*"
        lines = [
            rf"\begin{{{float_}}}[tbp]", r"\centering", caption, r"\smallskip", *size,
            rf"\begin{{tabular}}{{{spec}}}", *head, *rows, *foot, r"\end{tabular}",
            rf"\end{{{float_}}}",
        ]  # fmt: skip
    return "\n".join(lines) + "\n"


def _ems(columns: list[Typeset]) -> float:
    return sum(column.width + GAP for column in columns) - GAP


def _legend(columns: list[ShownColumn]) -> list[str]:
    names = {cell.value for column in columns if not column.numeric for cell in column.cells}
    respelled = any(c.isalpha() and transliterate(c) != c for name in names for c in name)
    return legend(columns) + ["Other scripts are transliterated."] * respelled


def _row(cells: list[str] | tuple[str, ...]) -> str:
    return " & ".join(cells) + r" \\"


def _spanners(table: Table, columns: list[Typeset]) -> list[str]:
    cells, rules, first = [], [], 1
    for heading, members in groupby(columns, lambda column: table.spanners.get(column.name)):
        group = list(members)
        span = len(group)
        if heading and span > 1 and width(heading) <= _ems(group):
            last = group[-1] is columns[-1]
            cells.append(rf"\multicolumn{{{span}}}{{c{'@{}' * last}}}{{{escape(heading)}}}")
            rules.append(rf"\cmidrule({'l' if last else 'lr'}){{{first}-{first + span - 1}}}")
        else:
            cells.extend([""] * span)
        first += span
    return [_row(cells), "".join(rules)] if rules else []
