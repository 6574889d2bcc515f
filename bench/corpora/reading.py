"""Whatever the user has, to a Corpus and an account of how it was read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.sources import SourceTables, open_source
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.combining import combine
from textgauge.bench.corpora.tables.labels import read_labels, tidy
from textgauge.bench.corpora.tables.merging import MERGED, merge_rows
from textgauge.bench.corpora.tables.roles import Roles
from textgauge.bench.corpora.tables.table import RawTable, as_text
from textgauge.bench.corpora.tables.texts import read_texts
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.wording import quoted

NO_TEXT = "no text"
NO_LABEL = "no label"
_PLACES_SHOWN = 5


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    places: list[str]  # of the first few


@dataclass(frozen=True)
class Origin:
    """Where a document comes from."""

    row: int  # among the data rows of its file, from 1; where files are documents, among those
    id: str | None
    file: str | None  # None if there is only one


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
    _table: RawTable  # with no column but the id

    @property
    def input_row_count(self) -> int:
        """The data rows of all files in the order given, whether or not they became documents."""
        return len(self._table)

    def origin(self, document: int) -> Origin:
        table, row = self._table, self.input_rows[document]
        file = table.files[row] if table.files else None
        first = self._first_rows[file] if file and table.unit else 0
        id_ = as_text(table.columns["id"][row]) if self.id_column else ""
        return Origin(row - first + 1, id_ or None, file)

    @cached_property
    def _first_rows(self) -> dict[str, int]:
        files = self._table.files
        return {files[row]: row for row in reversed(range(len(files)))}

    def place(self, document: int) -> str:
        """Where the user finds a document in their own files, as their editor counts."""
        place, id_ = self._table.place(self.input_rows[document]), self.origin(document).id
        return f"{place}, id {id_[:80]}" if id_ and self._table.unit else place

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
            "merged": self.merged,
            "skipped": sum(skipped.count for skipped in self.skipped),
            "skipped_rows": [asdict(skipped) for skipped in self.skipped],
            "notes": self.notes,
        }


def read_corpus(source: Any, options: ReadOptions | None = None) -> Reading:
    """Read a path, several paths, a DataFrame, or a pair of (texts or matrix, labels)."""
    options = options or ReadOptions()
    try:
        opened = open_source(source, options)
    except OSError as error:
        raise TextgaugeError(
            f"{error.filename or 'The corpus'} cannot be opened ({error.strerror}). "
            "Check the path and its permissions."
        ) from error
    return _assemble(opened, *combine(opened.tables, options), options)


def _assemble(source: SourceTables, table: RawTable, roles: Roles, options: ReadOptions) -> Reading:
    _refuse_doubtful_header(table, options)
    for row in table.set_aside:  # their cells must not count as classes
        for column in roles.labels:
            table.columns[column][row] = ""
    parts = _parts(table, roles.split)
    _blank_hidden_labels(table, roles.labels[0], parts)
    labels, notes = read_labels(table, roles.labels, options, source.label_names)
    texts, roles = read_texts(table, roles) if table.matrix is None else (None, roles)
    merge_rows(table, roles, labels, options)
    groups = [tidy(as_text(cell)) for cell in table.columns[roles.by]] if roles.by else None

    needed = {NO_TEXT: texts, "no part of the split": parts, "no group": groups}
    rows_by_reason = defaultdict(list)
    for row, reason in enumerate(_reasons(table, labels, needed)):
        rows_by_reason[reason].append(row)
    rows, merged = rows_by_reason.pop("", []), rows_by_reason.pop(MERGED, [])
    skipped = [
        Skipped(reason, len(found), [table.place(row) for row in found[:_PLACES_SHOWN]])
        for reason, found in rows_by_reason.items()
    ]
    if not rows:
        why = ", ".join(f"{entry.count:,} with {entry.reason}" for entry in skipped) or "none"
        raise TextgaugeError(
            f"{table.name} has no row with both a text and a label (rows: {why}). Check that it "
            "is the labelled file, or name the columns with ",
            Option("text_column"),
            " and ",
            Option("label_column"),
            ".",
        )

    def kept(values: Sequence[Any] | None) -> Any:
        return None if values is None else [values[row] for row in rows]

    parts = kept(parts)
    is_split = len(set(parts or ())) > 1
    corpus = Corpus(
        kept(labels), kept(texts), parts=parts if is_split else None, groups=kept(groups)
    )
    if table.matrix is not None:
        from textgauge.bench.corpora.matrices import kept_rows

        matrix, feature_names = kept_rows(table, rows)
        corpus = replace(corpus, matrix=matrix, feature_names=feature_names)
    ids = {"id": table.columns[roles.id]} if roles.id else {}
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
        merged=len(merged),
        skipped=skipped,
        notes=[*source.notes, *table.notes, *notes],
        input_rows=rows,
        _table=replace(table, columns=ids, matrix=None),
    )


def _refuse_doubtful_header(table: RawTable, options: ReadOptions) -> None:
    given = {name.casefold() for name in (*options.text_columns, options.label_column or "")}
    if table.header_in_doubt and given.isdisjoint(map(str.casefold, table.columns)):
        raise TextgaugeError(
            f"{table.name} begins with {quoted([*table.columns])}, which could be the names of "
            "its columns or a document. Say which with ",
            Option("header", True),
            " or ",
            Option("header", False),
            ".",
        )


def _reasons(
    table: RawTable, labels: Sequence[Labels | None], needed: Mapping[str, Sequence[str] | None]
) -> list[str]:
    """Why each row is not a document, or nothing if it is one."""
    reasons = [NO_LABEL if row is None else "" for row in labels]
    for reason, values in needed.items():
        for row, value in enumerate(values or ()):
            if not value or value.isspace():
                reasons[row] = reasons[row] or reason
    for row, reason in table.set_aside.items():
        reasons[row] = reason
    return reasons


def _parts(table: RawTable, column: str | None) -> list[str] | None:
    if column is None:
        return None
    cells = table.columns[column]
    part_of = {cell: names.part_mentioned(as_text(cell)) or "" for cell in set(cells)}
    for row, cell in enumerate(cells):
        if not part_of[cell] and as_text(cell).strip() and row not in table.set_aside:
            raise TextgaugeError(
                f"{table.name}, {table.place(row)}: the split column {column!r} has "
                f"{as_text(cell)[:40]!r}. Use train, dev and test, or ",
                Option("split_column", NO_COLUMN),
                ".",
            )
    return [part_of[cell] for cell in cells]


def _blank_hidden_labels(table: RawTable, column: str, parts: Sequence[str] | None) -> None:
    """A test part whose labels are secret often has -1 or ? in every row. That is no class."""
    cells = table.columns[column]
    pairs = set(zip(parts or (), cells, strict=False))
    tested = {cell for part, cell in pairs if part == "test"}
    others = {cell for part, cell in pairs if part != "test"}
    if others and tested in ({"-1"}, {"?"}) and not tested & others:
        cells[:] = ["" if cell in tested else cell for cell in cells]
