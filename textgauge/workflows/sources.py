"""What the user names, be it paths, a corpus of the catalog or data in memory, read."""

import os
import sys
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from textgauge.bench.corpora.catalog.entries import CatalogEntry, catalog, recognise
from textgauge.bench.corpora.files.hub_datasets import HubDataset, is_on_hub
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading, read_corpus
from textgauge.bench.errors import TextgaugeError


@dataclass(frozen=True)
class Source:
    reading: Reading
    details: dict[str, Any]
    arguments: list[str]  # that name it to `textgauge score`; none for data in memory
    options: ReadOptions


def read_source(
    given: Any,
    options: ReadOptions,
    folder: str | os.PathLike[str] | None = None,
    *,
    needs_labels: bool = True,
) -> Source:
    """`folder` holds local copies of the catalog's corpora. A path goes before a catalog name.

    Unless it `needs_labels`, a source without any gives an empty corpus and its rows as the pool.
    """
    pool = tuple(_lasting(each) if isinstance(each, str) else each for each in options.pool)
    options = replace(options, pool=pool)
    paths = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        reading = read_corpus(given, options, needs_labels=needs_labels)
        # Data in memory has no name, and a second frame must not clash with the first.
        name = f"{reading.name}-{reading.corpus.content_hash[:6]}"
        return Source(replace(reading, name=name), {}, [], options)
    if len(paths) == 1 and (entry := _entry_named(os.fspath(paths[0]))):
        return from_catalog(entry, options, _corpora_folder(folder))
    arguments = list(map(_lasting, paths))
    pinned = [own if is_on_hub(path) else path for path, own in zip(paths, arguments, strict=True)]
    reading = read_corpus(pinned, options, needs_labels=needs_labels)
    entry = recognise(reading)
    return Source(reading, entry.details if entry else {}, arguments, options)


def _lasting(path: str | os.PathLike[str]) -> str:
    """What names the same data from another folder, and after the hub's copy has changed."""
    if is_on_hub(path):
        return str(HubDataset.at(path).pinned())
    return os.path.abspath(os.path.expanduser(path)) if path else ""  # noqa: PTH100, PTH111


def input_paths(
    given: Any, options: ReadOptions, folder: str | os.PathLike[str] | None, *others: Any
) -> list[Path]:
    """The files and folders that `read_source` would read, and any of `others` that are paths."""
    sources = given if isinstance(given, list | tuple) else [given]
    named = [*sources, options.label_names, *options.pool, *others]
    words = [os.fspath(each) for each in named if isinstance(each, str | os.PathLike)]
    paths = [Path(os.path.expanduser(word)) for word in words]  # noqa: PTH111
    copies = _corpora_folder(folder)
    if copies and len(sources) == 1 and words and words[0] in catalog():
        from textgauge.bench.corpora.catalog.getting import local_copy

        paths += local_copy(catalog()[words[0]], Path(copies).expanduser())
    return [path for path in paths if os.path.lexists(path)]


def from_catalog(
    entry: CatalogEntry, options: ReadOptions, folder: str | os.PathLike[str] | None
) -> Source:
    from textgauge.bench.corpora.catalog.getting import read_entry

    reading = read_entry(
        entry,
        options,
        folder=Path(folder).expanduser() if folder else None,
        cache=download_cache() / entry.file,
        announce=lambda message: print(message, file=sys.stderr),
    )
    return Source(reading, entry.details, [entry.name], options)


def download_cache() -> Path:
    home = os.environ.get("TEXTGAUGE_HOME")
    return (Path(home).expanduser() if home else user_cache_path("textgauge", False)) / "downloads"


def _corpora_folder(folder: str | os.PathLike[str] | None) -> str | os.PathLike[str] | None:
    return folder or os.environ.get("TEXTGAUGE_CORPORA")


def _entry_named(word: str) -> CatalogEntry | None:
    if not word.replace("_", "").isalnum() or os.path.lexists(word):
        return None
    if word not in catalog() and (close := get_close_matches(word.lower(), catalog(), 1, 0.7)):
        raise TextgaugeError(
            f"There is no file, folder or catalog entry {word!r}. Did you mean {close[0]}? "
            "`textgauge catalog` lists the entries."
        )
    return catalog().get(word)
