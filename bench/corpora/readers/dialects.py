"""Delimited lines to rows, in the dialect that fits them best.

Free text is full of commas and stray quotes, and one may come long after any sample. So a
dialect is judged by how well the file parses in it, and the whole file has the last word.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.readers import grid
from textgauge.bench.corpora.tables.columns import ColumnProfile
from textgauge.bench.corpora.tables.table import spread

# In order of preference: of two marks that fit alike, the one more usual in prose is the text's.
DELIMITERS = "\t|;,"
_QUOTINGS: list[dict[str, Any]] = [
    {"quotechar": '"'},
    {"quoting": csv.QUOTE_NONE},
    {"quotechar": '"', "skipinitialspace": True},
    {"quotechar": '"', "escapechar": "\\"},
    {"quotechar": "'"},
]
# What is left at one end of the texts when the mark between labels is taken for the delimiter.
_STUCK_LABELS = (
    re.compile(r"[,;|\t](\w[^,;|\t]{0,40})$"),
    re.compile(r"^([^,;|\t]{1,40})[,;|\t]\S"),
)
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 200_000


@dataclass
class Parse:
    delimiter: str
    quoting: dict[str, Any]
    rows: list[grid.Row] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # of the rows, as a spreadsheet counts them
    has_line_breaks: bool = False  # inside cells, so that rows and lines are counted differently
    quoted_rows: int = 0
    stray_quotes: int = 0
    lost_lines: int = 0
    broken_at: int | None = None  # the line where a quote opens and is never rightly closed

    def misfit(self) -> float:
        """The share of lines that go against this dialect."""
        rows = self.rows[grid.first_row(self.rows) :] if self.rows else []
        width = rows and (len(rows[0]) if len(rows[0]) > 1 else grid.usual_width(rows))
        if not width or width < 2:
            return 1.0
        # A text that was cut up can be mended; a row that lacks the delimiter cannot.
        odd = sum(1 if len(row) == 1 else 0.5 for row in rows if len(row) != width)
        sample = spread(rows, 200)
        still_quoted = sum(any(map(_is_in_quotes, row)) for row in sample) / len(sample)
        faults = odd + self.stray_quotes / 4 + self.lost_lines
        doubts = (still_quoted > 0.5) + _has_stuck_labels(sample)
        return faults / (len(rows) + self.lost_lines) + doubts / 20

    def rules_out(self, other: "Parse") -> bool:
        """A CSV that plainly uses quotes is damaged by a stray one. A TSV may just use none."""
        relies_on_quotes = self.quoted_rows > 2 * (self.stray_quotes + bool(self.broken_at))
        is_alike = other.quoting.get("quotechar") == self.quoting.get("quotechar")
        return relies_on_quotes and self.delimiter == other.delimiter != "\t" and not is_alike


def best_parse(file: File, delimiters: str, tolerance: float) -> Parse | None:
    """None if no dialect fits all but a share `tolerance` of the lines."""
    csv.field_size_limit(2**31 - 1)
    sample = _sample(file.lines())
    is_whole = next(islice(file.lines(), len(sample), None), None) is None
    trials = []
    for delimiter in delimiters:
        if any(delimiter in line for line in sample):
            found = [_parse(Parse(delimiter, q), sample, file.name, is_whole) for q in _QUOTINGS]
            trials += [(parse.misfit(), parse) for parse in found if not found[0].rules_out(parse)]
    trials.sort(key=lambda trial: trial[0])
    if not trials or trials[0][0] > tolerance:
        # Only by the usual quoting: a valid cell may end in a backslash, or begin with '.
        broken = (p for _, p in trials if p.broken_at and p.quoting is _QUOTINGS[0])
        return next(broken, None) if tolerance > 0.5 else None
    if is_whole:
        return trials[0][1]
    first, *others = (parse for _, parse in trials if parse.delimiter == trials[0][1].delimiter)
    best = _parse(Parse(first.delimiter, first.quoting), file.lines(), file.name)
    for other in others:
        if (best.broken_at or best.stray_quotes) and not best.rules_out(other):
            rival = _parse(Parse(other.delimiter, other.quoting), file.lines(), file.name)
            best = min(best, rival, key=Parse.misfit)
            del rival
    return best


def one_column(file: File) -> Parse | None:
    """The file as one column of texts, if it is saved with CSV's quotes wherever they are due."""
    for delimiter in ",;\t":
        parse = _parse(Parse(delimiter, _QUOTINGS[0]), file.lines(), file.name)
        if not (parse.broken_at or parse.stray_quotes) and all(len(r) == 1 for r in parse.rows):
            return parse
    return None


def _sample(lines: Iterable[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, _SAMPLE_LINES):
        sample.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(sample) > 30:
            break
    return sample


def _parse(parse: Parse, lines: Iterable[str], name: str, is_whole: bool = True) -> Parse:
    dialect = {"delimiter": parse.delimiter, **parse.quoting}
    quote = parse.quoting.get("quotechar")
    opening = f"{parse.delimiter}{quote}"
    taken: list[str] = []  # the lines of the current row

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(remembered(), strict=True, **dialect)
    sheet_row = 0
    while True:
        sheet_row += 1
        number = reader.line_num + 1
        taken.clear()
        try:
            row = next(reader, None)
        except csv.Error as error:
            is_open = "end of data" in str(error)
            if is_open and not is_whole and parse.rows:
                return parse
            if is_open or (len(taken) > 1 and not taken[-1].rstrip().endswith('"')):
                parse.broken_at = parse.broken_at or number
                parse.lost_lines += len(taken)
                continue
            # Within one line a stray quote swallows nothing, so it can be let pass.
            row = next(csv.reader([*taken[:-1], taken[-1].rstrip()], **dialect))
            parse.stray_quotes += 1
        else:
            if row is None:
                return parse
            if len(taken) > 1 and _are_rows(taken, parse.delimiter, len(row)):
                parse.stray_quotes += len(taken)
            elif quote and (taken[0][:1] == quote or opening in taken[0]):
                parse.quoted_rows += 1
        if any(map(str.strip, row)):
            parse.rows.append(row)
            parse.numbers.append(sheet_row)
            parse.has_line_breaks |= sheet_row != number
            if len(parse.rows) > limits.MAX_DOCUMENTS:
                limits.check_rows(len(parse.rows) - 1, name)


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether two stray quotes have swallowed lines that are each a full row of a TSV."""
    return delimiter == "\t" and all(line.count("\t") == width - 1 for line in lines)


def _has_stuck_labels(rows: Sequence[grid.Row]) -> bool:
    texts = [max(row, key=len) for row in rows]
    for pattern, end in zip(_STUCK_LABELS, (slice(-50, None), slice(50)), strict=True):
        labels = [found[1] for text in texts if (found := pattern.search(text[end]))]
        if len(labels) > 0.9 * len(texts) and ColumnProfile(labels).repeats:
            return True
    return False


def _is_in_quotes(cell: str) -> bool:
    cell = cell.strip()
    return len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'"
