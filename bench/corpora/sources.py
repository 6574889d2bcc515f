"""A path, frame or matrix to tables: which files are the corpus, and which only come with it."""

import io
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.collecting import collect_files
from textgauge.bench.corpora.files.content import File, plain_name
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import TABLE_SUFFIXES, decoding, folders, line_pairs, read_file
from textgauge.bench.corpora.tables.labels import tidy
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted

_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying|citation|changelog)([._ -].*)?|.*submission.*\.csv|stopwords\.txt"
    r"|(dataset_(infos?|dict)|dataset-metadata|state)\.json|_SUCCESS|_(common_)?metadata"
    r"|.*\.(md|pdf|py|ipynb|sh|ya?ml|dtd|png|jpe?g|docx?|html?)",
    re.I,
)
_LABEL_NAMES = re.compile(r"(.+\.labels|class|classes|labels)\.txt", re.I)


@dataclass
class SourceTables:
    name: str
    tables: list[RawTable]
    label_names: Sequence[str] = ()
    notes: list[str] = field(default_factory=list)


def open_source(given: Any, options: ReadOptions) -> SourceTables:
    _check_encoding(options.encoding)
    paths = given if isinstance(given, list | tuple) else [given]
    if paths and all(isinstance(path, str | os.PathLike) for path in paths):
        source = _from_paths(list(dict.fromkeys(map(_path, paths))), options)
    else:
        from textgauge.bench.corpora.readers import memory

        source = SourceTables("corpus", [memory.read(given)])
    if options.label_names:
        files = collect_files([_path(options.label_names)], options.encoding)
        if len(files) != 1:
            raise TextgaugeError(f"{options.label_names} is not one file. Give a list of names.")
        _name_labels(source, files[0])
    return source


def _path(given: str | os.PathLike[str]) -> Path:
    if not os.fspath(given) or "\0" in os.fspath(given):
        raise TextgaugeError(f"{given!r} is not a path. Give a file or a folder.")
    return Path(os.path.expanduser(given))  # noqa: PTH111  (Path's own fails on "~notes.csv")


def _check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except LookupError:
        raise TextgaugeError(
            f"There is no encoding {encoding!r}. Use a name such as utf-8, cp1252 or gb18030."
        ) from None


def _from_paths(paths: Sequence[Path], options: ReadOptions) -> SourceTables:
    files = collect_files(paths, options.encoding)
    name = _corpus_name(paths)
    if not files:
        raise TextgaugeError(f"{paths[0]} holds no files. Give a corpus, or a folder that has one.")
    documents = [file for file in files if file.suffix not in TABLE_SUFFIXES]
    if len(files) < 2 * len(documents) and (table := folders.read(files, name)):
        return SourceTables(name, [table])
    if tables := line_pairs.read(files):
        return SourceTables(name, tables)

    lists = [file for file in files if _is_list_of_names(file)] if len(files) > 1 else []
    data = [file for file in files if not any(file is other for other in lists)]
    source = SourceTables(name, [])
    if len(data) > 1:
        data, extras = _without_extras(data)
        if extras:
            source.notes.append(f"Left out, as no part of the corpus: {quoted(extras, 6)}.")
    rows = 0
    for file in data:
        tables = read_file(file, options)
        source.tables += tables
        rows += sum(map(len, tables))
        limits.check_rows(rows, name)
    if not source.tables:
        raise TextgaugeError(f"{paths[0]} has no rows of data. Give a file of texts and labels.")
    beside = paths[0].parent / f"{PurePosixPath(plain_name(paths[0].name)).stem}.labels.txt"
    if not lists and beside.is_file():
        lists = collect_files([beside], options.encoding)
    if lists and not options.label_names:
        _name_labels(source, lists[0])
    return source


def _is_list_of_names(file: File) -> bool:
    return bool(_LABEL_NAMES.fullmatch(file.path.name))


def _without_extras(files: Sequence[File]) -> tuple[list[File], list[str]]:
    """Beside real tables, loose notes are not data; nor are read-me files and the like."""
    data = [file for file in files if file.data and not _PAPERWORK.fullmatch(file.path.name)]
    if any(file.suffix in TABLE_SUFFIXES for file in data):
        data = [file for file in data if file.suffix in TABLE_SUFFIXES]
    kept = {file.path for file in data}
    return data, [file.name for file in files if file.path not in kept]


def _name_labels(source: SourceTables, file: File) -> None:
    with decoding(file):
        names = [tidy(line) for line in file.text().rstrip().split("\n")]
    if "" in names or len(set(names)) < len(names):
        raise TextgaugeError(
            f"{file.name} has a blank line or a name twice. It should name label 0 on its first "
            "line, label 1 on the next, and so on."
        )
    source.label_names = names
    source.notes.append(f"The names of the labels come from {file.name}.")


def _corpus_name(paths: Sequence[Path]) -> str:
    """The file's name; for train.csv with test.csv, what they share, or else their folder's."""
    whole = [Path(os.path.normpath(path.absolute())) for path in paths]
    stems = [p.name if p.is_dir() else PurePosixPath(plain_name(p.name)).stem for p in whole]
    if len(stems) == 1:
        return plain_name(stems[0]) or "corpus"
    pieces = zip(*(re.split(r"([._ -])", stem) for stem in stems), strict=False)
    alike = takewhile(lambda piece: len(set(piece)) == 1, pieces)
    shared = "".join(piece[0] for piece in alike).rstrip("._- ")
    return plain_name(shared or Path(os.path.commonpath(whole)).name) or "corpus"
