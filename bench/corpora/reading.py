"""Whatever the user has, to a Corpus and an account of how it was read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.opening import open_tables
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.origins import InputRows, Origin
from textgauge.bench.corpora.sorted_rows import UNLABELLED, SortedRows
from textgauge.bench.corpora.sources import SourceTables
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.merging import MERGED, TIED
from textgauge.bench.corpora.tables.roles import Roles
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text
from textgauge.bench.corpora.tables.votes import Votes
from textgauge.bench.corpora.unlabelled import Unlabelled
from textgauge.bench.errors import Option, TextgaugeError

_PLACES_SHOWN = 5


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    places: list[str]  # of the first few


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    name: str
    format: str
    columns: list[str]
    text_columns: list[str]
    label_columns: list[str]
    split_column: str | None
    id_column: str | None
    by: str | None
    merged: int  # rows that joined the document of an earlier row; they do not count as skipped
    skipped: list[Skipped]
    notes: list[str]
    input_rows: Sequence[int]  # each document's position among all data rows, from 0
    input_row_count: int  # of the corpus's files in the order given, documents or not
    pool: Unlabelled
    tied: Unlabelled  # they count as skipped too
    votes: Sequence[Votes] | None  # on each document; None unless some document has several
    predictions: Mapping[str, Sequence[RawCell]]  # by column, each document's answer as written
    spelling: Mapping[str, str]  # a label as the file writes it, to the name of its class
    # In which each document was chosen for labelling; 0 if it was drawn at random. None if the
    # file does not say.
    rounds: Sequence[int] | None
    _rows: InputRows

    @property
    def unit(self) -> str:
        """What the user's editor calls a document's `line`, such as "row" in a spreadsheet."""
        return self._rows.unit

    def origin(self, document: int) -> Origin:
        return self._rows.origin(self.input_rows[document])

    def place(self, document: int) -> str:
        """Where the user finds a document in their own files, as their editor counts."""
        return self._rows.place(self.input_rows[document])

    def summary(self) -> dict[str, Any]:
        """What was read, fit for JSON and free of the documents' text."""
        corpus = self.corpus
        return {
            "name": self.name,
            "format": self.format,
            "documents": len(corpus),
            "classes": corpus.classes,
            "multi_label": corpus.multi_label,
            "holds_embeddings": corpus.holds_embeddings,
            "parts": dict(sorted(Counter(corpus.parts or ()).items())),
            "groups": len(set(corpus.groups or ())),
            "columns": self.columns,
            "text_columns": self.text_columns,
            "label_columns": self.label_columns,
            "split_column": self.split_column,
            "id_column": self.id_column,
            "by": self.by,
            "prediction_columns": list(self.predictions),
            "unlabelled": len(self.pool),
            "merged": self.merged,
            "skipped": sum(skipped.count for skipped in self.skipped),
            "skipped_rows": [asdict(skipped) for skipped in self.skipped],
            "notes": self.notes,
        }


def read_corpus(
    source: Any, options: ReadOptions | None = None, *, needs_labels: bool = True
) -> Reading:
    """Read a path, several paths, a DataFrame, or a pair of (texts or matrix, labels).

    Unless it `needs_labels`, a source without any gives an empty corpus and its rows as the pool.
    """
    options = options or ReadOptions()
    opened = open_tables(source, options, needs_labels=needs_labels)
    return _assemble(*opened, options, needs_labels)


