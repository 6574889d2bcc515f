"""What every editor does."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, unique_names

Value = RawCell | int  # "" empties a cell
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?")


class UnfitError(Exception):
    """The file has a shape that this editor would damage. The message is a clause that says so."""


class Editor:
    """Rows and columns are those of the `RawTable` that the file was read as."""

    converts = False  # the result has another format than the source
    has_records = False  # `record` gives a row whole, for `append` in a file of the same kind
    encoding: str | None = None

    @staticmethod
    def takes(file: File) -> bool:
        return True

    def add_column(self, column: str, like: str | None = None) -> None:
        """Its values get the type of those in the column that it is `like`."""
        raise NotImplementedError

    def set(self, row: int, column: str, value: Value) -> None:
        raise NotImplementedError

    def append(self, cells: Mapping[str, RawCell], record: Any = None) -> int:
        """A new last row with these cells, taken from `record` if there is one."""
        raise NotImplementedError

    def drop(self, row: int) -> None:
        """The other rows keep their numbers."""
        raise NotImplementedError

    def content(self) -> Any:
        raise NotImplementedError

    def record(self, row: int) -> Any:
        return None

    def title(self, column: str) -> str:
        """The column's name in the result."""
        return column

    def options(self, given: ReadOptions) -> ReadOptions:
        """For reading the result, as far as the editor has changed that."""
        return given


def example_of(values: Iterable[Any]) -> Any:
    """The first of a column's values, or of the items of its lists, that is not missing."""
    items = (item for each in values for item in (each if isinstance(each, list) else [each]))
    return next((item for item in items if item not in (None, "") and item == item), None)


def typed_like(value: Value, example: Any) -> Any:
    """A cell as a number or a truth value, if the `example` from its column is one."""
    if isinstance(value, tuple):
        return [typed_like(item, example) for item in value]
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    if isinstance(example, bool):
        return {"true": True, "false": False}.get(value.lower(), value)
    if isinstance(example, int | float) and _PLAIN_NUMBER.fullmatch(value):
        number = float(value) if "." in value else int(value)
        return number if str(number) == value else value
    return value


def as_written(value: Value) -> str:
    """For a format whose cells hold one value."""
    return repr(list(value)) if isinstance(value, tuple) else str(value)


def positions(header: Sequence[str]) -> dict[str, int]:
    """Of the columns, by the names that the reader gave them."""
    return {name: position for position, name in enumerate(unique_names(header))}
