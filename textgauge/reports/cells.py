"""A table's values as the text that people read, for the screen, Markdown and LaTeX alike."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from textgauge.registry.queries.view import COUNTS
from textgauge.reports.choices import SPREADS
from textgauge.reports.columns import describe, format_column, format_value, is_missing
from textgauge.reports.glossary import SELF_EVIDENT, ColumnMeaning
from textgauge.reports.marks import MARKS, in_words, own_rows, row_marks
from textgauge.reports.table import Table

MISSING = "–"
AT_LEAST = "≥"
SHOWN_WORDS = 5  # of a list of words; the formats for programs have them all
_OWN = "Corpora in bold were added to those that come with textgauge."
_NAMING = ("problem", "label", "group", "corpus")  # the first that is shown carries a row's marks
_IDENTIFYING = (
    *("scope", "corpus", "model", "group", "problem", "label", "learner", "method", "average"),
    *("x", "y", "x_method", "y_method", "tasks", "claim"),
)


class Cell(NamedTuple):
    value: str
    spread: str = ""  # "(0.06)" or "[0.31, 0.39]"
    marks: str = ""  # "(provisional)"
    own: bool = False  # names one of the user's corpora, among shipped ones

    def __str__(self) -> str:
        return " ".join(filter(None, (self.value, self.spread, self.marks)))


@dataclass(frozen=True)
class ShownColumn:
    name: str
    entry: ColumnMeaning
    cells: list[Cell]

    @property
    def numeric(self) -> bool:
        return self.entry.digits is not None


def shown_columns(table: Table) -> list[ShownColumn]:
    """The table's columns in words, without the rows' marks."""
    return [ShownColumn(name, table.meaning(name), _cells(table, name)) for name in table.columns]


def marked_columns(table: Table) -> list[ShownColumn]:
    """The same with the marks after each row's name."""
    columns = shown_columns(table)
    naming = next((name for name in _NAMING if name in table.columns), table.columns[0])
    cells = columns[table.columns.index(naming)].cells
    for row, marks in enumerate(row_marks(table.frame, table.columns)):
        if marks:
            cells[row] = cells[row]._replace(marks=f"({in_words(marks)})")
    return columns


def full_caption(table: Table, columns: list[ShownColumn]) -> str:
    """The caption and what these columns mean, unless the caption is the user's own."""
    return " ".join([table.caption, *([] if table.own_caption else definitions(columns))])


def definitions(columns: list[ShownColumn]) -> list[str]:
    """A sentence for each column whose heading does not explain itself."""
    return [
        f"{column.entry.symbol or column.entry.title}: {column.entry.definition}"
        for column in columns
        if column.entry.definition and (column.entry.symbol or column.name not in SELF_EVIDENT)
    ]


def legend(columns: list[ShownColumn]) -> list[str]:
    """A sentence for each sign and mark that appears in the columns."""
    numbers = {cell for column in columns if column.numeric for cell in column.cells}
    cells = numbers.union(*(column.cells for column in columns if not column.numeric))
    starts = {cell.value[:1] for cell in numbers} | {cell.spread[:1] for cell in numbers}
    marks = " ".join({cell.marks for cell in cells})
    meanings = {
        "(": "Standard deviations are in parentheses.",
        "[": "95% intervals are in brackets.",
        AT_LEAST: f"{AT_LEAST} marks a lower bound, from a curve that was still rising.",
        MISSING: "A dash means that there is no value.",
    }
    sentences = [sentence for start, sentence in meanings.items() if start in starts]
    sentences += [f"{m.words.capitalize()}: {m.reason}." for m in MARKS if m.words in marks]
    return sentences + [_OWN] * any(cell.own for cell in cells)


def rows_left_out(table: Table, shown: int) -> list[str]:
    """A sentence that says so, if the table has more rows than are shown."""
    count = len(table.frame)
    return [f"These are the first {shown:,} of {count:,} rows."] if count > shown else []


def notes(table: Table) -> dict[str, list[str]]:
    """Each note with the names of its rows, or with none if it is about every row."""
    frame = table.frame
    if "note" not in frame:
        return {}
    said = ["", *(f"{mark.words.capitalize()}." for mark in MARKS)]  # by the row's marks
    noted = frame[~frame["note"].fillna("").isin(said)]
    if noted.empty:
        return {}
    naming = [name for name in _IDENTIFYING if name in table.columns and frame[name].nunique() > 1]
    found: dict[str, list[str]] = {}
    for note, *parts in zip(noted["note"], *(format_column(noted, c) for c in naming), strict=True):
        found.setdefault(note, []).append(" / ".join(filter(None, parts)))
    return {
        note: names if naming and len(names) < len(frame) else [] for note, names in found.items()
    }


def _cells(table: Table, name: str) -> list[Cell]:
    """Equal values share one cell: the raw curves have millions of values, and few that differ."""
    frame, entry = table.frame, describe(name)

    def values(column: str, default: Any = None) -> list[Any]:
        return frame[column].tolist() if column in frame else [default] * len(frame)

    if name in ("top_words", "ask_about"):
        return [Cell(format_value(name, words[:SHOWN_WORDS])) for words in values(name)]
    if name == "corpus":
        title_cell = cache(lambda title, own: Cell(title, own=own))
        return list(map(title_cell, format_column(frame, name), own_rows(frame)))
    if entry.digits is None:
        return list(map(cache(Cell), (format_value(name, value) for value in values(name))))

    @cache
    def number_cell(value: Any, at_least: bool, own_digits: int, *ends: Any) -> Cell:
        digits = table.digits if own_digits and table.digits is not None else int(own_digits)
        number = MISSING
        if not is_missing(value):
            number = (f"{AT_LEAST} " if at_least else "") + format_value(name, value, digits=digits)
        return Cell(number, _spread(name, ends, digits))

    # A table of unlike figures says row by row how many digits each has.
    row_digits = values("digits", entry.digits) if entry.digits else [0] * len(frame)
    ends = [values(name + ending) for ending in SPREADS[table.spreads.get(name, "none")]]
    cells = list(map(number_cell, values(name), values(f"{name}_at_least"), row_digits, *ends))
    if name not in COUNTS:
        return cells
    # Of what cannot be learnt, a count says only how soon a poor F1 is reached.
    learnt = values("learnable" if "learnable" in frame else "learnable_problems", True)
    return [
        cell if is_missing(known) or known else Cell(MISSING)
        for cell, known in zip(cells, learnt, strict=True)
    ]


def _spread(name: str, ends: tuple[Any, ...], digits: int) -> str:
    """A standard deviation in parentheses, or an interval's two ends in brackets."""
    if not ends or any(map(is_missing, ends)):
        return ""
    if len(ends) == 1:
        sd = f"{name}_sd"
        is_factor = describe(sd).style == "factor"  # which has digits of its own
        return f"({format_value(sd, ends[0], digits=None if is_factor else digits)})"
    between = "–" if digits == 0 and ends[0] >= 0 else ", "  # counts have commas of their own
    return f"[{between.join(format_value(name, end, digits=digits) for end in ends)}]"
