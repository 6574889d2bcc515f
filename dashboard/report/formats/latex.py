"""A table in booktabs style that fits the text width of whatever paper it is put in.

Widths are reckoned in ems. Names wrap, LaTeX picks the largest type in which the ems fit, and
columns that would not fit in the smallest go to a further table.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from dashboard.report.cells import AT_LEAST, Cell, ShownColumn, legend, marked_columns
from dashboard.report.formats.tex_text import escape, escape_prose, transliterate, width, wrap
from dashboard.report.table import Table

GAP = 0.9  # between two columns
ONE_COLUMN = 28.0  # wider tables span both columns of a two-column paper
COMFORTABLE = 43.0  # \scriptsize in the narrowest standard class: names wrap to stay below it
WIDEST = 48.5  # \tiny in the same
TEXT_LIMITS = (24.0, 20.0, 16.0, 13.0, 11.0, 9.0)
FLOAT_LINES = 40  # a table with more runs over pages
LONGEST_TEXT = 300
_IDENTIFYING = ("rank", "corpus", "group", "problem", "claim")
_OUR_PROSE = ("x", "y", "analysis", "claim", "rule", "note")


@dataclass(frozen=True)
class _Typeset:
    """One column in LaTeX."""

    name: str
    spec: str
    header: str
    cells: list[str]
    lines: list[int]
    width: float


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
    spellings = Counter(map(transliterate, {cell.value for cell in column.cells}))

    def text(name: str) -> str:
        if spellings[transliterate(name)] > 1 and transliterate(name) != name:
            name += f" ({' '.join(f'U+{ord(c):04X}' for c in name if not c.isascii())})"
        return name if len(name) <= LONGEST_TEXT else f"{name[:LONGEST_TEXT]}…"

    cells = [cell._replace(value=text(cell.value)) for cell in column.cells]
    return ShownColumn(column.name, column.entry, cells)


def _panels(columns: list[ShownColumn]) -> list[list[ShownColumn]]:
    """The columns in as few tables as can fit, each with those that name the rows."""
    widths = {column.name: _typeset(column, TEXT_LIMITS[-1]).width + GAP for column in columns}
    if sum(widths.values()) - GAP <= WIDEST:
        return [columns]
    naming = [column for column in columns if column.name in _IDENTIFYING]
    panels = [list(naming)]
    for column in (column for column in columns if column.name not in _IDENTIFYING):
        full = sum(widths[c.name] for c in (*panels[-1], column)) - GAP > COMFORTABLE
        if full and len(panels[-1]) > len(naming):
            panels.append(list(naming))
        panels[-1].append(column)
    return panels


def _panel(table: Table, shown: list[ShownColumn], number: int, panels: int) -> str:
    numbers = {c.name: _number_column(c) for c in shown if c.numeric}
    for limit in TEXT_LIMITS:
        columns = [numbers.get(c.name) or _text_column(c, limit) for c in shown]
        ems = sum(column.width + GAP for column in columns) - GAP
        if ems <= COMFORTABLE:
            break
    part = f" Part {number} of {panels}." if panels > 1 else ""
    label = re.sub(r"[^A-Za-z0-9:._-]+", "-", table.label or f"tab:{table.name}")
    label += f"-{number}" if number > 1 else ""
    caption = rf"\caption{{{escape_prose(table.caption + part)}}}\label{{{label}}}"
    size = [
        r"\small",
        *(rf"\ifdim\linewidth<{ems:.1f}em \{s}\fi" for s in ("footnotesize", "scriptsize", "tiny")),
        rf"\setlength{{\tabcolsep}}{{{GAP / 2}em}}",
    ]
    spec = f"@{{}}{''.join(column.spec for column in columns)}@{{}}"
    head = [r"\toprule", *_spanners(table, columns), _row([c.header for c in columns]), r"\midrule"]
    rows = [_row(cells) for cells in zip(*(column.cells for column in columns), strict=True)]
    notes = [
        rf"\multicolumn{{{len(columns)}}}{{@{{}}l@{{}}}}"
        rf"{{\makebox[0pt][l]{{\parbox[t]{{{max(0.9 * ems, 12):.1f}em}}"
        rf"{{\raggedright\strut {text}\strut}}}}}} \\"
        for text in [" ".join(_note(sentence) for sentence in _legend(shown))]
        if text
    ]
    foot = [r"\bottomrule", *([r"\addlinespace[2pt]"] if notes else []), *notes]
    if sum(map(max, zip(*(column.lines for column in columns), strict=True))) > FLOAT_LINES:
        lines = [
            r"\begingroup", *size, r"\setlength{\LTcapwidth}{\linewidth}",
            rf"\begin{{longtable}}{{{spec}}}", rf"{caption} \\", *head, r"\endfirsthead",
            r"\caption[]{Continued.} \\", *head, r"\endhead", *foot, r"\endfoot",
            *rows, r"\end{longtable}", r"\endgroup",
        ]  # fmt: skip
    else:
        float_ = "table" if ems <= ONE_COLUMN else "table*"
        lines = [
            rf"\begin{{{float_}}}[tbp]", r"\centering", caption, r"\smallskip", *size,
            rf"\begin{{tabular}}{{{spec}}}", *head, *rows, *foot, r"\end{tabular}",
            rf"\end{{{float_}}}",
        ]  # fmt: skip
    return "\n".join(lines) + "\n"


def _legend(columns: list[ShownColumn]) -> list[str]:
    names = {cell.value for column in columns if not column.numeric for cell in column.cells}
    respelled = any(c.isalpha() and transliterate(c) != c for name in names for c in name)
    return legend(columns) + (["Other scripts are transliterated."] if respelled else [])


def _note(sentence: str) -> str:
    """With a sign kept on one line with its first word."""
    sign, _, rest = sentence.partition(" ")
    return f"{escape(sign)}~{escape(rest)}"


def _row(cells: list[str] | tuple[str, ...]) -> str:
    return " & ".join(cells) + r" \\"


def _spanners(table: Table, columns: list[_Typeset]) -> list[str]:
    cells, rules, first = [], [], 1
    for heading, members in groupby(columns, lambda column: table.spanners.get(column.name)):
        group = list(members)
        span = len(group)
        if heading and width(heading) <= sum(column.width + GAP for column in group) - GAP:
            last = group[-1] is columns[-1]
            cells.append(rf"\multicolumn{{{span}}}{{c{'@{}' * last}}}{{{escape(heading)}}}")
            rules.append(rf"\cmidrule({'l' if last else 'lr'}){{{first}-{first + span - 1}}}")
        else:
            cells.extend([""] * span)
        first += span
    return [_row(cells), "".join(rules)] if rules else []


def _typeset(column: ShownColumn, limit: float) -> _Typeset:
    return _number_column(column) if column.numeric else _text_column(column, limit)


def _number_column(column: ShownColumn) -> _Typeset:
    """Flush right, with spreads of one width, so that the decimal points align."""
    distinct = set(column.cells)
    rests = {cell: _number_width(cell.spread + cell.marks) for cell in distinct}
    rest = max(rests.values(), default=0)
    ems = max((_number_width(cell.value) for cell in distinct), default=0) + rest + 0.3 * (rest > 0)
    header, header_ems = _header(column, ems, "r")
    padded = len(set(rests.values())) > 1

    def source(cell: Cell) -> str:
        after = _number(cell.spread) + _marks(cell)
        after = rf"\makebox[{rest:.2f}em][l]{{{after}}}" if padded else after
        return _number(cell.value) + (f"~{after}" if after else "")

    sources = {cell: source(cell) for cell in distinct}
    cells = [sources[cell] for cell in column.cells]
    if rest:  # a flush-right header would stand over the spreads alone
        header = rf"\hfill{{}}{header}\hspace*{{\fill}}"
    return _Typeset(column.name, "r", header, cells, [1] * len(cells), max(ems, header_ems))


def _number(text: str) -> str:
    latex = escape(text.replace("-", "−").replace(f"{AT_LEAST} ", AT_LEAST))
    return latex.replace("{[}", "[").replace("{]}", "]").replace("{--}", "--")


def _number_width(text: str) -> float:
    return width(text.replace("-", "−").replace(f"{AT_LEAST} ", AT_LEAST))


def _text_column(column: ShownColumn, limit: float) -> _Typeset:
    convert = escape_prose if column.name in _OUR_PROSE else escape
    sources, heights, ems = {}, {}, 0.0
    for cell in set(column.cells):
        lines = wrap(cell.value, limit)
        indent = 0.5 * (len(lines) > 1)
        ems = max(ems, indent + max(width(lines[-1] + cell.marks), *map(width, lines)))
        first, *others = map(convert, lines)
        indented = [first, *(rf"\enspace {line}" for line in others)]
        indented[-1] += _marks(cell)
        sources[cell], heights[cell] = _stack(indented, "t", "l"), len(lines)
    header, header_ems = _header(column, ems, "l")
    cells = [sources[cell] for cell in column.cells]
    lines_high = [heights[cell] for cell in column.cells]
    return _Typeset(column.name, "l", header, cells, lines_high, max(ems, header_ems))


def _marks(cell: Cell) -> str:
    return rf"\textsuperscript{{{escape(cell.marks)}}}" if cell.marks else ""


def _header(column: ShownColumn, ems: float, alignment: str) -> tuple[str, float]:
    """The symbol, or else the title in lines about as wide as the column; and its width."""
    entry = column.entry
    if entry.latex:
        return entry.latex, width(entry.symbol.replace("_", "")) + 0.3
    lines = wrap(entry.title, max(ems, width(entry.title) / 2.2, *map(width, entry.title.split())))
    return _stack(list(map(escape, lines)), "b", alignment), max(map(width, lines))


def _stack(lines: list[str], anchor: str, alignment: str) -> str:
    if len(lines) == 1:
        return lines[0]
    body = r" \\ ".join(lines)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{alignment}@{{}}}}{body}\end{{tabular}}"
