"""Pending replacements: corpora that are being scored to take the place of another.

One is under way while a job or a command is at work on it, and is stopped otherwise. It ends by
being completed, by being discarded, or with the corpus that it was to replace. When that corpus is
renamed or deleted, a replacement under way takes its name, and a stopped one is discarded.
"""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from textgauge.registry.db.database import Registry
from textgauge.registry.db.read_only import is_read_only
from textgauge.registry.db.sql import records
from textgauge.registry.store.jobs import StoredJob, stored_jobs
from textgauge.registry.store.names import Holder

State = Literal["waiting", "being scored", "stopped"]


@dataclass(frozen=True)
class Replacement:
    state: State
    documents: int | None  # known once its first results are stored
    is_upload: bool

    @property
    def is_under_way(self) -> bool:
        return self.state != "stopped"


def find_replacement(registry: Registry, db: DuckDBPyConnection, old: Holder) -> Replacement | None:
    """Of several, the one that is furthest along the way."""
    query = "SELECT content_hash, documents FROM corpora WHERE replaces = ?"
    sizes = {row["content_hash"]: row["documents"] for row in records(db, query, old.id)}
    jobs = _jobs(db, old.id)

    def size_of(job: StoredJob) -> int | None:
        return next((size for content, size in sizes.items() if job.may_hold(content)), None)

    if active := next((job for job in jobs if job.active), None):
        state: State = "waiting" if active.state == "queued" else "being scored"
        return Replacement(state, size_of(active), is_upload=True)
    if running := contents_being_scored(registry, old.id):
        return Replacement("being scored", sizes.get(running[0]), is_upload=False)
    if jobs:
        return Replacement("stopped", size_of(jobs[0]), is_upload=True)
    return next((Replacement("stopped", size, is_upload=False) for size in sizes.values()), None)


def discard_stopped(
    registry: Registry, db: DuckDBPyConnection, old_id: int, of_job: StoredJob | None = None
) -> None:
    """Erase the results of a corpus's stopped replacement; given a job, only if they are its own.

    Call `registry.finish_erasing` once the transaction is committed.
    """
    from textgauge.registry.store.removal import erase_corpora  # `list` need not load Arrow

    running, jobs = contents_being_scored(registry, old_id), _jobs(db, old_id)
    for row in records(db, "SELECT id, content_hash FROM corpora WHERE replaces = ?", old_id):
        content = row["content_hash"]
        is_under_way = content in running or any(j.active and j.may_hold(content) for j in jobs)
        if not is_under_way and (of_job is None or of_job.may_hold(content)):
            erase_corpora(registry, db, f"id = {row['id']}")


def give_up_name(registry: Registry, db: DuckDBPyConnection, old_id: int) -> None:
    """For a corpus that is renamed or deleted: a replacement under way takes its name."""
    discard_stopped(registry, db, old_id)
    for table in ("corpora", "jobs"):
        db.execute(f"UPDATE {table} SET replaces = NULL WHERE replaces = {old_id}")


def mark_being_scored(registry: Registry, old_id: int, content_hash: str) -> FileLock:
    """A lock for the scoring to hold, since the system releases that even after a kill.

    Call this and `contents_being_scored` with a connection open, so that they take turns.
    """
    lock = _lock(registry.locks / f"replacing-{old_id}-{content_hash}-{secrets.token_hex(4)}")
    lock.acquire()
    return lock


def contents_being_scored(registry: Registry, old_id: int) -> list[str]:
    """The content hashes of the replacements for a corpus that a process is scoring now."""
    if is_read_only(registry.home, registry.path):
        return []
    found = []
    for path in registry.locks.glob("replacing-*"):
        try:
            with _lock(path).acquire(blocking=False):
                pass
            path.unlink(missing_ok=True)  # its scoring has ended
        except Timeout:
            _, replaced, content_hash, _ = path.name.split("-")
            if int(replaced) == old_id:
                found.append(content_hash)
    return found


def _lock(path: Path) -> FileLock:
    return FileLock(path, thread_local=False)


def _jobs(db: DuckDBPyConnection, old_id: int) -> list[StoredJob]:
    return [job for job in stored_jobs(db) if job.replaces == old_id and job.state != "done"]
