"""Records, perhaps nested, to a table. JSON, Parquet and data frames may all hold them."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.readers.annotations import RESPONSES, Ballots, plain_record
from textgauge.bench.corpora.readers.chats import Turns, choose_turns
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text, to_cell
from textgauge.bench.corpora.tables.votes import Votes, commonest


def to_table(name: str, records: Iterable[tuple[int, Any]], unit: str = "record") -> RawTable:
    columns: dict[str, list[RawCell]] = {}
    spelling: dict[str, str] = {}
    numbers: list[int] = []
    set_aside = {}
    ballots: dict[str, dict[int, Votes]] = {}
    asked: dict[int, Turns] = {}
    for row, (number, record) in enumerate(records):
        numbers.append(number)
        if not isinstance(record, dict):
            set_aside[row] = "no JSON object"
            continue
        for key, value in _flattened(plain_record(record), name):
            column = spelling.get(key) or _column_for(key, spelling)
            cells = columns.setdefault(column, [])
            if isinstance(value, Ballots):
                ballots.setdefault(column, {})[row] = value
                value = commonest(value)
            elif isinstance(value, Turns):
                asked[row] = value
            if len(cells) <= row:
                cells += [""] * (row - len(cells))
                cells.append(to_cell(value))
        if row % 1024 == 0 or len(columns) > limits.MAX_COLUMNS:
            limits.check_rows(row, name, len(columns))
    limits.check_rows(len(numbers), name, len(columns))
    for cells in columns.values():
        cells += [""] * (len(numbers) - len(cells))
    if asked and "text" in columns:
        choose_turns(columns, asked)
    return RawTable(name, columns, numbers, unit, set_aside=set_aside, ballots=ballots)


def read_printed_responses(table: RawTable) -> None:
    """Argilla's lists of responses, in a table that pandas has saved as text."""
    printed = [name for name in table.columns if name.endswith(RESPONSES)]
    for name in (name for name in printed if name not in table.ballots):
        keys = [key for key in (name, f"{name}.users", f"{name}.status") if key in table.columns]
        rows = zip(*(map(_unprinted, table.columns[key]) for key in keys), strict=True)
        read = to_table(table.name, enumerate(dict(zip(keys, row, strict=True)) for row in rows))
        table.columns = {key: cells for key, cells in table.columns.items() if key not in keys[1:]}
        table.columns |= read.columns
        table.ballots |= read.ballots


def _unprinted(cell: RawCell) -> Any:
    """NumPy prints its arrays without commas."""
    written = re.sub(r"""(?<=['"\d)\]])\s+(?=['"\d\[])""", ", ", as_text(cell))
    try:
        return ast.literal_eval(re.sub(r"array\(|,\s*dtype=\w+\)", "", written))
    except (SyntaxError, ValueError, TypeError, RecursionError):
        return cell


def _column_for(key: str, spelling: dict[str, str]) -> str:
    """One column for "Label" and "label", when records spell a key in both ways."""
    name = as_text(to_cell(key)).strip() or "unnamed"
    spelling[key] = spelling.setdefault(name.casefold(), name)
    return spelling[key]


def _flattened(
    record: dict[str, Any], name: str, prefix: str = "", depth: int = 1
) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            limits.check_nesting(depth + 1, name)
            yield from _flattened(value, name, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, value
