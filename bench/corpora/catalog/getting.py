"""An entry of the catalog to a Reading, from a local copy or else from a download."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from textgauge.bench.corpora.catalog.downloading import download
from textgauge.bench.corpora.catalog.entries import CatalogEntry, size_of
from textgauge.bench.corpora.catalog.recipes import RECIPES, Recipe
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading, read_corpus
from textgauge.bench.errors import Option, TextgaugeError


def local_copy(entry: CatalogEntry, folder: Path) -> list[Path]:
    """The files or the folder named after the entry, such as webkb.parquet or tdt3/."""
    try:
        return sorted(path for path in folder.iterdir() if path.name.split(".")[0] == entry.file)
    except OSError as error:
        raise TextgaugeError(
            f"The folder of corpora {folder} cannot be opened ({error.strerror}). Check its path."
        ) from error


def read_entry(
    entry: CatalogEntry,
    options: ReadOptions,
    *,
    folder: Path | None,
    cache: Path,
    announce: Callable[[str], None],
) -> Reading:
    """The user's `options` go before the entry's own."""
    chosen = replace(
        options, label_column=options.label_column or entry.label_column, by=options.by or entry.by
    )
    if folder and (copy := local_copy(entry, folder)):
        reading = read_corpus(copy, chosen)
        if chosen == entry.options:
            _check_size(entry, reading, f"the copy in {folder}", "Score that copy by its path.")
    elif entry.recipe:
        reading = _read_download(entry, RECIPES[entry.recipe], chosen, cache, announce)
    else:
        where = f"there is no copy in {folder}" if folder else "no folder of corpora was named"
        raise TextgaugeError(
            f"{entry.name} cannot be downloaded, and {where}. Save your copy as {entry.file}.csv "
            f"(any format will do) or as a folder {entry.file}{os.sep}, and name the folder that "
            "holds it with ",
            Option("folder"),
            f". Source: {entry.source}",
        )
    return replace(reading, name=entry.name)


def _read_download(
    entry: CatalogEntry,
    recipe: Recipe,
    options: ReadOptions,
    cache: Path,
    announce: Callable[[str], None],
) -> Reading:
    announce(f"Getting {entry.title} from {entry.source}, by way of {cache}. Terms: {entry.terms}.")
    files = [download(address, sha256, cache) for address, sha256 in entry.downloads.items()]
    is_unchecked = not all(entry.downloads.values()) and options == entry.options
    try:
        reading = read_corpus(recipe(files, cache), options)
        if is_unchecked:
            cure = "Try again later, or score a copy that you trust by its path."
            _check_size(entry, reading, "the download", cure)
    except TextgaugeError:
        for file in files if is_unchecked else ():  # else the cache would keep a wrong file
            file.unlink()
        raise
    return reading


def _check_size(entry: CatalogEntry, reading: Reading, what: str, cure: str) -> None:
    """Without a checksum, the counts are what tells this corpus from its other versions."""
    documents, classes = size = size_of(reading)
    if entry.size and entry.size != size:
        raise TextgaugeError(
            f"{entry.name} has {entry.size[0]:,} documents in {entry.size[1]:,} classes, but "
            f"{what} has {documents:,} in {classes:,}. {cure}"
        )
