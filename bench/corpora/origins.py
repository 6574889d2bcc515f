"""Where in the user's files each row stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from textgauge.bench.corpora.tables.table import RawTable, as_text


@dataclass(frozen=True)
class Origin:
    """Where a document comes from."""

    row: int  # among the data rows of its file, from 1; where files are documents, among those
    id: str | None
    file: str | None  # None if the corpus has only one
    line: int | None = None  # the row that a spreadsheet shows, or the line of a text file


class InputRows:
    """The data rows of several tables, numbered through from 0. Only their ids are kept."""

    def __init__(self, tables: Sequence[tuple[RawTable, str | None]]) -> None:
        """Each table comes with the name of its column of ids."""
        self._tables = []
        for table, id_column in tables:
            ids = {"id": table.columns[id_column]} if id_column else {}
            first_rows = {table.files[row]: row for row in reversed(range(len(table.files)))}
            self._tables.append((replace(table, columns=ids, matrix=None, ballots={}), first_rows))

    def __len__(self) -> int:
        return sum(len(table) for table, _ in self._tables)

    @property
    def unit(self) -> str:
        return self._tables[0][0].unit

    def origin(self, input_row: int) -> Origin:
        table, first_rows, row = self._find(input_row)
        file = table.files[row] if table.files else None
        first = first_rows[file] if file and table.unit else 0
        id_ = as_text(table.columns["id"][row]) if table.columns else ""
        return Origin(row - first + 1, id_ or None, file, table.lines[row] if table.lines else None)

    def place(self, input_row: int) -> str:
        """Where the user finds the row, as their editor counts."""
        table, _, row = self._find(input_row)
        place, id_ = table.place(row), self.origin(input_row).id
        return f"{place}, id {id_[:80]}" if id_ and table.unit else place

    def _find(self, row: int) -> tuple[RawTable, dict[str, int], int]:
        for table, first_rows in self._tables:
            if row < len(table):
                return table, first_rows, row
            row -= len(table)
        raise IndexError(row)
