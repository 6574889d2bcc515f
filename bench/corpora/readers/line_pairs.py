"""Texts in one file and their labels in another, line for line: texts.txt with labels.txt."""

from collections.abc import Sequence

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.readers import decoding
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawCell, RawTable
from textgauge.bench.errors import TextgaugeError


def read(files: Sequence[File]) -> tuple[list[RawTable], list[File]]:
    """The tables, if there are such pairs, and the files that are in no pair."""
    tables, paired = [], set()
    for labels in files:
        if labels.suffix != ".txt" or not names.mentions(labels.path.stem, names.LABEL_NAMES[0]):
            continue
        partners = [
            file
            for file in files
            if file.path.parent == labels.path.parent
            and names.mentions(file.path.stem, names.ANY_TEXT_NAME)
            and names.part_mentioned(file.path.stem) == names.part_mentioned(labels.path.stem)
            and file.suffix == ".txt"
            and file is not labels
        ]
        cells = _lines(labels) if len(partners) == 1 else []
        if len(set(cells)) < len(cells):  # otherwise it is a list of the classes' names
            tables.append(_table(partners[0], labels.name, cells))
            paired |= {labels.path, partners[0].path}
    return tables, [file for file in files if file.path not in paired]


def _table(file: File, labels_name: str, labels: list[RawCell]) -> RawTable:
    texts = _lines(file)
    if len(texts) != len(labels):
        raise TextgaugeError(
            f"{file.name} has {len(texts):,} lines, but {labels_name} has {len(labels):,}. Give "
            "one label for each text, and no line breaks inside a text."
        )
    return RawTable(
        file.name,
        {"text": texts, "label": labels},
        range(1, len(texts) + 1),
        "line",
        label="label",
        format="lines of text beside lines of labels",
    )


def _lines(file: File) -> list[RawCell]:
    with decoding(file):
        text = file.text().rstrip()
    limits.check_rows(text.count("\n"), file.name)
    return [*text.split("\n")]
