"""What each row of a table is: a document, part of the pool, or left out for a reason."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.label_cells import cell_items, tidy
from textgauge.bench.corpora.tables.labels import Labelling, read_labels
from textgauge.bench.corpora.tables.merging import TIED, merge_rows, repeat_texts
from textgauge.bench.corpora.tables.roles import Roles
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text
from textgauge.bench.corpora.tables.texts import read_texts
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import Option, TextgaugeError

NO_TEXT = "no text"
UNLABELLED = "no label"


class SortedRows:
    def __init__(
        self,
        table: RawTable,
        roles: Roles,
        options: ReadOptions,
        label_names: Sequence[Mapping[str, str]] = (),
    ) -> None:
        for row in table.set_aside:  # their cells must not count as classes
            for column in roles.labels:
                table.columns[column][row] = ""
        if options.id_column != NO_COLUMN:
            repeat_texts(table, roles)
        self.parts = _parts(table, roles.split)
        for column in roles.labels[:1]:
            _blank_hidden_labels(table, column, self.parts)
        self.labelling = read_labels(table, roles.labels, options, label_names)
        self.texts: list[str] | None
        self.texts, roles = read_texts(table, roles) if table.matrix is None else (None, roles)
        merge_rows(table, roles, self.labelling, options)
        if roles.labels and names.FINAL_COLUMN in table.columns:
            _take_final_labels(table, self.labelling)
        self.groups = [tidy(as_text(c)) for c in table.columns[roles.by]] if roles.by else None
        self.table, self.roles = table, roles
        self.rows: dict[str, list[int]] = defaultdict(list)  # by the reason to leave them out
        for row, labels in enumerate(self.labelling.labels):
            self.rows[table.set_aside.get(row) or self._reason(row, labels)].append(row)

    def _reason(self, row: int, labels: Labels | None) -> str:
        if self.texts is not None and (not self.texts[row] or self.texts[row].isspace()):
            return "neither text nor label" if labels is None else NO_TEXT
        if labels is not None and self.parts and not self.parts[row]:
            return "no part of the split"
        if self.groups and not self.groups[row]:
            return "no group"
        return UNLABELLED if labels is None else ""

    def answers(self, column: str) -> Sequence[RawCell]:
        own = {name.casefold(): self.table.columns[name] for name in self.roles.predictions}
        return own.get(column.casefold()) or [""] * len(self.table)


def _take_final_labels(table: RawTable, labelling: Labelling) -> None:
    """Someone has settled these documents, whatever their annotators said."""
    cells = table.columns[names.FINAL_COLUMN]
    items = cell_items(set(cells), exact=False)
    for row, cell in enumerate(cells):
        if cell and table.set_aside.get(row, TIED) == TIED:
            table.set_aside.pop(row, None)
            named = {labelling.spelling.get(item, item) for item in items[cell]}
            labelling.labels[row] = tuple(sorted(named))
    table.notes.append(f"A label in {names.FINAL_COLUMN!r} goes before any other of its document.")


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
