"""What users do with their corpora: listing, renaming and deleting them."""

from typing import Any

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import erasure
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.jobs import queue
from textgauge.registry.store.names import check_name, holders, unknown_corpus


def list_corpora(registry: Registry) -> list[dict[str, Any]]:
    """One record for each corpus and protocol, the user's first."""
    query = """SELECT corpus, corpus_id, protocol, origin, documents, classes, methods, splits,
        complete FROM visible_studies ORDER BY origin = 'reference', corpus, protocol"""
    with registry.read() as db:
        return records(db, query)


def name_holder(registry: Registry, name: str) -> str | None:
    """The content hash of the user's corpus of that name, if there is one."""
    with registry.read() as db:
        holder = holders(db).get(check_name(name))
    return holder.content_hash if holder else None


def require_corpus(registry: Registry, name: str) -> int | None:
    """The id of the user's corpus of that name; None if only a job has it; else an error."""
    registry.finish_erasing()  # "no such corpus" must not be said while its words are on the disk
    with registry.read() as db:
        return _require(db, name)


def rename_corpus(registry: Registry, old: str, new: str) -> str:
    """Returns the new name as it is stored."""
    new = check_name(new)
    with registry.write() as db:
        taken = holders(db)
        if old not in taken:
            raise _not_the_users(db, old)
        if new == old:
            return new
        if new in taken or records(db, f"FROM jobs WHERE name = ? AND {queue.ACTIVE}", new):
            raise TextgaugeError(f"The name {new!r} is in use. Choose another name.")
        corpus_id = taken[old].id
        db.execute(f"UPDATE corpora SET name = ? WHERE id = {corpus_id}", [new])
        # Renaming saves a corpus from being replaced: its successor simply gets the old name.
        db.execute(
            f"UPDATE jobs SET name = ? WHERE name = ? AND replaces IS DISTINCT FROM {corpus_id}",
            [new, old],
        )
        for table in ("corpora", "jobs"):
            db.execute(f"UPDATE {table} SET replaces = NULL WHERE replaces = {corpus_id}")
    return new


def delete_corpus(registry: Registry, name: str, corpus_id: int | None = None) -> None:
    """Remove a corpus under every protocol, with its jobs, uploads, words, caches and backups.

    `corpus_id` is the corpus that the user was asked about. No other is deleted in its place.
    """
    from textgauge.registry.store.removal import erase_corpora  # `list` need not load Arrow

    corpus_id = _confirm(name, corpus_id, require_corpus(registry, name))
    with registry.read() as db:
        job_ids = _jobs_named(db, name)
    for job_id in job_ids:
        queue.cancel_job(registry, job_id)
    with registry.write() as db:
        corpus_id = _confirm(name, corpus_id, _require(db, name))
        uploads = [registry.uploads / job_id for job_id in _jobs_named(db, name)]
        db.execute("DELETE FROM jobs WHERE name = ?", [name])
        erasure.request(db, registry.home, uploads)
        if corpus_id is not None:
            erase_corpora(registry, db, f"{corpus_id} IN (id, replaces)")
    registry.finish_erasing()
    queue.sweep_uploads(registry)


def _require(db: DuckDBPyConnection, name: str) -> int | None:
    holder = holders(db).get(name)
    if not holder and not _jobs_named(db, name):
        raise _not_the_users(db, name)
    return holder.id if holder else None


def _confirm(name: str, agreed: int | None, found: int | None) -> int | None:
    if agreed not in (None, found):
        raise TextgaugeError(
            f"The corpus {name!r} has just been renamed or replaced, so nothing was deleted. "
            "Look at your corpora, and try again."
        )
    return found


def _jobs_named(db: DuckDBPyConnection, name: str) -> list[str]:
    return [row["id"] for row in records(db, "SELECT id FROM jobs WHERE name = ?", name)]


def _not_the_users(db: DuckDBPyConnection, name: str) -> TextgaugeError:
    if records(db, "FROM visible_studies WHERE corpus = ?", name):
        return TextgaugeError(
            f"The results for {name!r} ship with textgauge and cannot be renamed or deleted. "
            "Set TEXTGAUGE_REFERENCE to off to leave all shipped results out."
        )
    return unknown_corpus(name, sorted(holders(db)))
