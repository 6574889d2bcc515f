"""What the user may say about a source. Whatever is left unset is worked out from the files."""

import os
import re
from dataclasses import dataclass
from typing import Any

from textgauge.bench.settings import setting

NO_COLUMN = "none"
_FILE_NAME = re.compile(r"\S+\.(csv|tsv|txt|jsonl?|parquet|xlsx|zip|gz)", re.I)


@dataclass(frozen=True, eq=False)
class InMemory:
    """A frame, matrix or list of texts that stands where the command line has a path."""

    data: Any

    def __str__(self) -> str:
        return "pool.csv"  # in a recorded command, a file that the user has to supply


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name, or by its number from 1."""

    text_columns: tuple[str, ...] = setting(
        (),
        "The text, by name or by number from 1. Give several to join them.",
        "COLUMN",
        keyword="text_column",
    )
    label_column: str | None = setting(
        None, "The labels; several columns, with commas between; or none.", "COLUMN"
    )
    split_column: str | None = setting(None, "Train, dev or test for each row; or none.", "COLUMN")
    id_column: str | None = setting(None, "Names documents in the audit; or none.", "COLUMN")
    by: str | None = setting(None, "Score each value of this column by itself.", "COLUMN")
    votes: bool | None = setting(
        None, "Whether a document's several columns, rows or files are annotators' votes."
    )
    label_separator: str | None = setting(None, "The mark between labels in one cell.", "MARK")
    exact_labels: bool = setting(
        False, "Split no cell, and keep Spam apart from spam and 1.0 from 1."
    )
    label_names: str | None = setting(
        None, "The names of numbered labels, one on each line.", "FILE"
    )
    encoding: str | None = setting(None, "Such as utf-8 or cp1252.", "NAME")
    delimiter: str | None = setting(None, "One character, tab or space.", "MARK")
    header: bool | None = setting(None, "Whether a row names the columns.")
    sheet: str | None = setting(None, "Read only this sheet of a workbook.", "NAME")
    pool: tuple[str | InMemory, ...] = setting(
        (), "More documents without labels: a file, or in Python a frame or list of texts.", "FILE"
    )
    predictions: tuple[str, ...] = setting(
        (), "A column with a model's answers. It is never the label or the text.", "COLUMN"
    )

    def __post_init__(self) -> None:
        for name in ("text_columns", "predictions"):
            given = getattr(self, name)
            columns = [given] if isinstance(given, str | int) else given
            object.__setattr__(self, name, tuple(map(str, columns)))
        if not isinstance(self.pool, tuple):
            object.__setattr__(self, "pool", _pool_sources(self.pool))


def _pool_sources(given: Any) -> tuple[str | InMemory, ...]:
    """A list of strings holds texts, unless they all name files."""
    items = given if isinstance(given, list) else [given]

    def is_path(item: Any) -> bool:
        if isinstance(item, str) and items is given:
            return os.path.lexists(item) or bool(_FILE_NAME.fullmatch(item))
        return isinstance(item, str | os.PathLike)

    return tuple(map(os.fspath, items)) if all(map(is_path, items)) else (InMemory(given),)
