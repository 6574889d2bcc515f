"""Taking corpora out of the registry, and their words off the disk."""

from datetime import UTC
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.registry.db.sql import records, set_meta

_STUDY_TABLES = ("stored_curves", "stored_runs", "provenance", "problems", "study_methods")


def drop_corpora(db: DuckDBPyConnection, condition: str) -> None:
    """Delete all rows of the corpora that meet an SQL condition."""
    corpora = f"SELECT id FROM corpora WHERE {condition}"
    studies = f"SELECT id FROM studies WHERE corpus_id IN ({corpora})"
    for table in _STUDY_TABLES:
        db.execute(f"DELETE FROM {table} WHERE study_id IN ({studies})")
    db.execute(f"DELETE FROM studies WHERE corpus_id IN ({corpora})")
    db.execute(f"DELETE FROM corpora WHERE {condition}")
    db.execute("DELETE FROM protocols WHERE key NOT IN (SELECT protocol_key FROM studies)")


def erase_corpus(db: DuckDBPyConnection, corpus_id: int, backups: Path) -> None:
    """Drop a corpus, with the backups made since it came and the traces of it in the file."""
    added_at = records(db, f"SELECT added_at FROM corpora WHERE id = {corpus_id}")[0]["added_at"]
    drop_corpora(db, f"id = {corpus_id}")
    request_scrub(db)
    for backup in backups.glob("format-*"):
        # A second's margin, for file systems that round their times.
        if backup.stat().st_mtime >= added_at.replace(tzinfo=UTC).timestamp() - 1:
            backup.unlink()


def request_scrub(db: DuckDBPyConnection) -> None:
    """Have `Registry.write` copy the file afresh once the transaction is committed."""
    set_meta(db, "scrub", "due")
