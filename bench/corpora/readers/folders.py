"""A folder for each class, a file for each document, and perhaps a folder for each part."""

import re
from collections.abc import Sequence

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.readers import mail
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawCell, RawTable

_NOT_PLAIN = re.compile(rb"%PDF|PK\x03\x04|\xd0\xcf\x11\xe0|\x89PNG|\xff\xd8\xff|GIF8|\{\\rtf")


def read(files: Sequence[File], name: str) -> RawTable | None:
    """None if the files are not sorted into folders by class."""
    folders = [file.path.parts[:-1] for file in files]
    depth = _below_shared(folders, 0)
    split_depth = depth if _is_split_level(folders, depth) else None
    if split_depth is not None:
        depth = _below_shared(folders, depth + 1)
    if len(_level(folders, depth)) < 2 or 2 * sum(len(f) > depth for f in folders) < len(files):
        return None
    if split_depth is None and _is_split_level(folders, depth + 1):
        split_depth = depth + 1

    def step(level: int) -> list[RawCell]:
        return [path[level] if level < len(path) else "" for path in folders]

    labels = [
        "" if str(label).lower() in names.UNLABELLED_NAMES else label for label in step(depth)
    ]
    texts = [_text(file) if label else "" for file, label in zip(files, labels, strict=True)]
    columns: dict[str, list[RawCell]] = {"text": [text or "" for text in texts], "folder": labels}
    if split_depth is not None:  # a file outside the parts has no label either, so it is skipped
        columns["split"] = [
            names.part_mentioned(str(part)) or "train" for part in step(split_depth)
        ]
    if split_depth != depth + 1 and any(below := step(depth + 1)):
        columns["subfolder"] = below
    return RawTable(
        name,
        columns,
        range(len(files)),
        unit="",
        files=[file.name for file in files],
        label="folder",
        set_aside={row: "no plain text" for row, text in enumerate(texts) if text is None},
        format="a folder for each class",
    )


def _level(folders: Sequence[tuple[str, ...]], depth: int) -> set[str]:
    return {path[depth] for path in folders if depth < len(path)}


def _below_shared(folders: Sequence[tuple[str, ...]], depth: int) -> int:
    while len(_level(folders, depth)) == 1:
        depth += 1
    return depth


def _is_split_level(folders: Sequence[tuple[str, ...]], depth: int) -> bool:
    """All of its folders must name parts: beside "bus" and "car", "train" is a class."""
    parts = {names.part_mentioned(folder) for folder in _level(folders, depth)}
    return len(parts) > 1 and None not in parts


def _text(file: File) -> str | None:
    try:
        return None if _NOT_PLAIN.match(file.data) else mail.decoded(file)
    except UnicodeError:
        return None
