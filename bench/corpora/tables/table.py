"""What every reader gives: named columns of plain cells, and where each row came from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.tables.votes import Votes

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RawCell = str | tuple[str, ...]  # "" where the value is missing, () for an empty list
_SAMPLE = 2000


@dataclass
class RawTable:
    name: str
    columns: dict[str, list[RawCell]]
    numbers: Sequence[int]  # of each row, as the user's editor counts them
    unit: str = "row"  # what `numbers` counts; empty where a row is a whole file
    files: Sequence[str] = ()  # of each row, where they come from several
    named: bool = True  # False: there was no header
    header_in_doubt: bool = False  # its header could as well be a document
    label: str | None = None  # the column that the format itself makes the label
    matrix: csr_array | None = None
    feature_names: Sequence[str] | None = None
    set_aside: dict[int, str] = field(default_factory=dict)  # rows that are no document, and why
    notes: list[str] = field(default_factory=list)
    format: str = ""
    lines: Sequence[int | None] = ()  # `numbers`, if a spreadsheet or a text editor shows them
    # By column and row, each annotator's answer. The cell itself holds the commonest.
    ballots: dict[str, dict[int, Votes]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.unit == "line" and not self.lines:
            self.lines = self.numbers
        limits.check_rows(len(self), self.name, len(self.columns))
        limits.check_bytes(sum(map(len, chain(*self.columns.values()))), self.name)

    def __len__(self) -> int:
        return len(self.numbers)

    def place(self, row: int) -> str:
        if not self.unit:
            return self.files[row]
        place = f"{self.unit} {self.numbers[row]}"
        return f"{self.files[row]}, {place}" if self.files else place


def to_cell(value: Any) -> RawCell:
    """A typed value as it would be written in a text file. What has no such form is missing."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if value is None or isinstance(value, Mapping):
        return ""
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | tuple | set | frozenset):
        items = (to_cell(item) for item in value)
        return tuple(item for item in items if isinstance(item, str)) or ("" if value else ())
    return to_cell(value.tolist()) if hasattr(value, "tolist") else str(value)


def as_text(cell: RawCell) -> str:
    return cell if isinstance(cell, str) else " ".join(cell)


def spread(cells: Sequence[Any], most: int = _SAMPLE) -> Sequence[Any]:
    """An even sample, since files are often sorted by class."""
    if len(cells) <= most:
        return cells
    return [cells[index * len(cells) // most] for index in range(most)]


def unique_names(names: Iterable[str]) -> list[str]:
    """Column names with blanks and repeats told apart by their position."""
    unique: dict[str, None] = {}
    for position, given in enumerate(names, 1):
        name = " ".join(given.split()) or f"column {position}"
        while name in unique:
            name = f"{name} ({position})"
        unique[name] = None
    return list(unique)


def stack(tables: Sequence[RawTable], model: RawTable | None = None) -> RawTable:
    """Tables one under another. Columns match by name in any case; a missing one is empty.

    Where the tables differ in form, the result follows `model`, or else the first.
    """
    if len(tables) == 1:
        return tables[0]
    first = model or tables[0]
    spellings = [name for table in (first, *tables) for name in table.columns]
    names = {name.casefold(): name for name in reversed(spellings)}
    keys = dict.fromkeys(map(str.casefold, spellings))
    limits.check_rows(sum(map(len, tables)), "The corpus", len(keys))
    columns: dict[str, list[RawCell]] = {names[key]: [] for key in keys}
    set_aside: dict[int, str] = {}
    files: list[str] = []
    ballots: dict[str, dict[int, Votes]] = {}
    for table in tables:
        for name, by_row in table.ballots.items():
            moved = {len(files) + row: votes for row, votes in by_row.items()}
            ballots.setdefault(names[name.casefold()], {}).update(moved)
        own = {name.casefold(): cells for name, cells in reversed(table.columns.items())}
        for key in keys:
            columns[names[key]] += own.get(key) or [""] * len(table)
        set_aside |= {len(files) + row: reason for row, reason in table.set_aside.items()}
        files += table.files or [table.name] * len(table)
    return RawTable(
        name=f"{tables[0].name} (with {len(tables) - 1} more)",
        columns=columns,
        numbers=list(chain.from_iterable(table.numbers for table in tables)),
        unit=first.unit if all(table.unit == first.unit for table in tables) else "row",
        files=files,
        named=first.named,
        label=first.label,
        matrix=None if first.matrix is None else _stack_matrices(tables),
        feature_names=first.feature_names,
        set_aside=set_aside,
        notes=list(dict.fromkeys(note for table in tables for note in table.notes)),
        format=", ".join(dict.fromkeys(table.format for table in tables)),
        lines=[line for table in tables for line in table.lines or [None] * len(table)],
        ballots=ballots,
    )


def _stack_matrices(tables: Sequence[RawTable]) -> csr_array:
    from scipy.sparse import vstack

    matrices = [table.matrix for table in tables if table.matrix is not None]
    width = max(matrix.shape[1] for matrix in matrices)
    for matrix in matrices:
        matrix.resize(matrix.shape[0], width)
    return vstack(matrices, format="csr")
