"""Several files or sheets to one table: parts of a split, shards, or one for each class."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import PurePosixPath

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import ColumnError, NoLabelsError, holds_only_labels
from textgauge.bench.corpora.tables.label_columns import are_annotators
from textgauge.bench.corpora.tables.roles import Roles, find_roles
from textgauge.bench.corpora.tables.table import RawCell, RawTable, stack
from textgauge.bench.errors import Message, Option, TextgaugeError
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
    titles = [re.sub(r"\.\w+$", "", "/".join(own)) for own in steps]
    only_labels = [table for table in tables if holds_only_labels(table.columns)]
    if not (options.votes or are_annotators(titles)):
        _add_columns_from_names(tables, steps)
    try:
        main, roles = _main_table(tables, _without_split_to_come(options, tables))
    except NoLabelsError:
        _refuse_unpaired_labels(only_labels, tables)
        raise
    kept, parts, left_out = [], [], []
    for table, part in zip(tables, mentioned, strict=True):
        if _fits(table, main, roles):
            kept.append(table)
            parts.append(part)
        else:
            left_out.append(table.name)
    if roles.labels in (("file",), ("folder",)):
        _refuse_unpaired_labels(only_labels, tables)
    could_vote = not any(mentioned) and len({t.format.partition(",")[0] for t in kept}) == 1
    if not (could_vote and roles.id):  # with ids, the rows of a document find each other
        titles = [title for title, t in zip(titles, tables, strict=True) if t.name not in left_out]
        votes = options.votes if could_vote else False
        roles = replace(roles, files_vote=_files_vote(kept, titles, roles, votes))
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

    def rest(letters: re.Match[str]) -> str:
        words = names.words_of(letters[0])
        kept = [word for word in words if not names.part_named(word)]
        return letters[0] if len(kept) == len(words) else "".join(kept)

    return re.sub(r"[^\W\d_]+", rest, name).strip("/._- ")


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


def _refuse_unpaired_labels(only_labels: Sequence[RawTable], tables: Sequence[RawTable]) -> None:
    """A table of nothing but labels, as long as another, holds that one's labels."""
    sizes = Counter(map(len, tables))
    found = [table.name for table in only_labels if sizes[len(table)] > 1]
    if found and len(only_labels) < len(tables):
        raise TextgaugeError(
            f"The labels seem to be in {quoted(found)}, but it is not clear which texts they "
            "belong to. Name each pair of files alike, as train.csv and train_labels.csv, or put "
            "texts and labels in one table."
        )


def _files_vote(
    tables: Sequence[RawTable], titles: Sequence[str], roles: Roles, votes: bool | None
) -> bool:
    """Whether each table is one annotator's. Copies or versions of one corpus are refused."""
    if not (roles.text and roles.labels):
        return False
    if votes or (votes is None and are_annotators(titles)):
        return True
    first_seen: dict[RawCell, int] = {}
    for position, table in enumerate(tables):
        texts = set(table.columns.get(roles.text[-1], ()))
        seen_in = Counter(first_seen.setdefault(text, position) for text in texts)
        del seen_in[position]
        earlier, shared = max(seen_in.items(), key=lambda item: item[1], default=(0, 0))
        other = tables[earlier]
        if shared < max(_FEW_ROWS, len(texts) / 2):
            continue
        is_copy = _labelled_texts(table, roles) == _labelled_texts(other, roles)
        may_vote = votes is None and not is_copy and roles.labels[0] not in ("file", "folder")
        # Versions of a corpus share a word of their names, and people do not.
        words = [word for title in titles for word in set(names.words_of(title)) or [""]]
        if may_vote and len(tables) > 2 and len(set(words)) == len(words):
            return True
        if may_vote or texts == set(other.columns.get(roles.text[-1], ())):
            cure = Message(" If each is one annotator's, use ", Option("votes", True), ".")
            sheet = Message(", or choose a sheet with ", Option("sheet"))
            raise TextgaugeError(
                f"{other.name} and {table.name} hold the same texts. Give one of them",
                sheet if table.format == "spreadsheet" else "",
                ".",
                cure if may_vote else "",
            )
    return False


def _labelled_texts(table: RawTable, roles: Roles) -> set[tuple[RawCell, ...]]:
    columns = (table.columns.get(name, ()) for name in (*roles.text, *roles.labels))
    return set(zip(*columns, strict=False))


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
