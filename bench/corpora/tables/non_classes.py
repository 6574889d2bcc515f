"""What stands in a column of labels but is no class: a mark for "no label", or a score."""

import re
from collections import Counter
from collections.abc import Collection

from textgauge.bench.corpora.tables.columns import MISSING, NUMBER
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.wording import quoted

_BLANK = re.compile(r"[-\u2010-\u2015\u2212?._/]+")
_NO_VALUE = re.compile(r"nan|NaN|<NA>|\\N|#(N/A|NV|REF!|VALUE!|NAME\?|DIV/0!|NULL!)")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}")
_NEGATIVE = re.compile(r"-(\d+)(?:\.0+)?")
_FINE = re.compile(r"[-+]?\d*[.,]\d{3,}")
_AS_CLASS = Option("exact_labels", True)


def marks_for_no_label(sizes: Counter[str], file_format: str, notes: list[str]) -> set[str]:
    """A dash, "?", nan, NA among numbers, -1 off the scale, or svmlight's 0 beside -1 and 1."""
    marks = set(filter(_BLANK.fullmatch, sizes))
    if not all(any(map(str.isalnum, label)) for label in sizes.keys() - marks):
        marks = set()  # "-" is a class beside "+"
    marks |= _missing_values(sizes.keys() - marks)
    if file_format == "svmlight" and sizes.keys() == {"-1", "0", "1"}:
        marks.add("0")
    negative = [label for label in sizes if _NEGATIVE.fullmatch(label)]
    others = [label for label in sizes if label not in (*marks, *negative)]
    if len(negative) == 1 and len(others) > 1:
        mark, usual = negative[0], [sizes[label] for label in others]
        numbers = [_number(label) for label in others if NUMBER.fullmatch(label)]
        is_end_of_scale = -_number(mark) == max(numbers, default=None)
        could_be_class = _number(mark) == -1 and 0 in numbers
        is_of_usual_size = sum(usual) / len(usual) / 2 <= sizes[mark] <= 2 * max(usual)
        if not (is_end_of_scale or (could_be_class and is_of_usual_size)):
            marks.add(mark)
        elif not is_end_of_scale or 10 * sizes[mark] < min(usual):
            notes.append(f"{mark!r} is read as a class. If it means no label, empty those cells.")
    if marks:
        note = f"Taken to mean no label: {quoted(sorted(marks))}. To read it as a class, use "
        notes.append(Message(note, _AS_CLASS, "."))
    return marks


def _missing_values(labels: set[str]) -> set[str]:
    """NA and None are classes among words, and nan is one among the codes of languages."""
    unsure = {label for label in labels if label.lower() in MISSING | {"none"}}
    sure = set(filter(_NO_VALUE.fullmatch, labels))
    if sum(bool(_LANGUAGE_CODE.fullmatch(label)) for label in labels) > max(10, len(labels) / 2):
        sure.discard("nan")
    others = labels - unsure - sure
    are_values = all(NUMBER.fullmatch(k) or k.lower() in ("true", "false") for k in others)
    return sure | unsure if len(others) > 1 and are_values else sure


def refuse_scores(labels: Collection[str], source: str, column: str) -> None:
    """Shares of votes and mean ratings would become dozens of classes that mean nothing."""
    values = [
        label for label in labels if not (_BLANK.fullmatch(label) or label.lower() in MISSING)
    ]
    if len(values) < 4 or not all(map(NUMBER.fullmatch, values)):
        return
    if all(0 <= _number(value) <= 1 for value in values) and any(map(is_share, values)):
        kind = "fractions between 0 and 1"
    elif len(values) > 20 and any(map(_FINE.fullmatch, values)):
        kind = f"{len(values):,} different decimal numbers"
    else:
        return
    raise TextgaugeError(
        f"{source}: column {column!r} holds {kind}, which look like scores and not classes. Turn "
        "them into classes first, such as yes from 0.5 up, or make each value a class with ",
        _AS_CLASS,
        ".",
    )


def is_share(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell.strip())) and 0 < _number(cell) < 1


def _number(written: str) -> float:
    return float(written.replace(",", "."))