def _assemble(
    source: SourceTables,
    table: RawTable,
    roles: Roles,
    added: Sequence[tuple[RawTable, Roles]],
    options: ReadOptions,
    needs_labels: bool,
) -> Reading:
    main = SortedRows(table, roles, options, source.label_names)
    every = [main]
    for each, its_roles in added:
        each.files = each.files or [each.name] * len(each)
        every.append(SortedRows(each, its_roles, options))
    roles, rows, skipped = main.roles, main.rows[""], _skipped(every)
    if not rows and (needs_labels or table.matrix is not None or not main.rows[UNLABELLED]):
        raise _no_documents(main, skipped)

    def kept(values: Sequence[Any] | None) -> Any:
        return None if values is None else [values[row] for row in rows]

    parts = kept(main.parts)
    is_split = len(set(parts or ())) > 1
    corpus = Corpus(
        kept(main.labelling.labels),
        kept(main.texts),
        parts=parts if is_split else None,
        groups=kept(main.groups),
    )
    features = None
    if table.matrix is not None:
        from textgauge.bench.corpora.matrices import kept_rows

        matrix, features = kept_rows(table, rows)
        named = [table.feature_names[k] if table.feature_names else str(k) for k in features]
        corpus = replace(corpus, matrix=matrix, feature_names=named)
    input_rows = InputRows([(each.table, each.roles.id) for each in every])
    votes = main.labelling.votes
    has_votes = any(len(given) > 1 for given in votes.values())
    tied = _unlabelled([main], TIED, features, input_rows)
    return Reading(
        corpus=corpus,
        name=source.name,
        format=table.format,
        columns=list(table.columns),
        text_columns=list(roles.text),
        label_columns=list(roles.labels),
        split_column=roles.split if is_split else None,
        id_column=roles.id,
        by=roles.by,
        merged=len(main.rows[MERGED]),
        skipped=skipped,
        notes=[*source.notes, *table.notes, *main.labelling.notes],
        input_rows=rows,
        input_row_count=len(table),
        pool=_unlabelled(every, UNLABELLED, features, input_rows),
        tied=replace(tied, votes=[votes[row] for row in tied.input_rows]),
        votes=[votes.get(row, ()) for row in rows] if has_votes else None,
        predictions={column: kept(table.columns[column]) for column in roles.predictions},
        spelling=main.labelling.spelling,
        rounds=_rounds(table, rows),
        _rows=input_rows,
    )


def _rounds(table: RawTable, rows: Sequence[int]) -> list[int] | None:
    if (cells := table.columns.get(names.ROUND_COLUMN)) is None:
        return None
    # A table with empty cells in a column of whole numbers is often saved with "2.0" for 2.
    rounds = [as_text(cells[row]).strip().removesuffix(".0") or "0" for row in rows]
    for row, number in zip(rows, rounds, strict=True):
        if not (number.isdecimal() and len(number) < 10):
            raise TextgaugeError(
                f"{table.name}, {table.place(row)}: the column {names.ROUND_COLUMN!r} has "
                f"{number[:40]!r}. Give the number of the round in which the row was chosen, or "
                "leave it empty if the row was drawn at random."
            )
    return list(map(int, rounds))


def _skipped(every: Sequence[SortedRows]) -> list[Skipped]:
    counts: Counter[str] = Counter()
    places: dict[str, list[str]] = defaultdict(list)
    for each in every:
        for reason, rows in each.rows.items():
            if rows and reason not in ("", MERGED, UNLABELLED):
                counts[reason] += len(rows)
                places[reason] += map(each.table.place, rows[:_PLACES_SHOWN])
    return [Skipped(reason, n, places[reason][:_PLACES_SHOWN]) for reason, n in counts.items()]


def _no_documents(main: SortedRows, skipped: Sequence[Skipped]) -> TextgaugeError:
    counts = {UNLABELLED: len(main.rows[UNLABELLED])} | {s.reason: s.count for s in skipped}
    why = ", ".join(f"{count:,} with {reason}" for reason, count in counts.items() if count)
    return TextgaugeError(
        f"{main.table.name} has no row with both a text and a label (rows: {why or 'none'}). "
        "Check that it is the labelled file, or name the columns with ",
        Option("text_column"),
        " and ",
        Option("label_column"),
        ".",
    )


def _unlabelled(
    every: Sequence[SortedRows], reason: str, features: Any, input_rows: InputRows
) -> Unlabelled:
    """The rows of all tables that are no documents of the corpus for this reason."""

    def gathered(columns: Sequence[Sequence[Any] | None]) -> Any:
        pairs = zip(every, columns, strict=True)
        found = [cells[row] for each, cells in pairs if cells for row in each.rows[reason]]
        return None if columns[0] is None else found

    matrix = None
    if features is not None:
        from textgauge.bench.corpora.matrices import in_columns

        matrix = in_columns([(each.table, each.rows[reason]) for each in every], features)
    ends = accumulate((len(each.table) for each in every), initial=0)
    return Unlabelled(
        texts=gathered([each.texts for each in every]),
        matrix=matrix,
        groups=gathered([each.groups for each in every]),
        predictions={
            column: gathered([each.answers(column) for each in every])
            for column in every[0].roles.predictions
        },
        votes=None,
        input_rows=gathered([range(start, end) for start, end in pairwise(ends)]),
        _rows=input_rows,
    )
