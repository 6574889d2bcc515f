"""One column of a table in LaTeX, with its width in ems."""

from collections.abc import Callable
from dataclasses import dataclass

from textgauge.reports.cells import AT_LEAST, Cell, ShownColumn
from textgauge.reports.formats.tex_text import escape, escape_prose, width, wrap

CENTRED = r"\multicolumn{1}{c}"
_BOLD = 1.17  # how much wider bold type is
_OUR_PROSE = ("x", "y", "analysis", "claim", "rule", "note")


@dataclass(frozen=True)
class Typeset:
    name: str
    spec: str
    header: str
    cells: list[str]
    lines: list[int]
    width: float


def typeset(column: ShownColumn, limit: float) -> Typeset:
    """Text wraps at `limit` ems."""
    return _number_column(column) if column.numeric else _text_column(column, limit)


def _number_column(column: ShownColumn) -> Typeset:
    """Flush right, with spreads of one width, so that the decimal points align."""
    distinct = set(column.cells)
    rests = {cell: _number_width(f"{cell.spread} {cell.marks}".strip()) for cell in distinct}
    rest = max(rests.values(), default=0)
    ems = max((_number_width(cell.value) for cell in distinct), default=0) + rest + 0.3 * (rest > 0)
    header, header_ems = _header(column, ems, "r")
    padded = len(set(rests.values())) > 1

    def source(cell: Cell) -> str:
        after = "~".join(
            filter(None, [_number(cell.spread), _styled("textit", escape(cell.marks))])
        )
        after = rf"\makebox[{rest:.2f}em][l]{{{after}}}" if padded else after
        return _number(cell.value) + (f"~{after}" if after else "")

    sources = {cell: source(cell) for cell in distinct}
    cells = [sources[cell] for cell in column.cells]
    if rest:  # a flush-right header would stand over the spreads alone
        header = f"{CENTRED}{{{header}}}"
    return Typeset(column.name, "r", header, cells, [1] * len(cells), max(ems, header_ems))


def _number(text: str) -> str:
    latex = escape(text.replace("-", "−").replace(f"{AT_LEAST} ", AT_LEAST))
    return latex.replace("{[}", "[").replace("{]}", "]").replace("{--}", "--")


def _number_width(text: str) -> float:
    return width(text.replace("-", "−").replace(f"{AT_LEAST} ", AT_LEAST))


def _text_column(column: ShownColumn, limit: float) -> Typeset:
    convert = escape_prose if column.name in _OUR_PROSE else escape
    sources, heights, ems = {}, {}, 0.0
    for cell in set(column.cells):
        lines = _lines(cell, limit, convert)
        ems = max(ems, 0.5 * (len(lines) > 1) + max(line_ems for _, line_ems in lines))
        first, *others = (source for source, _ in lines)
        indented = [first, *(rf"\enspace {line}" for line in others)]
        sources[cell], heights[cell] = _stack(indented, "t", "l"), len(lines)
    header, header_ems = _header(column, ems, "l")
    cells = [sources[cell] for cell in column.cells]
    lines_high = [heights[cell] for cell in column.cells]
    return Typeset(column.name, "l", header, cells, lines_high, max(ems, header_ems))


def _lines(cell: Cell, limit: float, convert: Callable[[str], str]) -> list[tuple[str, float]]:
    """Each line's source and width. The marks join the name's last line if there is room."""
    stretch = _BOLD if cell.own else 1
    lines = [
        (_styled("textbf", convert(line)) if cell.own else convert(line), stretch * width(line))
        for line in wrap(cell.value, limit / stretch)
    ]
    if not cell.marks:
        return lines
    source, ems = lines[-1]
    if (joined := ems + width(f" {cell.marks}")) <= limit:
        return [*lines[:-1], (f"{source} {_styled('textit', escape(cell.marks))}", joined)]
    return lines + [
        (_styled("textit", escape(line)), width(line)) for line in wrap(cell.marks, limit)
    ]


def _styled(command: str, source: str) -> str:
    return rf"\{command}{{{source}}}" if source else ""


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
