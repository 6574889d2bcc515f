"""Taking corpora out of the registry, with all that is kept of their text."""

from datetime import UTC
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.registry.db import erasure
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.store.projects import folder_name
from textgauge.registry.store.saving import drop_corpora


def erase_corpora(registry: Registry, db: DuckDBPyConnection, condition: str) -> None:
    """Drop the corpora that meet an SQL condition, and list the files that must go with them.

    Call `registry.finish_erasing` once the transaction is committed.
    """
    [first] = records(db, f"SELECT min(added_at) AS added_at FROM corpora WHERE {condition}")
    if first["added_at"] is None:
        return
    drop_corpora(db, condition)
    # A second's margin, for file systems that round their times.
    since = first["added_at"].replace(tzinfo=UTC).timestamp() - 1
    backups = [path for path in registry.backups.glob("format-*") if path.stat().st_mtime >= since]
    erasure.request(db, registry.home, [*backups, *_unclaimed_caches(registry, db)])


def _unclaimed_caches(registry: Registry, db: DuckDBPyConnection) -> list[Path]:
    own = records(db, "SELECT id, content_hash FROM corpora WHERE origin = 'own'")
    kept = {name for row in own for name in (row["content_hash"], folder_name(row["id"]))}
    return [path for path in registry.caches.glob("*") if path.name not in kept]
