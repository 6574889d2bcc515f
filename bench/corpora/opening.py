"""A source to its tables of cells, with the role of each column."""

from dataclasses import replace
from typing import Any, NamedTuple

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.pool_files import open_pool, pool_roles
from textgauge.bench.corpora.sources import SourceTables, open_source
from textgauge.bench.corpora.tables.columns import NoLabelsError
from textgauge.bench.corpora.tables.combining import combine, set_apart_unlabelled
from textgauge.bench.corpora.tables.roles import Roles
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.wording import quoted


class Tables(NamedTuple):
    source: SourceTables
    main: RawTable
    roles: Roles
    pool: list[tuple[RawTable, Roles]]  # whose rows are all unlabelled


def open_tables(source: Any, options: ReadOptions, *, needs_labels: bool = True) -> Tables:
    try:
        opened = open_source(source, options, needs_labels)
        added = open_pool(opened, options)
    except OSError as error:
        raise TextgaugeError(
            f"{error.filename or 'The corpus'} cannot be opened ({error.strerror}). "
            "Check the path and its permissions."
        ) from error
    limits.check_rows(sum(map(len, [*opened.tables, *added])), "The corpus with its pool")
    tables, unlabelled = set_apart_unlabelled(opened.tables)
    if len(tables) == 1:  # a second file with the same first row settles it
        _refuse_doubtful_header(tables[0])
    try:
        table, roles = combine(tables, options)
    except NoLabelsError:
        if needs_labels:
            raise
        table, roles = combine(tables, replace(options, label_column=NO_COLUMN))
    pool = [(each, pool_roles(each, table, roles)) for each in added]
    for each in reversed(unlabelled):
        try:
            pool.insert(0, (each, pool_roles(each, table, roles)))
        except TextgaugeError:  # it was not asked for, so it must not stop the reading
            opened.notes.append(f"Left out, as unlabelled and unlike the corpus: {each.name!r}.")
    return Tables(opened, table, roles, pool)


def _refuse_doubtful_header(table: RawTable) -> None:
    if table.header_in_doubt:
        raise TextgaugeError(
            f"{table.name} begins with {quoted([*table.columns])}, which could be the names of "
            "its columns or a document. Say which with ",
            Option("header", True),
            " or ",
            Option("header", False),
            ".",
        )
