"""Several files or sheets to one table: parts of a split, shards, or one for each class."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import PurePosixPath

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.roles import ColumnError, Roles, find_roles
from textgauge.bench.corpora.tables.table import RawCell, RawTable, stack
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.wording import quoted

_FEW_ROWS = 10


def set_apart_unlabelled(tables: Sequence[RawTable]) -> tuple[list[RawTable], list[RawTable]]:
    """The tables of the corpus, and beside them those that are named as unlabelled."""
    steps = _own_steps(tables)
    unlabelled = [any(names.mentions(s, names.UNLABELLED_NAMES) for s in own) for own in steps]
    if all(unlabelled):
        return list(tables), []
    labelled = [table for table, no in zip(tables, unlabelled, strict=True) if not no]
    return labelled, list(compress(tables, unlabelled))


def combine(tables: Sequence[RawTable], options: ReadOptions) -> tuple[RawTable, Roles]:
    if len(tables) == 1:
        return tables[0], find_roles(tables[0], options)
    steps = _own_steps(tables)
    mentioned = [next(filter(None, map(names.part_mentioned, own)), None) for own in steps]
    _add_columns_from_names(tables, steps)
    main, roles = _main_table(tables, _without_split_to_come(options, tables))
    kept, parts, left_out = [], [], []
    for table, part in zip(tables, mentioned, strict=True):
        if _fits(table, main, roles):
            kept.append(table)
            parts.append(part)
        else:
            left_out.append(table.name)
    are_annotators = roles.id and not any(mentioned) and len({t.format for t in kept}) == 1
    if not are_annotators:  # who each label the same documents, in a file of their own
        _refuse_copies(kept, roles)
    _add_split(kept, parts)
    whole = stack(kept, main)
    if len(kept) > 1:
        whole.notes.append(f"Read as one corpus: {quoted([table.name for table in kept], 6)}.")
    if left_out:
        whole.notes.append(f"Left out, for lack of the text column: {quoted(left_out, 6)}.")
    label = roles.labels[0] if roles.labels else NO_COLUMN
    chosen = ReadOptions(roles.text, label, options.split_column, NO_COLUMN, options.by)
    found = find_roles(whole, chosen)
    return whole, replace(roles, split=found.split, by=found.by)


def _without_split_to_come(options: ReadOptions, tables: Sequence[RawTable]) -> ReadOptions:
    """The options may name the column "split", which the names of the files give only later."""
    if any("split" in table.columns for table in tables):
        return options
    return replace(
        options,
        split_column=None if options.split_column == "split" else options.split_column,
        by=None if options.by == "split" else options.by,
    )


def _own_steps(tables: Sequence[RawTable]) -> list[list[str]]:
    """Of each table's path, the folders and the name that the others do not all share."""
    paths = [PurePosixPath(table.name).parts for table in tables]
    shared = set.intersection(*map(set, paths))
    return [[step for step in path if step not in shared] for path in paths]


def _add_columns_from_names(tables: Sequence[RawTable], steps: list[list[str]]) -> None:
    """`label=spam/` gives a column "label"; spam.txt beside ham.txt gives a column "file"."""
    folders = [_without_parts("/".join(path[:-1])) for path in steps]
    files = [_without_parts(PurePosixPath("".join(path[-1:])).stem) for path in steps]
    for table, path in zip(tables, steps, strict=True):
        for key, value in (step.split("=", 1) for step in path if "=" in step):
            table.columns.setdefault(key, [value] * len(table))
    if any("=" in step for path in steps for step in path):
        return
    for key, values in (("folder", folders), ("file", files)):
        if len({re.sub(r"\d+", "", value) for value in values}) > 1:  # not just numbered shards
            for table, value in zip(tables, values, strict=True):
                if table.named or len(table.columns) == 1:
                    table.columns.setdefault(key, [value] * len(table))
            return


def _without_parts(name: str) -> str:
    """`train_pos` and `test_pos` are both `pos`."""
    rest = re.sub(r"[^\W\d_]+", lambda word: "" if names.part_named(word[0]) else word[0], name)
    return rest.strip("/._- ")


def _main_table(tables: Sequence[RawTable], options: ReadOptions) -> tuple[RawTable, Roles]:
    """The largest set of like tables that has both text and labels."""
    alike = defaultdict(list)
    for table in tables:
        alike[_shape(table)].append(table)
    errors = []
    for group in sorted(alike.values(), key=lambda group: -sum(map(len, group))):
        table = stack(group)
        try:
            return table, find_roles(table, options)
        except ColumnError as error:
            errors.append(error)
    raise max(errors, key=lambda error: len(error.columns))


def _shape(table: RawTable) -> tuple[object, ...]:
    columns = frozenset(name.casefold() for name in table.columns)
    return columns, table.matrix is None, tuple(table.feature_names or ())


def _fits(table: RawTable, main: RawTable, roles: Roles) -> bool:
    """Whether a table is part of the corpus. One that might be, but differs, is refused."""
    if _shape(table) == _shape(main):
        return True
    own = {name.casefold() for name in table.columns}
    if table.named and roles.text and own >= {name.casefold() for name in roles.text}:
        if not roles.labels or not own.isdisjoint(name.casefold() for name in roles.labels):
            return True
        if not any(names.mentions(name, names.ANY_LABEL_NAME) for name in own):
            return True  # such as a test.csv that keeps its labels secret
    else:
        try:
            find_roles(table, ReadOptions())
        except ColumnError:
            return False
        if len(table) < _FEW_ROWS:  # a sheet of notes, or a key to the classes
            return False
    raise TextgaugeError(
        f"{table.name} has the columns {quoted([*table.columns])}, but {main.name} has "
        f"{quoted([*main.columns])}. Give only the files of one corpus, with the same columns "
        "in each, or choose a sheet with ",
        Option("sheet"),
        ".",
    )


def _refuse_copies(tables: Sequence[RawTable], roles: Roles) -> None:
    """Such as one corpus saved as both CSV and JSON."""
    seen: dict[frozenset[RawCell], str] = {}
    for table in tables:
        texts = frozenset(table.columns.get(roles.text[-1], ()) if roles.text else ())
        if len(texts) >= _FEW_ROWS and seen.setdefault(texts, table.name) != table.name:
            raise TextgaugeError(
                f"{seen[texts]} and {table.name} hold the same texts. Give one of them, or choose "
                "a sheet with ",
                Option("sheet"),
                ".",
            )


def _add_split(tables: Sequence[RawTable], parts: Sequence[str | None]) -> None:
    if len(set(parts) - {None}) < 2:
        return
    if others := [table.name for table, part in zip(tables, parts, strict=True) if part is None]:
        raise TextgaugeError(
            f"Beside the training and test files there is also {quoted(others)}, which may hold "
            "the same documents again. Give either the files of the split or the others."
        )
    for table, part in zip(tables, parts, strict=True):
        table.columns.setdefault("split", [part or ""] * len(table))
