"""fastText: a document on each line, its labels marked by a prefix."""

import re

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, RawTable

SUFFIXES = (".ft",)
# A comma after the label, as in fastText's own examples, is no part of it.
_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+(?:,[^\s,]+)*)(?:\s*,)?")
_AS_CSV = re.compile(r"__label__[^\s,;]+[,;](?!\s|__label__)")


def recognises(file: File) -> bool:
    lines = [line for line in file.head.splitlines()[:100] if line.strip()]
    marked = sum("__label__" in line and not _AS_CSV.match(line) for line in lines)
    return bool(_LABEL.search(file.head)) and 2 * marked > len(lines)


def read(file: File, options: ReadOptions) -> list[RawTable]:
    texts: list[RawCell] = []
    labels: list[RawCell] = []
    numbers = []
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            pieces = _LABEL.split(line)
            texts.append("".join(pieces[::2]).strip())
            labels.append(tuple(pieces[1::2]))
            numbers.append(number)
            limits.check_rows(len(numbers), file.name)
    return [RawTable(file.name, {"text": texts, "label": labels}, numbers, "line", label="label")]
