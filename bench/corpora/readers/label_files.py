"""Texts in one file and their labels in another: texts.txt with labels.txt, Xtrain with ytrain."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.readers import TABLE_SUFFIXES, decoding, read_file
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import ColumnProfile, holds_only_labels
from textgauge.bench.corpora.tables.table import RawCell, RawTable, unique_names
from textgauge.bench.errors import Option, TextgaugeError

_LABEL_WORDS = names.CLASS_NAMES | {"gold"}
_HEADERS = names.TEXT_NAMES[0] | names.CLASS_NAMES
_TEXT_WORDS = names.ANY_TEXT_NAME | {"x", "data", "sentences", "docs", "inputs", "seq", "in"}


def read(
    files: Sequence[File], options: ReadOptions, is_paperwork: Callable[[File], bool]
) -> tuple[list[RawTable], list[File]]:
    """The tables, if there are such pairs, and the files that are in no pair."""
    holding_labels = [file for file in files if not _LABEL_WORDS.isdisjoint(_words(file))]
    named = {file.path for file in holding_labels}
    others = [file for file in files if file.path not in named and not is_paperwork(file)]
    tables, paired = [], set()
    for labels in holding_labels:
        texts = _partner(labels, others)
        if texts and texts.path not in paired and (table := _join(texts, labels, options)):
            tables.append(table)
            paired |= {labels.path, texts.path}
    return tables, [file for file in files if file.path not in paired]


def _words(file: File) -> tuple[str, ...]:
    """Its suffix counts where it names no format, as in train.labels."""
    is_format = file.suffix in TABLE_SUFFIXES or file.suffix == ".txt"
    return names.words_of(file.path.stem if is_format else file.path.name)


def _partner(labels: File, files: Sequence[File]) -> File | None:
    def subject(file: File) -> list[str]:
        words = [word for word in _words(file) if word not in _LABEL_WORDS | _TEXT_WORDS]
        return [*words, *filter(str.isdigit, file.path.name)]

    near = [
        file
        for file in files
        if file.path.parent == labels.path.parent
        and names.part_mentioned(file.path.name) == names.part_mentioned(labels.path.name)
    ]
    found = [file for file in near if subject(file) == subject(labels)] or near
    return found[0] if len(found) == 1 else None


def _join(text_file: File, label_file: File, options: ReadOptions) -> RawTable | None:
    """None if the second file has texts of its own, or only lists the classes."""
    if not (label_file.data.strip() and text_file.data.strip()):
        return None
    if TABLE_SUFFIXES.isdisjoint([text_file.suffix, label_file.suffix]):
        labels = _lines(label_file, "label", options.header)
        cells = labels.columns["label"]
        if len(set(cells)) < len(cells) and ColumnProfile(cells).words < 5:
            return _side_by_side(_lines(text_file, "text", options.header), labels)
    unlabelled = replace(options, label_column=NO_COLUMN)
    label_tables = read_file(label_file, unlabelled)
    if len(label_tables) != 1 or not holds_only_labels(label_tables[0].columns):
        return None
    text_tables = read_file(text_file, unlabelled)
    if len(text_tables) != 1:
        return None
    if text_tables[0].named and len(label_tables[0]) == len(text_tables[0]) + 1:
        label_tables = read_file(label_file, replace(unlabelled, header=True))  # pandas' 0
    return _side_by_side(text_tables[0], label_tables[0])


def _side_by_side(texts: RawTable, labels: RawTable) -> RawTable:
    own = dict(labels.columns)
    key = next((name for name in own if _is_key(name, texts, labels)), None)
    if key:
        row_of = {id_: row for row, id_ in enumerate(own.pop(key))}
        rows = [row_of.get(id_) for id_ in texts.columns[key]]
        own = {name: ["" if k is None else cells[k] for k in rows] for name, cells in own.items()}
    elif _positions(texts) != _positions(labels):
        differ = f"has {len(texts):,} {texts.unit}s, but {labels.name} has {len(labels):,}"
        if len(texts) == len(labels):
            differ = f"and {labels.name} have blank lines in different places"
        raise TextgaugeError(
            f"{texts.name} {differ}. Give one label for each text, in the same order, and no line "
            "breaks inside a text. If a header is mistaken, use ",
            Option("header", True),
            " or ",
            Option("header", False),
            ".",
        )
    if len(own) == 1 and not labels.named:
        own = dict.fromkeys(["label"], *own.values())
    titles = unique_names([*texts.columns, *own])
    columns = dict(zip(titles, [*texts.columns.values(), *own.values()], strict=True))
    label = titles[-1] if len(own) == 1 else None
    return replace(
        texts,
        columns=columns,
        named=texts.named or labels.named,
        label=label,
        format=f"{texts.format}, beside a file of labels",
    )


def _is_key(name: str, texts: RawTable, labels: RawTable) -> bool:
    """A column of ids in both files, which then need not be in the same order."""
    if name not in texts.columns or not ColumnProfile(labels.columns[name]).is_unique:
        return False
    return 2 * len(set(labels.columns[name]).intersection(texts.columns[name])) > len(labels)


def _positions(table: RawTable) -> list[int]:
    return [number - table.numbers[0] for number in table.numbers]


def _lines(file: File, column: str, header: bool | None) -> RawTable:
    with decoding(file):
        text = file.text().rstrip()
    limits.check_rows(text.count("\n"), file.name)
    cells: list[RawCell] = [*text.split("\n")]
    if header is None:
        header = cells.count(cells[0]) == 1 and names.is_named(str(cells[0]), _HEADERS)
    numbers = range(1 + header, len(cells) + 1)
    return RawTable(file.name, {column: cells[header:]}, numbers, "line", format="lines of text")
