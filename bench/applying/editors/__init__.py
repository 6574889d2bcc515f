"""An editor changes a few cells of a file, and leaves all else as it is. Each format has one."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from textgauge.bench.applying.editors.delimited import DelimitedEditor
from textgauge.bench.applying.editors.editor import Editor
from textgauge.bench.applying.editors.frames import FrameEditor, ParquetEditor
from textgauge.bench.applying.editors.json_records import JsonEditor
from textgauge.bench.applying.editors.plain import PlainTable
from textgauge.bench.applying.editors.workbook import WorkbookEditor
from textgauge.bench.applying.source import Source
from textgauge.bench.corpora.files.collecting import collect_files
from textgauge.bench.corpora.files.content import File, plain_name
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError

MakeEditor = Callable[[], Editor]
PLAIN_ENDINGS = {".csv": ",", ".tsv": "\t"}
# By the start of the format that the reader names.
_EDITORS: dict[str, Any] = {
    "text delimited": DelimitedEditor,
    "spreadsheet": WorkbookEditor,
    "JSON": JsonEditor,
    "Parquet": ParquetEditor,
}


def editors_for(source: Source, name: str | None) -> list[MakeEditor]:
    """Those that could write the file `name`, the most faithful first."""
    if name is None:
        if isinstance(source.given, pd.DataFrame):
            return [partial(FrameEditor, source.given)]
        return [partial(PlainTable, source, None)]
    ending = PurePosixPath(name.lower().removesuffix(".gz")).suffix
    own = own_editor(source.given, source.tables.main, source.options)
    found = [own[0]] if own and own[1] == ending else []
    if ending in PLAIN_ENDINGS:
        found.append(partial(PlainTable, source, PLAIN_ENDINGS[ending]))
    if not found:
        kept = f"in {own[1]} to keep the corpus's own format, or " if own else ""
        raise TextgaugeError(
            f"{name} cannot be written from {source.tables.main.name}. Let its name end {kept}in "
            ".csv to get its rows as a plain table."
        )
    return found


def ending_for(given: Any, format: str, options: ReadOptions) -> str:
    """With which a new file keeps the most of a source that was read in this format."""
    own = _editable_file(given, format, options)
    return _ending(own[1]) if own else ".csv"


def own_editor(given: Any, table: RawTable, options: ReadOptions) -> tuple[MakeEditor, str] | None:
    """For a single file of a format that has an editor. It comes with the file's ending."""
    own = _editable_file(given, table.format, options)
    return own and (partial(own[0], own[1], table, options), _ending(own[1]))


def _editable_file(given: Any, format: str, options: ReadOptions) -> tuple[Any, File] | None:
    """The class of its editor, and the file."""
    paths: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    editor = next((e for start, e in _EDITORS.items() if format.startswith(start)), None)
    if not editor or len(paths) > 1 or not isinstance(paths[0], str | os.PathLike):
        return None
    path = Path(os.path.expanduser(paths[0]))  # noqa: PTH111
    files = collect_files([path], options.encoding) if path.is_file() else []
    return (editor, files[0]) if len(files) == 1 and editor.takes(files[0]) else None


def _ending(file: File) -> str:
    return PurePosixPath(plain_name(file.path.name)).suffix.lower()
