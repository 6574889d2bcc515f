"""A folder for each class, a file for each document, and perhaps a folder for each part."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.readers import mail
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawCell, RawTable

_NOT_PLAIN = re.compile(rb"%PDF|PK\x03\x04|\xd0\xcf\x11\xe0|\x89PNG|\xff\xd8\xff|GIF8|\{\\rtf")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONTROL_BYTES = bytes([*range(9), *range(14, 27)])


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

    def step(level: int) -> list[str]:
        return [path[level] if level < len(path) else "" for path in folders]

    labels = ["" if label.lower() in names.UNLABELLED_NAMES else label for label in step(depth)]
    wanted = [row for row, folder in enumerate(step(depth)) if folder]
    texts = _texts({row: files[row] for row in wanted if _is_plain(files[row])})
    columns: dict[str, list[RawCell]] = {
        "text": [texts.get(row, "") for row in range(len(files))],
        "folder": [*labels],
    }
    if split_depth is not None:  # a file outside the parts has no label either, so it is skipped
        columns["split"] = [names.part_mentioned(part) or "train" for part in step(split_depth)]
    if split_depth != depth + 1 and any(below := step(depth + 1)):
        columns["subfolder"] = [*below]
    return RawTable(
        name,
        columns,
        range(len(files)),
        unit="",
        files=[file.name for file in files],
        label="folder",
        set_aside={row: "no plain text" for row in wanted if row not in texts},
        format="a folder for each class",
    )


def read_unlabelled(files: Sequence[File], name: str) -> RawTable:
    """A document for each file, whatever folder it is in."""
    texts = _texts({row: file for row, file in enumerate(files) if _is_plain(file)})
    return RawTable(
        name,
        {"text": [texts.get(row, "") for row in range(len(files))]},
        range(len(files)),
        unit="",
        files=[file.name for file in files],
        set_aside={row: "no plain text" for row in range(len(files)) if row not in texts},
        format="a file for each document",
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


def _is_plain(file: File) -> bool:
    """A few control bytes, as in some old posts, do not make a file binary."""
    if _NOT_PLAIN.match(file.data):
        return False
    start = file.data[:1000]
    controls = len(start) - len(start.translate(None, _CONTROL_BYTES))
    given = (file.given_encoding or "").lower()
    is_wide = start.startswith(_BYTE_ORDER_MARKS) or given.startswith("utf")
    return is_wide or controls <= max(2, len(start) / 12)


def _texts(files: dict[int, File]) -> dict[int, str]:
    """One encoding is detected for all files together, since a short one says too little.

    A file with a byte-order mark states its own.
    """
    unmarked = {row: f for row, f in files.items() if not f.data.startswith(_BYTE_ORDER_MARKS)}
    telling = [f for f in unmarked.values() if not f.data.isascii()] or [*unmarked.values()][:100]
    if telling:
        encoding = replace(telling[0], data=b"\n".join(file.data for file in telling)).encoding
        files = files | {row: replace(f, given_encoding=encoding) for row, f in unmarked.items()}
    return {row: mail.decoded(file) for row, file in files.items()}
