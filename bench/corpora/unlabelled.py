"""Documents that have no label: the pool, and those on which the annotators are tied."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textgauge.bench.corpora.origins import InputRows, Origin
from textgauge.bench.corpora.tables.table import RawCell
from textgauge.bench.corpora.tables.votes import Votes

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Unlabelled:
    """All sequences run in step. They are no part of the Corpus, nor of its content hash."""

    texts: Sequence[str] | None  # None if the corpus is a matrix
    matrix: csr_array | None  # with the columns of the corpus's matrix
    groups: Sequence[str] | None
    predictions: Mapping[str, Sequence[RawCell]]  # by column, as written; empty where there is none
    votes: Sequence[Votes] | None  # None for the pool
    input_rows: Sequence[int]  # from 0; the rows of added files come after all of the corpus's
    _rows: InputRows

    def __len__(self) -> int:
        return len(self.input_rows)

    @property
    def input_row_count(self) -> int:
        """The data rows of the corpus's files and of those that were added to the pool."""
        return len(self._rows)

    def origin(self, document: int) -> Origin:
        return self._rows.origin(self.input_rows[document])

    def place(self, document: int) -> str:
        return self._rows.place(self.input_rows[document])
