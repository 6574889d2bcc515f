"""The files, frames and texts that are added to a corpus's pool. They need no labels."""

from collections.abc import Sequence
from dataclasses import replace

from textgauge.bench.corpora.options import NO_COLUMN, InMemory, ReadOptions
from textgauge.bench.corpora.sources import SourceTables, open_source
from textgauge.bench.corpora.tables.columns import ColumnError
from textgauge.bench.corpora.tables.roles import Roles, find_roles
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted


def open_pool(source: SourceTables, options: ReadOptions) -> list[RawTable]:
    """A file of the corpus's own type is taken to be saved as the corpus is."""
    tables = []
    for given in dict.fromkeys(options.pool):
        if isinstance(given, InMemory):
            from textgauge.bench.corpora.readers import memory

            tables += [replace(table, name="pool") for table in memory.read_unlabelled(given.data)]
            continue
        own = ReadOptions(label_column=NO_COLUMN)
        if source.suffix and given.lower().endswith(source.suffix):
            own = replace(
                own, encoding=options.encoding, delimiter=options.delimiter, header=options.header
            )
        tables += open_source(given, own, needs_labels=False).tables
    return tables


def pool_roles(table: RawTable, corpus: RawTable, roles: Roles) -> Roles:
    """The corpus's own columns where the table has them. Its labels, if any, are not read."""
    if (table.matrix is None) != (corpus.matrix is None) or (
        table.feature_names and table.feature_names != corpus.feature_names
    ):
        kind = "texts" if corpus.matrix is None else "a matrix with the same features"
        raise TextgaugeError(f"{table.name} cannot join the pool. Give {kind}, as in the corpus.")
    own = {name.casefold() for name in table.columns} if table.named else set()

    def present(columns: Sequence[str | None]) -> tuple[str, ...]:
        return tuple(name for name in columns if name and name.casefold() in own)

    if roles.by and not present([roles.by]):
        raise TextgaugeError(
            f"{table.name} has no column {roles.by!r}. Add it, so that each text has its group."
        )
    has_same_text = present(roles.text) == roles.text
    options = ReadOptions(
        text_columns=roles.text if has_same_text else (),
        label_column=NO_COLUMN,
        split_column=NO_COLUMN,
        id_column=next(iter(present([roles.id])), None),
        by=roles.by,
        predictions=present(roles.predictions) if has_same_text else (),
    )
    try:
        found = find_roles(table, options)
    except ColumnError as error:
        raise TextgaugeError(
            f"It is not clear which of {quoted(error.columns)} holds the texts of {table.name}. "
            f"Name the column as in the corpus: {quoted(roles.text)}."
        ) from error
    if roles.is_pair and len(found.text) < 2:
        raise TextgaugeError(
            f"The corpus holds pairs, so {table.name} needs the columns {quoted(roles.text)} too."
        )
    return replace(found, is_pair=roles.is_pair)
