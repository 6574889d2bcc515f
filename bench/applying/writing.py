"""The source with its changes, as a new file. It is read back before anyone gets it."""

import gzip
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from textgauge.bench.applying.editors import editors_for, own_editor
from textgauge.bench.applying.editors.editor import Editor, UnfitError, Value
from textgauge.bench.applying.label_style import LabelStyle, final_cells
from textgauge.bench.applying.matching import as_number
from textgauge.bench.applying.source import Document, Source, labelled_documents
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.reading import Reading, read_corpus
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import as_text
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import TextgaugeError

Changes = Mapping[int, Labels | None]  # by row, its new labels; None drops it


class NotWritableError(TextgaugeError):
    """The changes do not fit into a file of the format that was asked for."""


class Written(NamedTuple):
    content: Any  # a file's bytes, or a frame
    options: ReadOptions  # with which to read it
    reading: Reading
    is_converted: bool  # to a plain table
    cleared: int  # marks for "no label" that had to be emptied


def write(source: Source, style: LabelStyle, changes: Changes, name: str | None) -> Written:
    """`name` is that of the new file. Without one, the result is a frame."""
    style.admit({label for labels in changes.values() for label in labels or ()})
    cause = "it would not read back as the same corpus"
    for make_editor in editors_for(source, name):
        # Among more labels, a mark such as -1 or [] may no longer be read as "no label".
        marked = _marked_as_unlabelled(source, style, changes)
        for cleared in [[], marked] if marked else [[]]:
            try:
                editor = make_editor()
                _edit(editor, source, style, changes, cleared)
                content = editor.content()
            except UnfitError as error:
                cause = str(error)
                break
            if name and name.lower().endswith(".gz"):
                content = gzip.compress(content, mtime=0)
            if found := _read_back(content, name, editor, source, style, changes):
                return Written(content, *found, editor.converts, len(cleared))
    is_plain = not name or ".csv" in name.lower()
    raise NotWritableError(
        f"The labels cannot be written into a copy of {source.tables.main.name}: {cause}. Nothing "
        "was written. "
        + (
            "Save the corpus as a table with a column of texts and one of labels, and use that."
            if is_plain
            else "Name a new file that ends in .csv, to get its rows as a plain table."
        )
    )


def _marked_as_unlabelled(source: Source, style: LabelStyle, changes: Changes) -> list[int]:
    columns = [source.tables.main.columns.get(name) for name in style.columns]
    rows = (row for row in source.reading.pool.input_rows if source.is_own(row))
    return [
        row
        for row in rows
        if row not in changes and any(cells[row] != "" for cells in columns if cells)
    ]


def _edit(
    editor: Editor, source: Source, style: LabelStyle, changes: Changes, cleared: list[int]
) -> None:
    table, roles = source.tables.main, source.tables.roles
    new_columns = [name for name in style.columns if name not in table.columns]
    for column in new_columns:
        editor.add_column(column, like=next(iter(roles.labels), None))
    for row, document in source.documents.items() if new_columns else ():
        if document.labels is not None and row not in changes:  # it lacks the new classes
            cells = style.cells(document.labels)
            _fill(editor, row, {column: cells[column] for column in new_columns})
    for row in cleared:
        _fill(editor, row, dict.fromkeys(style.columns, ""))
    rows = _append_from_pool(editor, source, changes)
    present, round_ = {*table.columns, *new_columns}, source.next_round
    for changed, labels in sorted(changes.items()):
        row = rows.get(changed, changed)
        if labels is None:
            if source.is_own(changed):
                editor.drop(row)
            continue
        is_voted = changed in source.voted_rows
        values: dict[str, Value] = {**(final_cells(labels) if is_voted else style.cells(labels))}
        if source.is_in_pool(changed) and (round_ or names.ROUND_COLUMN in present):
            values[names.ROUND_COLUMN] = round_ or ""
        if roles.split and not _part(source, changed):
            parts = map(as_text, table.columns[roles.split])
            training = next((p for p in parts if names.part_mentioned(p) == "train"), "train")
            values[roles.split] = training
        for column in (column for column in values if column not in present):
            editor.add_column(column)
            present.add(column)
        _fill(editor, row, values)


def _fill(editor: Editor, row: int, cells: Mapping[str, Value]) -> None:
    for column, cell in cells.items():
        editor.set(row, column, cell)


def _part(source: Source, row: int) -> str | None:
    split = source.tables.roles.split
    if split and source.is_own(row):
        return names.part_mentioned(as_text(source.tables.main.columns[split][row]))
    return None


