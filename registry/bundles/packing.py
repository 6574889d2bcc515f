"""Making the pack of results that ships with the package."""

from pathlib import Path

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles.archive import archive_bytes
from textgauge.registry.bundles.sharing import shareable
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import replacing
from textgauge.registry.db.sql import records


def pack(registry: Registry, path: Path) -> int:
    """Make the complete studies scored in `registry` the shipped results. Returns how many."""
    query = """SELECT study_id FROM visible_studies WHERE origin = 'own' AND complete
        ORDER BY corpus, protocol"""
    with registry.read() as db:
        entries = [shareable(db, study["study_id"], words=True) for study in records(db, query)]
    if not entries:
        raise TextgaugeError("The registry holds no complete study to pack. Score a corpus first.")
    with replacing(path) as draft:
        draft.write_bytes(archive_bytes(entries))
    return len(entries)
