"""The most that one corpus may hold. Past a limit, reading stops before the work is done."""

from collections.abc import Iterable
from typing import Any

from textgauge.bench.errors import Message, Option, TextgaugeError

MAX_BYTES = 2 * 1024**3  # all files together, unpacked
MAX_DOCUMENTS = 2_000_000
MAX_FILES = 2_000_000  # in a folder, or entries in an archive
MAX_CLASSES = 10_000
MAX_COLUMNS = 20_000
MAX_CELLS = 100_000_000  # rows times columns
MAX_ARCHIVE_DEPTH = 4  # a .tar.gz is two deep
MAX_NESTING = 32  # folders in folders, JSON objects in objects

# What unpacks to more is first only measured, so that too large a file never fills the memory.
KEPT_WHILE_MEASURING = 256 * 1024**2

_SMALLER = "Score a random part of it."


def check_bytes(size: int, name: str) -> None:
    _check(size, MAX_BYTES, f"With {name} the corpus has more than", "bytes unpacked", _SMALLER)


def check_text(cells: Iterable[Any], name: str) -> None:
    """A format may hold a long text once, and repeat it in every row."""
    check_bytes(sum(len(cell) for cell in cells if isinstance(cell, str | bytes)), name)


def check_rows(rows: int, name: str, columns: int = 1) -> None:
    if rows <= MAX_DOCUMENTS and columns == 1:  # readers ask at every row
        return
    fewer = "Keep only the text and the labels."
    _check(rows, MAX_DOCUMENTS, f"{name} has more than", "rows", _SMALLER)
    _check(columns, MAX_COLUMNS, f"{name} has more than", "columns", fewer)
    _check(rows * columns, MAX_CELLS, f"{name} has more than", "cells", fewer)


def check_files(files: int, name: str) -> None:
    _check(files, MAX_FILES, f"{name} holds more than", "files", _SMALLER)


def check_classes(classes: int, name: str) -> None:
    cure = Message(
        "If that is not the label, name the right column with ", Option("label_column"), "."
    )
    _check(classes, MAX_CLASSES, f"{name} has more than", "classes", cure)


def check_archive_depth(depth: int, name: str) -> None:
    _check(depth, MAX_ARCHIVE_DEPTH, f"{name} is packed more than", "times", "Unpack it first.")


def check_nesting(depth: int, name: str) -> None:
    _check(depth, MAX_NESTING, f"{name} is nested more than", "levels deep", "Save it flatter.")


def _check(amount: int, limit: int, subject: str, unit: str, cure: str) -> None:
    if amount > limit:
        raise TextgaugeError(f"{subject} {limit:,} {unit}, which is the limit. ", cure)