def _append_from_pool(editor: Editor, source: Source, changes: Changes) -> dict[int, int]:
    """Adds the rows of the pool's files that got a label, and gives each one's row in the editor.

    A plain table also takes all of the unlabelled files that are part of the source itself.
    """
    main, roles = source.tables.main, source.tables.roles
    columns = {name.casefold(): name for name in main.columns}
    for taken in (*roles.labels, roles.split or "", names.ROUND_COLUMN):
        columns.pop(taken.casefold(), None)
    appended, first = {}, len(main)
    for table, its_roles in source.tables.pool:
        takes_all = editor.converts and any(table is own for own in source.tables.source.tables)
        rows = [k for k in range(len(table)) if takes_all or changes.get(first + k) is not None]
        donor = _editor_of_pool_file(source, table.name, editor) if rows else None
        for row in rows:
            if first + row not in source.documents:
                continue
            shared = {columns[n.casefold()]: n for n in table.columns if n.casefold() in columns}
            cells = {own: table.columns[name][row] for own, name in shared.items() if table.named}
            new = appended[first + row] = editor.append(cells, donor and donor.record(row))
            if len(its_roles.text) == len(roles.text):
                texts = [table.columns[name][row] for name in its_roles.text]
            else:
                texts = [*[""] * (len(roles.text) - 1), source.documents[first + row].text]
            _fill(editor, new, dict(zip(roles.text, texts, strict=True)))
        first += len(table)
    return appended


def _editor_of_pool_file(source: Source, name: str, editor: Editor) -> Editor | None:
    """If the file is of the source's kind, its records keep their types and what is nested."""
    for path in source.options.pool if editor.has_records else ():
        if isinstance(path, str) and Path(path).name.startswith(name):
            [table] = [table for table, _ in source.tables.pool if table.name == name][:1]
            make = own_editor([path], table, ReadOptions())
            try:
                donor = make[0]() if make else None
            except UnfitError:
                return None
            return donor if type(donor) is type(editor) else None
    return None


def _read_back(
    content: Any,
    name: str | None,
    editor: Editor,
    source: Source,
    style: LabelStyle,
    changes: Changes,
) -> tuple[ReadOptions, Reading] | None:
    """The fewest options with which it is the source plus the changes, and its reading."""
    expected = _expected(source, changes)
    with TemporaryDirectory(prefix="textgauge-") as folder:
        given = content
        if name:
            given = Path(folder, name)
            given.write_bytes(content)
        for options in _options_to_try(editor, source, style):
            try:
                reading = read_corpus(given, replace(options, pool=()), needs_labels=False)
            except TextgaugeError:
                continue
            labelled = _counted(labelled_documents(reading).values())
            pool = _counted(Document(text, None) for text in reading.pool.texts or ())
            if labelled == expected[0] and pool >= expected[1]:
                return options, reading
    return None


def _expected(source: Source, changes: Changes) -> tuple[Counter[tuple], Counter[tuple]]:
    """The labelled documents, and the source's own unlabelled ones."""
    labelled, pool, round_ = [], [], source.next_round
    for row, document in source.documents.items():
        labels = changes.get(row, document.labels)
        if labels is not None and document.labels is None:
            part = (_part(source, row) or "train") if source.tables.roles.split else None
            own_round = round_ if source.is_in_pool(row) else _noted_round(source, row)
            labelled.append(document._replace(labels=labels, part=part, round=own_round))
        elif labels is not None:
            part = _part(source, row)
            labelled.append(document._replace(labels=labels, part=part))
        elif row not in changes and source.is_own(row) and source.is_in_pool(row):
            pool.append(Document(document.text, None))
    if len({document.part for document in labelled}) < 2:
        labelled = [document._replace(part=None) for document in labelled]
    return _counted(labelled), _counted(pool)


def _noted_round(source: Source, row: int) -> int:
    cells = source.tables.main.columns.get(names.ROUND_COLUMN)
    return int(float(as_number(as_text(cells[row])) or 0)) if cells else 0


def _counted(documents: Iterable[Document]) -> Counter[tuple]:
    """Formats differ in how they end a line."""
    return Counter((" ".join(each.text.split()), *each[1:]) for each in documents)


def _options_to_try(editor: Editor, source: Source, style: LabelStyle) -> Iterator[ReadOptions]:
    roles, names_file = source.tables.roles, source.tables.source.label_names_path
    options = replace(source.options, label_names=source.options.label_names or names_file)
    options = editor.options(options)
    if options.label_column == NO_COLUMN:
        options = replace(options, label_column=None)
    yield options
    options = replace(options, label_column=",".join(map(editor.title, style.columns)))
    yield options
    options = replace(options, text_columns=tuple(map(editor.title, roles.text)))
    yield options
    # Columns of 0 and 1 may have come to look like annotators' votes.
    votes = options.votes if source.reading.votes else False
    yield replace(options, label_separator=style.separator, encoding=editor.encoding, votes=votes)
