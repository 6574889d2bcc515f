"""A document on each line, perhaps with its label at one end: `text@label`, `LABEL text`."""

import re
from collections.abc import Callable, Sequence

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import grid
from textgauge.bench.corpora.tables.table import RawTable, spread

Cut = Callable[[str], list[str]]  # a line to its cells
_MARKS = ("@", ":::", "::", "~", "^")
_LABEL = re.compile(r"[\w+-][\w +/&-]{0,39}")
_CODE = re.compile(r"[-+]?\d+|[A-Z]{2,}(?::\w+)?|\w+_\w+")  # 1, SPAM, NUM:date, card_lost


def read(file: File, options: ReadOptions, cut: Cut | None) -> RawTable:
    """Without a `cut`, the class can only be the name of the file."""
    numbers, rows = [], []
    for number, line in enumerate(file.lines(), 1):
        if text := line.strip():
            numbers.append(number)
            rows.append(cut(text) if cut else [text])
            limits.check_rows(len(rows), file.name)
    table = grid.to_table(file.name, rows, numbers, options, "line")
    table.format = "lines of text, each with its label" if cut else "lines of text"
    return table


def after_first_word(line: str) -> list[str]:
    return line.split(maxsplit=1)


def find_cut(file: File) -> Cut | None:
    """How the label is set off from the text, if nearly all lines agree."""
    sample = [text for line in spread([*file.lines()], 500) if (text := line.strip())]
    for mark in _MARKS:
        if cut := _cut_at(mark, sample):
            return cut
    rows = [row for row in map(after_first_word, sample) if len(row) == 2]
    # The first word of plain prose repeats too, so a label must look unlike one.
    is_set_off = (
        sum(first.islower() and not rest[0].islower() for first, rest in rows) > len(rows) / 2
    )
    codes = [
        first for first, _ in rows if _CODE.fullmatch(first) or (is_set_off and first.islower())
    ]
    return after_first_word if _are_labels(codes, len(sample)) else None


def _cut_at(mark: str, sample: Sequence[str]) -> Cut | None:
    """A cut at the last or the first `mark`, if that sets off a label. The text may have more."""
    cuts: list[tuple[Cut, int]] = [
        (lambda line: line.rsplit(mark, 1), -1),
        (lambda line: line.split(mark, 1), 0),
    ]
    for cut, side in cuts:
        ends = [cut(line)[side].strip() for line in sample if mark in line]
        if _are_labels(list(filter(_LABEL.fullmatch, ends)), len(sample)):
            return cut
    return None


def _are_labels(found: Sequence[str], lines: int) -> bool:
    return len(found) >= 0.95 * lines and 1 < len(set(found)) <= lines / 3
