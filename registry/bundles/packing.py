"""Making the pack of results that ships with the package."""

from collections.abc import Sequence
from pathlib import Path

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles.archive import archive_bytes
from textgauge.registry.bundles.reference import PACK
from textgauge.registry.bundles.sharing import shareable
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import replacing
from textgauge.registry.db.sql import records
from textgauge.registry.store.names import unknown_corpus


def pack(registry: Registry, names: Sequence[str] | None = None, path: Path = PACK) -> int:
    """Make the complete studies scored in `registry` the shipped results. Returns how many."""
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
    with replacing(path) as draft:
        draft.write_bytes(archive_bytes(entries))
    return len(entries)
