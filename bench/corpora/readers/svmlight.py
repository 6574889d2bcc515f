"""svmlight and LIBSVM: numbered labels, then feature:value pairs."""

import io
import re
from collections.abc import Sequence
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawTable, to_cell
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import excerpt

SUFFIXES = (".svmlight", ".svm", ".libsvm")
_SPACE_AFTER_COMMA = re.compile(r",\s+(?=[-+\d.]+(?:[\s,]|$))")
_COUNTS = re.compile(rb"\d+(\s+\d+){1,2}")  # of rows, features and labels, as a first line
_ROW = re.compile(r"([-+\d.,]+\s+)?(qid:\d+\s+)?\d+:[-+\d.eE]+(\s+\d+:|\s*$)")


def recognises(file: File) -> bool:
    lines = [text for line in file.head.splitlines()[:200] if (text := _without_comment(line))]
    rows = sum(bool(_ROW.match(line)) for line in lines)
    return file.suffix in SUFFIXES or 2 * rows > len(lines)


def read(file: File, options: ReadOptions) -> list[RawTable]:
    from scipy.sparse import csr_array

    numbers, lines = [], []
    for number, line in enumerate(file.lines(), 1):
        if text := _without_comment(line):
            numbers.append(number)
            lines.append(text.encode())
            limits.check_rows(len(lines), file.name)
    if lines and _COUNTS.fullmatch(lines[0]):
        del lines[0], numbers[0]
    if not lines:
        return []
    try:
        matrix, labels = _load(lines)
    except (ValueError, OverflowError) as error:
        bad = _first_bad(lines)
        raise TextgaugeError(
            f"{file.name}, line {numbers[bad]}: this is not svmlight "
            f"({excerpt(lines[bad].decode(), 40)}). "
            "A line has numbered labels, then feature:value pairs in rising order, as in "
            "2,5 7:1 19:0.5."
        ) from error
    columns = {"label": [to_cell(row) for row in labels]}
    return [RawTable(file.name, columns, numbers, "line", label="label", matrix=csr_array(matrix))]


def _without_comment(line: str) -> str:
    text = line.partition("#")[0].strip()
    return _SPACE_AFTER_COMMA.sub(",", text) if "," in text else text


def _load(lines: Sequence[bytes]) -> Any:
    from sklearn.datasets import load_svmlight_file

    # Features keep the file's own numbers, so that a training and a test file agree on them.
    return load_svmlight_file(io.BytesIO(b"\n".join(lines)), multilabel=True, zero_based=True)


def _first_bad(lines: Sequence[bytes]) -> int:
    """The library does not say where it failed, so halve the lines until one is left."""
    start, end = 0, len(lines)
    while end - start > 1:
        middle = (start + end) // 2
        try:
            _load(lines[start:middle])
            start = middle
        except (ValueError, OverflowError):
            end = middle
    return start
