"""The results that ship with the package: a bundle, loaded on first use and after an upgrade.

Every connection asks for the pack's stamp, so Arrow is imported only to load the pack.
"""

import hashlib
import os
import zipfile
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.sql import get_meta, set_meta

PACK = Path(__file__).with_name("reference.zip")


def pack_path() -> Path | None:
    """TEXTGAUGE_REFERENCE may name another pack, or be `off`."""
    chosen = os.environ.get("TEXTGAUGE_REFERENCE")
    if chosen == "off":
        return None
    if chosen:
        return Path(chosen)
    return PACK if PACK.exists() else None


def stamp() -> str | None:
    """What tells one pack from another, without reading it all."""
    path = pack_path()
    if path is None:
        return None
    try:
        return _stamp(path, path.stat().st_mtime_ns)
    except (OSError, zipfile.BadZipFile) as error:
        raise _unreadable(path) from error


def is_loaded(db: DuckDBPyConnection) -> bool:
    return get_meta(db, "reference") == stamp()


def load(db: DuckDBPyConnection) -> None:
    """Put the pack in place of the shipped results that the registry holds."""
    from textgauge.registry.bundles.archive import read_archive
    from textgauge.registry.store.saving import add_corpora, add_finished, drop_corpora

    path = pack_path()
    try:
        entries = read_archive(path, trusted=path == PACK) if path else []
    except TextgaugeError as error:
        raise _unreadable(path) from error
    drop_corpora(db, "origin = 'reference'")
    if entries:
        corpora = {entry.study.corpus.name: entry.study.corpus for entry in entries}
        ids = dict(zip(corpora, add_corpora(db, list(corpora.values()), "reference"), strict=True))
        add_finished(db, [(ids[entry.study.corpus.name], entry) for entry in entries])
    set_meta(db, "reference", stamp())


@cache
def _stamp(path: Path, modified: int) -> str:
    with zipfile.ZipFile(path) as archive:
        checksums = [member.CRC for member in archive.infolist()]
    return hashlib.sha256(repr(checksums).encode()).hexdigest()[:16]


def _unreadable(path: Path | None) -> TextgaugeError:
    return TextgaugeError(
        f"The reference results in {path} cannot be read. Reinstall textgauge, "
        "or set TEXTGAUGE_REFERENCE to off."
    )
