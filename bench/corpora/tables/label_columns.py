"""Several columns of labels: a flag for each class, slots that each hold one, or annotators."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import combinations
from typing import Any

from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import MISSING, YES, ColumnProfile
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text, spread
from textgauge.bench.corpora.tables.votes import Vote, Votes, look_like_votes

_POSITION = re.compile(
    r"\d+|(?<![a-z])(?:[a-z]|primary|secondary|tertiary|main|first|second|third)(?![a-z])|[\W_]"
)
_FILLERS = MISSING | {"0", "none", "-"}  # in a slot that is not needed
_ALIKE = 0.4  # Cohen's kappa, from which two 0/1 columns may be answers to one question
_ENOUGH_ROWS = 20


class Kind(Enum):
    FLAGS = "a 0/1 column for each class"
    SLOTS = "one of a document's labels in each column"
    VOTES = "a column for each annotator"


def kind_of(table: RawTable, columns: Sequence[str], votes: bool | None) -> Kind | None:
    """None if it is not clear. `votes` is what the user says."""
    if votes and _repeats_documents(table):  # then it is the rows or files that vote
        return kind_of(table, columns, None) or kind_of(table, columns, False)
    profiles = [ColumnProfile(table.columns[name]) for name in columns]
    are_flags = all(column.holds_answers for column in profiles)
    if votes or (votes is None and are_annotators(columns) and len(set(map(stem, columns))) == 1):
        return Kind.VOTES
    if votes is False:
        return Kind.FLAGS if are_flags else Kind.SLOTS
    if are_flags:
        if not _are_alike(profiles):
            return Kind.FLAGS
        return Kind.VOTES if are_annotators(columns) else None
    if often_agree(table, columns):
        return Kind.VOTES
    rows = _slots(table, columns, spread)
    several = [row for row in rows if len(row) > 1]
    repeated = sum(len(set(row)) < len(row) for row in several)
    firsts, others = {row[0] for row in rows if row}, [k for row in several for k in row[1:]]
    are_one_scheme = 2 * sum(label in firsts for label in others) >= len(others)
    return Kind.SLOTS if are_one_scheme and 10 * repeated <= len(several) else None


def often_agree(table: RawTable, columns: Sequence[str]) -> bool:
    return look_like_votes(_slots(table, columns, spread))


def stem(name: str) -> str:
    """What `Code 1`, `code_2` and `secondary code` have in common."""
    return _POSITION.sub("", name.casefold())


def are_annotators(titles: Sequence[str]) -> bool:
    return all(not names.VOTER_NAMES.isdisjoint(names.words_of(title)) for title in titles)


def as_slots(table: RawTable, columns: Sequence[str]) -> list[RawCell]:
    return [tuple(dict.fromkeys(row)) or "" for row in _slots(table, columns)]


def as_ballots(table: RawTable, columns: Sequence[str]) -> dict[int, Votes]:
    """Where annotators only tick a box, a blank is their no."""
    given = [table.columns[name] for name in columns]
    ticks = {as_text(cell).strip().lower() for cells in given for cell in set(cells)} - {""}
    blank = "no" if ticks <= YES else ""
    return {
        row: [
            Vote(name, cell if isinstance(cell, tuple) else (cell or blank,))
            for name, cell in zip(columns, cells, strict=True)
            if cell or blank
        ]
        for row, cells in enumerate(zip(*given, strict=True))
    }


def _slots(
    table: RawTable, columns: Sequence[str], select: Callable[[list[RawCell]], Any] = list
) -> list[list[str]]:
    """The labels of each row that `select` keeps."""
    given = [select(table.columns[name]) for name in columns]
    fillers = _FILLERS - {as_text(cell).strip().lower() for cell in set(given[0])} | {""}
    return [
        [
            label
            for cell in cells
            for label in ([cell] if isinstance(cell, str) else cell)
            if label.strip().lower() not in fillers
        ]
        for cells in zip(*given, strict=True)
    ]


def _repeats_documents(table: RawTable) -> bool:
    texts = max(map(ColumnProfile, table.columns.values()), key=lambda column: column.bulk)
    return texts.has_phrases and len(texts.counts) <= 0.75 * len(table)


def _are_alike(columns: Sequence[ColumnProfile]) -> bool:
    """Whether every two say yes about as often, and mostly to the same documents."""
    rows = spread(range(len(columns[0].cells)))

    def are_alike(one: ColumnProfile, other: ColumnProfile) -> bool:
        first, second = (
            [as_text(column.cells[row]).strip().lower() in YES for row in rows]
            for column in (one, other)
        )
        rarer, commoner = sorted([sum(first) / len(rows), sum(second) / len(rows)])
        by_chance = rarer * (1 - commoner) + commoner * (1 - rarer)
        differing = sum(a != b for a, b in zip(first, second, strict=True)) / len(rows)
        return commoner <= 1.5 * rarer and differing < (1 - _ALIKE) * by_chance

    return len(rows) >= _ENOUGH_ROWS and all(are_alike(*two) for two in combinations(columns, 2))
