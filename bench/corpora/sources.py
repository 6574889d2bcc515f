"""A path, frame or matrix to tables: which files are the corpus, and which only come with it."""

import io
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.collecting import collect_files
from textgauge.bench.corpora.files.content import File, plain_name
from textgauge.bench.corpora.files.hub_datasets import HubDataset, is_on_hub
from textgauge.bench.corpora.label_names import is_list_of_names, read_label_names
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import TABLE_SUFFIXES, folders, label_files, rasa, read_file
from textgauge.bench.corpora.tables.label_choice import SORT_INTO_FOLDERS
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted

_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying|citation|changelog)([._ -].*)?|.*submission.*\.csv|stopwords\.txt"
    r"|(dataset_(infos?|dict)|dataset-metadata|state)\.json|_SUCCESS|_(common_)?metadata"
    r"|cache-\w+\.arrow"
    r"|.*\.(md|pdf|py|ipynb|sh|ya?ml|dtd|png|jpe?g|docx?|html?)",
    re.I,
)
_FEW_LINES = 5


@dataclass
class SourceTables:
    name: str
    tables: list[RawTable]
    label_names: Sequence[Mapping[str, str]] = ()
    notes: list[str] = field(default_factory=list)
    suffix: str = ""  # of the first file that holds data
    label_names_path: str | None = None  # if they were found beside the corpus


def open_source(given: Any, options: ReadOptions, needs_labels: bool = True) -> SourceTables:
    _check_encoding(options.encoding)
    paths = given if isinstance(given, list | tuple) else [given]
    if paths and all(isinstance(path, str | os.PathLike) for path in paths):
        source = _from_paths(list(dict.fromkeys(map(_path, paths))), options, needs_labels)
    else:
        from textgauge.bench.corpora.readers import memory

        source = SourceTables(
            "corpus", (memory.read if needs_labels else memory.read_unlabelled)(given)
        )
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


def _from_paths(paths: Sequence[Path], options: ReadOptions, needs_labels: bool) -> SourceTables:
    files = collect_files(paths, options.encoding)
    name = _corpus_name(paths)
    if not files:
        raise TextgaugeError(f"{paths[0]} holds no files. Give a corpus, or a folder that has one.")
    _refuse_bundle(files, paths[0])
    documents = [file for file in files if file.suffix not in TABLE_SUFFIXES]
    if (
        len(files) < 2 * len(documents)
        and not any(map(rasa.recognises, files))
        and (table := folders.read(files, name))
    ):
        return SourceTables(name, [table])

    tables, unpaired = label_files.read(files, options, _is_paperwork)
    source = SourceTables(name, tables)
    lists = [file for file in unpaired if is_list_of_names(file)] if len(files) > 1 else []
    others = [file for file in unpaired if file not in lists]
    data = [] if tables else _data_files(others) if len(others) > 1 else others
    read = {file.path for file in data}
    if any(file.suffix == ".arff" for file in data):
        xml = [file for file in files if file.suffix == ".xml"] or _xml_beside(paths[0])
        data = [replace(file, companions=tuple(xml)) for file in data]
        read |= {file.path for file in xml}
    if extras := [file.name for file in others if file.path not in read]:
        source.notes.append(f"Left out, as no part of the corpus: {quoted(extras, 6)}.")
    source.suffix = data[0].suffix if data else ""
    rows = 0
    for file in data:
        tables = read_file(file, options)
        source.tables += tables
        rows += sum(map(len, tables))
        limits.check_rows(rows, name)
    if not source.tables:
        raise TextgaugeError(f"{paths[0]} has no rows of data. Give a file of texts and labels.")
    if _are_loose_documents(data, source.tables):
        if needs_labels:
            raise TextgaugeError(
                f"{name} holds {len(data):,} text files, but no labels. {SORT_INTO_FOLDERS}"
            )
        source.tables = [folders.read_unlabelled(data, name)]
    beside = paths[0].parent / f"{PurePosixPath(plain_name(paths[0].name)).stem}.labels.txt"
    if not lists and beside.is_file():
        lists, source.label_names_path = collect_files([beside], options.encoding), str(beside)
    if lists and not options.label_names:
        _name_labels(source, lists[0])
    return source


def _is_paperwork(file: File) -> bool:
    return bool(_PAPERWORK.fullmatch(file.path.name))


def _data_files(files: Sequence[File]) -> list[File]:
    """Beside real tables, loose notes are not data; nor are read-me files and the like."""
    data = [file for file in files if file.data and not _is_paperwork(file)]
    tables = [file for file in data if file.suffix in TABLE_SUFFIXES]
    return list(filter(rasa.recognises, files)) or tables or data


def _xml_beside(path: Path) -> list[File]:
    """Mulan keeps notes.xml beside notes.arff, notes-train.arff and notes-test.arff."""
    found = [xml for xml in path.parent.glob("*.xml") if path.name.startswith(xml.stem)]
    return collect_files(found) if found else []


def _refuse_bundle(files: Sequence[File], path: Path) -> None:
    manifests = (file.data for file in files if file.path.name == "manifest.json")
    if any(b'"format"' in data and b'"studies"' in data for data in manifests):
        raise TextgaugeError(
            f"{path.name} is a bundle of textgauge's results, not a corpus. Import it instead, "
            "with `textgauge import` or in the dashboard."
        )


def _are_loose_documents(files: Sequence[File], tables: Sequence[RawTable]) -> bool:
    """Text files that are short or only numbered are documents, not a file for each class."""
    if len(files) < 3 or any(file.suffix in TABLE_SUFFIXES for file in files):
        return False
    are_numbered = 2 * len({re.sub(r"\d+", "", file.name) for file in files}) < len(files)
    real = [t for t in tables if len(t) >= _FEW_LINES and (len(t.columns) > 1 or not are_numbered)]
    return 2 * len(real) < len(files)


def _name_labels(source: SourceTables, file: File) -> None:
    source.label_names = read_label_names(file)
    source.notes.append(f"The names of the labels come from {file.name}.")


def _corpus_name(paths: Sequence[Path]) -> str:
    """The file's name; for train.csv with test.csv, what they share, or else their folder's."""
    if is_on_hub(paths[0]):
        return HubDataset.at(paths[0]).name
    whole = [Path(os.path.normpath(path.absolute())) for path in paths]
    stems = [p.name if p.is_dir() else PurePosixPath(plain_name(p.name)).stem for p in whole]
    if len(stems) == 1:
        return plain_name(stems[0]) or "corpus"
    pieces = zip(*(re.split(r"([._ -])", stem) for stem in stems), strict=False)
    alike = takewhile(lambda piece: len(set(piece)) == 1, pieces)
    shared = "".join(piece[0] for piece in alike).rstrip("._- ")
    return plain_name(shared or Path(os.path.commonpath(whole)).name) or "corpus"
