"""The source of a labelling project, row by row: how it was read, and its cells as written."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from textgauge.bench.corpora.opening import Tables, open_tables
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.origins import Origin
from textgauge.bench.corpora.reading import Reading, read_corpus
from textgauge.bench.corpora.tables.names import FINAL_COLUMN
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.corpora.unlabelled import Unlabelled
from textgauge.bench.errors import TextgaugeError


class Document(NamedTuple):
    text: str
    labels: Labels | None  # None in the pool
    part: str | None = None
    group: str | None = None
    round: int = 0


@dataclass(frozen=True, eq=False)
class Source:
    """Rows are numbered from 0: those of the main table, and then those of the pool's files."""

    given: Any
    options: ReadOptions
    reading: Reading
    tables: Tables

    @classmethod
    def open(cls, given: Any, options: ReadOptions) -> "Source":
        reading = read_corpus(given, options, needs_labels=False)
        if reading.corpus.matrix is not None:
            raise TextgaugeError(
                f"{reading.name} has numbers and no texts, and a sheet is matched by its texts. "
                "Put the labels into the file yourself, by the sheet's column 'row'."
            )
        return cls(given, options, reading, open_tables(given, options, needs_labels=False))

    @cached_property
    def documents(self) -> dict[int, Document]:
        """By row, with or without a label."""
        pool, tied = self.reading.pool, self.reading.tied
        found = labelled_documents(self.reading)
        for part in (pool, tied):
            for k, (row, text) in enumerate(zip(part.input_rows, part.texts or (), strict=True)):
                found[row] = Document(text, None, group=part.groups[k] if part.groups else None)
        return dict(sorted(found.items()))

    @cached_property
    def tied_rows(self) -> set[int]:
        return set(self.reading.tied.input_rows)

    @cached_property
    def merged_rows(self) -> set[int]:
        """The first row of each document whose label is made up of several."""
        if not self.reading.merged:
            return set()
        table, roles = self.tables.main, self.tables.roles
        keys = table.columns[roles.id or roles.text[-1]]
        joined = {keys[row] for row in range(len(table)) if row not in self.documents}
        return {row for row in [*self.reading.input_rows, *self.tied_rows] if keys[row] in joined}

    @cached_property
    def voted_rows(self) -> set[int]:
        """The documents whose label is not simply that of their own cells."""
        votes = zip(self.reading.input_rows, self.reading.votes or (), strict=False)
        final = self.tables.main.columns.get(FINAL_COLUMN, ())
        return {
            *(row for row, given in votes if len(given) > 1),
            *(row for row, cell in enumerate(final) if cell),
            *self.tied_rows,
            *self.merged_rows,
        }

    def is_in_pool(self, row: int) -> bool:
        return self.documents[row].labels is None and row not in self.tied_rows

    @cached_property
    def numbered_classes(self) -> Mapping[str, str]:
        """By number, if a file names the classes and the labels are numbers."""
        fitting = (
            numbered
            for numbered in self.tables.source.label_names
            if all(numbered.get(label) == name for label, name in self.reading.spelling.items())
        )
        return next(fitting, {})

    @property
    def next_round(self) -> int:
        """0 while there is nothing to learn from, since a batch is then drawn at random."""
        has_two_kinds = len(set(self.reading.corpus.labels)) > 1
        return max(self.reading.rounds or [0]) + 1 if has_two_kinds else 0

    def is_own(self, row: int) -> bool:
        """Whether the row is in the main table."""
        return row < len(self.tables.main)

    def origin(self, row: int) -> Origin:
        part, position = self._positions[row]
        return part.origin(position)

    def place(self, row: int) -> str:
        part, position = self._positions[row]
        return part.place(position)

    @cached_property
    def _positions(self) -> dict[int, tuple[Reading | Unlabelled, int]]:
        parts: list[Reading | Unlabelled] = [self.reading, self.reading.pool, self.reading.tied]
        return {row: (part, k) for part in parts for k, row in enumerate(part.input_rows)}


def labelled_documents(reading: Reading) -> dict[int, Document]:
    corpus, unset = reading.corpus, [None] * len(reading.corpus)
    rounds = reading.rounds or [0] * len(corpus)
    fields = corpus.texts or (), corpus.labels, corpus.parts or unset, corpus.groups or unset
    return dict(zip(reading.input_rows, map(Document, *fields, rounds), strict=True))
