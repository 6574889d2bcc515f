"""The corpora by name: listing, renaming and deleting them."""

from typing import Any

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.jobs import queue
from textgauge.registry.store.names import check_name, holders, unknown_corpus
from textgauge.registry.store.removal import erase_corpus, request_scrub


def list_corpora(registry: Registry) -> list[dict[str, Any]]:
    """One record for each corpus and protocol, the user's first."""
    query = """SELECT corpus, protocol, origin, documents, classes, methods, splits, complete
        FROM visible_studies ORDER BY origin = 'reference', corpus, protocol"""
    with registry.read() as db:
        return records(db, query)


def name_holder(registry: Registry, name: str) -> str | None:
    """The content hash of the user's corpus of that name, if there is one."""
    with registry.read() as db:
        holder = holders(db).get(check_name(name))
    return holder.content_hash if holder else None


def require_corpus(registry: Registry, name: str) -> None:
    """Raise an error unless the user has a corpus, or a job, of that name."""
    with registry.read() as db:
        if name not in holders(db) and not _jobs_named(db, name):
            raise _not_the_users(db, name)


def rename_corpus(registry: Registry, old: str, new: str) -> str:
    """Returns the new name as it is stored."""
    new = check_name(new)
    with registry.write() as db:
        taken = holders(db)
        if old not in taken:
            raise _not_the_users(db, old)
        awaited = records(db, f"FROM jobs WHERE name = ? AND {queue.ACTIVE}", new)
        if new != old and (new in taken or awaited):
            raise TextgaugeError(f"The name {new!r} is in use. Choose another name.")
        db.execute("UPDATE corpora SET name = ? WHERE id = ?", [new, taken[old].id])
        db.execute("UPDATE jobs SET name = ? WHERE name = ?", [new, old])
    return new


def delete_corpus(registry: Registry, name: str) -> None:
    """Remove a corpus under every protocol, with its jobs, uploads, words and backups."""
    with registry.read() as db:
        require_corpus(registry, name)
        job_ids = _jobs_named(db, name)
    for job_id in job_ids:
        queue.cancel_job(registry, job_id)
    with registry.write() as db:
        db.execute("DELETE FROM jobs WHERE name = ?", [name])
        request_scrub(db)
        if holder := holders(db).get(name):
            erase_corpus(db, holder.id, registry.backups)
    queue.sweep_uploads(registry)


def _jobs_named(db: DuckDBPyConnection, name: str) -> list[str]:
    return [row["id"] for row in records(db, "SELECT id FROM jobs WHERE name = ?", name)]


def _not_the_users(db: DuckDBPyConnection, name: str) -> TextgaugeError:
    if records(db, "FROM visible_studies WHERE corpus = ?", name):
        return TextgaugeError(
            f"The results for {name!r} ship with textgauge and cannot be renamed or deleted. "
            "Set TEXTGAUGE_REFERENCE to off to leave all shipped results out."
        )
    return unknown_corpus(name, sorted(holders(db)))
