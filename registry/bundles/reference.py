"""The results that ship with the package: a bundle, loaded on first use and after an upgrade.

Every connection asks for the pack's stamp, so Arrow is imported only to load or make a pack.
"""

from __future__ import annotations

import hashlib
import os
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.connections import get_meta, records, set_meta
from textgauge.registry.store.names import unknown_corpus
from textgauge.registry.store.removal import drop_corpora

if TYPE_CHECKING:
    from textgauge.registry.db.database import Registry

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
    from textgauge.registry.store.studies import add_finished

    path = pack_path()
    try:
        entries = read_archive(path, trusted=path == PACK) if path else []
    except TextgaugeError as error:
        raise _unreadable(path) from error
    drop_corpora(db, "origin = 'reference'")
    for study, batch in entries:
        add_finished(db, study, batch, "reference")
    set_meta(db, "reference", stamp())


def pack(registry: Registry, names: Sequence[str] | None = None, path: Path = PACK) -> int:
    """Make the complete studies scored in `registry` the shipped results. Returns how many."""
    from textgauge.registry.bundles.archive import write_archive
    from textgauge.registry.bundles.sharing import shareable

    query = """SELECT study_id, corpus FROM visible_studies WHERE origin = 'own' AND complete
        ORDER BY corpus, protocol"""
    with registry.read() as db:
        studies = records(db, query)
        known = sorted({study["corpus"] for study in studies})
        chosen = known if names is None else names
        if missing := [name for name in chosen if name not in known]:
            raise unknown_corpus(missing[0], known)
        entries = [
            shareable(db, study["study_id"], words=True)
            for study in studies
            if study["corpus"] in chosen
        ]
    if not entries:
        raise TextgaugeError("The registry holds no complete study to pack. Score a corpus first.")
    write_archive(path, entries)
    return len(entries)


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
