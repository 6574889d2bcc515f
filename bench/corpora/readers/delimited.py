"""CSV, TSV and their kin."""

import re

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.readers import foreign, grid, lines
from textgauge.bench.corpora.readers.dialects import DELIMITERS, best_parse, one_column
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*$', re.I | re.M)


def recognises(file: File) -> bool:
    return True


def read(file: File, options: ReadOptions) -> list[RawTable]:
    if not options.delimiter:
        foreign.refuse_text(file, file.suffix in SUFFIXES)
    hint = _EXCEL_HINT.match(file.head)
    given = _checked(options.delimiter or (hint[1] if hint else None))
    if given == " ":
        return [lines.read(file, options, lines.after_first_word)]
    is_table = file.suffix in SUFFIXES
    # Any file of prose has commas, so one that is not named as a table must fit much better.
    tolerance = 0.99 if given else 0.75 if is_table else 0.1
    parse = best_parse(file, given or DELIMITERS, tolerance)
    if parse is None or (not given and parse.delimiter == "," and parse.misfit() > 0.1):
        names_text = names.is_named(file.head.partition("\n")[0], names.ANY_TEXT_NAME)
        may_have_labels = not given and options.label_column != NO_COLUMN
        cut = lines.find_cut(file) if may_have_labels and not names_text else None
        if not cut and is_table and (parse is None or names_text):
            parse = one_column(file)
        if cut or parse is None:
            return [lines.read(file, options, cut)]
    if parse.broken_at:
        raise TextgaugeError(
            f"{file.name}, line {parse.broken_at}: a quote opens here and is not closed where the "
            "cell ends. Close it and double any quote inside the text, or check that the file is "
            "whole."
        )
    rows, numbers = parse.rows, parse.numbers
    if hint:  # Excel does not show that line
        rows, numbers = rows[1:], [number - 1 for number in numbers[1:]]
    unit = "row" if hint or parse.has_line_breaks else "line"
    table = grid.to_table(file.name, rows, numbers, options, unit, parse.delimiter)
    encoding = "ascii" if file.data.isascii() and b"\0" not in file.data else file.encoding
    table.format = f"text delimited by {parse.delimiter!r}, in {encoding}"
    return [table]


def _checked(given: str | None) -> str | None:
    delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(given or "", given)
    if delimiter and (len(delimiter) != 1 or delimiter in "\"'\\\r\n"):
        raise TextgaugeError(f"{given!r} cannot be the delimiter. Give one character, or tab.")
    return delimiter
