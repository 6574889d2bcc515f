"""CSV, TSV and their kin."""

import re

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import grid
from textgauge.bench.corpora.readers.dialects import DELIMITERS, best_parse
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*$', re.I | re.M)
_OTHER_FORMAT = re.compile(r"%PDF|Rar!|7z|SQLite format|<(\?xml|!doctype|html|table)", re.I)


def recognises(file: File) -> bool:
    return True


def read(file: File, options: ReadOptions) -> list[RawTable]:
    if _OTHER_FORMAT.match(file.head) and file.suffix not in SUFFIXES:
        raise TextgaugeError(
            f"{file.name} is in a format that is not read. Save it as CSV, JSON Lines or Parquet, "
            "or as a zip of text files with one folder for each class."
        )
    hint = _EXCEL_HINT.match(file.head)
    given = _checked(options.delimiter or (hint[1] if hint else None))
    if given == " ":
        return [_by_line(file, options.header, first_word_apart=True)]
    # Any file of prose has commas, so one that is not named as a table must fit much better.
    tolerance = 0.99 if given else 0.75 if file.suffix in SUFFIXES else 0.1
    parse = best_parse(file, given or DELIMITERS, tolerance)
    if parse is None:
        return [_by_line(file, options.header)]
    if parse.broken_at:
        raise TextgaugeError(
            f"{file.name}, line {parse.broken_at}: a quote opens here and is not closed where the "
            "cell ends. Close it and double any quote inside the text, or check that the file is "
            "whole."
        )
    if hint:
        del parse.rows[0], parse.numbers[0]
    table = grid.to_table(
        file.name, parse.rows, parse.numbers, options.header, "line", parse.delimiter
    )
    encoding = "ascii" if file.data.isascii() and b"\0" not in file.data else file.encoding
    table.format = f"text delimited by {parse.delimiter!r}, in {encoding}"
    return [table]


def _checked(given: str | None) -> str | None:
    delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(given or "", given)
    if delimiter and (len(delimiter) != 1 or delimiter in "\"'\\\r\n"):
        raise TextgaugeError(f"{given!r} cannot be the delimiter. Give one character, or tab.")
    return delimiter


def _by_line(file: File, header: bool | None, first_word_apart: bool = False) -> RawTable:
    """A document on each line. The class is its first word, or else the name of the file."""
    numbers, rows = [], []
    for number, line in enumerate(file.lines(), 1):
        if text := line.strip():
            numbers.append(number)
            rows.append(text.split(maxsplit=1) if first_word_apart else [text])
            limits.check_rows(len(rows), file.name)
    table = grid.to_table(file.name, rows, numbers, header, "line")
    table.format = "lines of text"
    return table
