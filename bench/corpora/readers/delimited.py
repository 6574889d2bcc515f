"""CSV, TSV and their kin.

Free text is full of commas and stray quotes, and one may come long after any sample. So a
dialect is judged by how well the file parses in it, and the whole file settles a tie.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from bench.corpora import limits
from bench.corpora.files import File
from bench.corpora.options import ReadOptions
from bench.corpora.readers import grid
from bench.corpora.table import Table
from bench.errors import TextgaugeError

SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
# In order of preference: of two marks that fit alike, the one more usual in prose is the text's.
_DELIMITERS = "\t|;,"
_QUOTINGS: list[dict[str, Any]] = [
    {"quotechar": '"'},
    {"quoting": csv.QUOTE_NONE},
    {"quotechar": '"', "escapechar": "\\"},
    {"quotechar": "'"},
]
_SAMPLE_LINES = 2000
_SAMPLE_CHARACTERS = 500_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*', re.I)
_OTHER_FORMAT = re.compile(r"%PDF|Rar!|7z|SQLite format|<(\?xml|!doctype|html)", re.I)


@dataclass
class _Parse:
    delimiter: str
    quoting: dict[str, Any]
    rows: list[grid.Row] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    stray_quotes: int = 0
    broken_at: int | None = None  # the line where a quote opens and is never rightly closed
    lines: int = 0

    def misfit(self) -> float:
        """The share of lines that go against this dialect."""
        if not self.rows:
            return 1.0
        start = grid.first_row(self.rows)
        rows = self.rows[start:]
        width = len(rows[0]) if len(rows[0]) > 1 else grid.usual_width(rows)
        if width < 2:
            return 1.0
        # A text that was cut up can be mended; a row that lacks the delimiter cannot.
        odd = sum(1 if len(row) < width else 0.5 for row in rows if len(row) != width)
        broken = self.lines - self.broken_at + 1 if self.broken_at else 0
        return (odd + self.stray_quotes / 4 + broken) / (len(rows) + broken)


def recognises(file: File) -> bool:
    return True


def read(file: File, options: ReadOptions) -> list[Table]:
    if _OTHER_FORMAT.match(file.head) and file.suffix not in SUFFIXES:
        raise TextgaugeError(
            f"{file.name} is in a format that is not read. Save it as CSV, JSON Lines or Parquet, "
            "or as a zip of text files with one folder for each class."
        )
    csv.field_size_limit(2**31 - 1)
    parse = _best_parse(file, _given_delimiter(options.delimiter))
    if parse is None:
        return [_one_column(file, options)]
    if parse.broken_at:
        raise TextgaugeError(
            f"{file.name}, line {parse.broken_at}: a quote opens here and is not closed where the "
            "cell ends. Close it and double any quote inside the text, or check that the file is "
            "whole."
        )
    table = grid.to_table(
        file.name, parse.rows, parse.numbers, options.header, "line", parse.delimiter
    )
    encoding = "ascii" if file.data.isascii() and b"\0" not in file.data else file.encoding
    table.format = f"text delimited by {parse.delimiter!r}, in {encoding}"
    return [table]


def _given_delimiter(given: str | None) -> str | None:
    delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(given or "", given)
    if delimiter and (len(delimiter) != 1 or delimiter in "\"'\\\r\n"):
        raise TextgaugeError(f"{given!r} cannot be the delimiter. Give one character, or tab.")
    return delimiter


def _best_parse(file: File, given: str | None) -> _Parse | None:
    """None for lines of plain text."""
    sample = _sample(file.lines())
    text = "".join(sample)
    is_whole = next(islice(file.lines(), len(sample), None), None) is None
    hint = _EXCEL_HINT.fullmatch(sample[0].strip("\n"))
    given = given or (hint[1] if hint else None)
    trials = [
        _parse(file.name, sample, delimiter, quoting, is_whole)
        for delimiter in given or _DELIMITERS
        if delimiter in text
        for quoting in _QUOTINGS
    ]
    misfits = [trial.misfit() for trial in trials]
    least = min(misfits, default=1.0)
    if least > (0.99 if given else 0.75 if file.suffix in SUFFIXES else 0.1):
        return next(
            (trial for trial in trials if trial.broken_at and file.suffix in SUFFIXES), None
        )
    tied = [trial for trial, misfit in zip(trials, misfits, strict=True) if misfit == least]
    best: tuple[float, _Parse] | None = None
    for trial in tied:
        if trial.delimiter != tied[0].delimiter:
            break
        parse = (
            trial if is_whole else _parse(file.name, file.lines(), trial.delimiter, trial.quoting)
        )
        misfit = parse.misfit()
        if best is None or misfit < best[0]:
            best = misfit, parse
        if not (parse.broken_at or parse.stray_quotes):
            break
    return best[1] if best else None


def _sample(lines: Iterable[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, _SAMPLE_LINES):
        sample.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(sample) > 50:
            break
    return sample


def _parse(
    name: str, lines: Iterable[str], delimiter: str, quoting: dict[str, Any], is_whole: bool = True
) -> _Parse:
    parse = _Parse(delimiter, quoting)
    dialect = {"delimiter": delimiter, "skipinitialspace": True, **quoting}
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for parse.lines, line in enumerate(lines, 1):
            taken.append(line)
            yield line

    source = remembered()
    reader = csv.reader(source, strict=True, **dialect)
    while True:
        taken.clear()
        try:
            row = next(reader, None)
        except csv.Error as error:
            is_open = "end of data" in str(error)
            if is_open and not is_whole and parse.rows:
                return parse
            if is_open or (len(taken) > 1 and not taken[-1].rstrip().endswith('"')):
                parse.broken_at = parse.lines - len(taken) + 1
                parse.lines += sum(1 for _ in islice(source, _SAMPLE_LINES))
                return parse
            row = next(csv.reader(chain(taken[:-1], [taken[-1].rstrip()]), **dialect))
            parse.stray_quotes += 1
        if row is None:
            return parse
        first = parse.lines - len(taken) + 1
        if len(taken) > 1 and _are_rows(taken, delimiter, len(row)):
            parse.stray_quotes += len(taken)
        if any(map(str.strip, row)) and not (
            first == 1 and _EXCEL_HINT.fullmatch(taken[0][:20].strip("\n"))
        ):
            parse.rows.append(row)
            parse.numbers.append(first)
            if len(parse.rows) > limits.MAX_DOCUMENTS:
                limits.check_rows(len(parse.rows) - 1, name)


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether two stray quotes have swallowed lines that are each a full row of a TSV."""
    return delimiter == "\t" and all(line.count("\t") == width - 1 for line in lines)


def _one_column(file: File, options: ReadOptions) -> Table:
    """A document on each line: of use where the file's name is the class."""
    numbers, rows = [], []
    for number, line in enumerate(file.lines(), 1):
        if text := line.strip():
            numbers.append(number)
            rows.append([text])
            limits.check_rows(len(rows), file.name)
    table = grid.to_table(file.name, rows, numbers, options.header, "line")
    table.format = "lines of text"
    return table
