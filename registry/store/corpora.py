"""What users do with their corpora: listing, renaming and deleting them."""

from typing import Any

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import erasure
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.jobs import queue
from textgauge.registry.store import replacements
from textgauge.registry.store.jobs import StoredJob, stored_jobs
from textgauge.registry.store.names import Holder, check_name, holders, unknown_corpus
from textgauge.registry.store.replacements import Replacement


def list_corpora(registry: Registry) -> list[dict[str, Any]]:
    """One record for each corpus and protocol, the user's first."""
    query = """SELECT corpus, corpus_id, protocol, origin, documents, classes, methods, splits,
        complete FROM visible_studies ORDER BY origin = 'reference', corpus, protocol"""
    with registry.read() as db:
        return records(db, query)


def list_replacements(registry: Registry) -> dict[str, Replacement]:
    """The pending replacements, by the name of the corpus that each is to replace."""
    with registry.read() as db:
        return {
            name: replacement
            for name, old in holders(db).items()
            if (replacement := replacements.find_replacement(registry, db, old))
        }


def stored_embedding(registry: Registry, name: str, content_hash: str, protocol: str) -> str | None:
    """The embeddings that the user's corpus was scored with, if it has that name and content."""
    query = """SELECT DISTINCT embedding FROM task_runs JOIN visible_studies USING (study_id)
        WHERE corpus = ? AND content_hash = ? AND protocol = ? AND origin = 'own'
            AND embedding <> '' AND fingerprint = ''"""
    with registry.read() as db:
        found = records(db, query, name, content_hash, protocol)
    return found[0]["embedding"] if found else None


def name_holder(registry: Registry, name: str) -> str | None:
    """The content hash of the user's corpus of that name, if there is one."""
    with registry.read() as db:
        holder = holders(db).get(check_name(name))
    return holder.content_hash if holder else None


def require_corpus(registry: Registry, name: str) -> int | None:
    """The id of the user's corpus of that name; None if only a job has it; else an error."""
    registry.finish_erasing()  # "no such corpus" must not be said while its words are on the disk
    with registry.read() as db:
        holder = _require(db, name)
    return holder.id if holder else None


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
        corpus = taken[old]
        for job in stored_jobs(db):
            if job.adds_to(corpus):
                db.execute("UPDATE jobs SET name = ? WHERE id = ?", [new, job.id])
        db.execute(f"UPDATE corpora SET name = ? WHERE id = {corpus.id}", [new])
        replacements.give_up_name(registry, db, corpus.id)
    with erasure.warning_of_failure():
        registry.finish_erasing()
    return new


def delete_corpus(registry: Registry, name: str, corpus_id: int | None = None) -> None:
    """Remove a corpus under every protocol, with its jobs, uploads, words, caches and backups.

    A replacement that is under way stays, and takes the name. A stopped one goes too.
    `corpus_id` is the corpus that the user was asked about. No other is deleted in its place.
    """
    from textgauge.registry.store.removal import erase_corpora  # `list` need not load Arrow

    registry.finish_erasing()  # as in `require_corpus`
    with registry.read() as db:
        corpus = _confirm(db, name, corpus_id)
        jobs = _jobs_that_go_with(db, name, corpus)
    for job in jobs:
        queue.cancel_job(registry, job.id)
    with registry.write() as db:
        corpus = _confirm(db, name, corpus.id if corpus else None)
        _erase_jobs(registry, db, _jobs_that_go_with(db, name, corpus))
        if corpus:
            replacements.give_up_name(registry, db, corpus.id)
            erase_corpora(registry, db, f"id = {corpus.id}")
    registry.finish_erasing()
    queue.sweep_uploads(registry)


def discard_replacement(registry: Registry, name: str) -> None:
    """Remove a corpus's pending replacement, with its upload and results. The corpus stays."""
    with registry.read() as db:
        old, jobs = _pending(registry, db, name)
    for job in jobs:
        queue.cancel_job(registry, job.id)
    with registry.write() as db:
        if replacements.contents_being_scored(registry, old.id):
            raise TextgaugeError(
                f"A command is scoring the replacement for {name!r} now. "
                "Stop it with Ctrl-C, and then discard the replacement."
            )
        old, jobs = _pending(registry, db, name)  # it may have been completed meanwhile
        _erase_jobs(registry, db, jobs)
        replacements.discard_stopped(registry, db, old.id)
    registry.finish_erasing()
    queue.sweep_uploads(registry)


def _pending(
    registry: Registry, db: DuckDBPyConnection, name: str
) -> tuple[Holder, list[StoredJob]]:
    """The corpus that is to be replaced, and the jobs that are to replace it."""
    old = _require(db, name)
    if not (old and replacements.find_replacement(registry, db, old)):
        raise TextgaugeError(f"No replacement for {name!r} is pending, so nothing was discarded.")
    return old, [job for job in stored_jobs(db) if job.replaces == old.id]


def _require(db: DuckDBPyConnection, name: str) -> Holder | None:
    holder = holders(db).get(name)
    if not holder and not any(job.name == name for job in stored_jobs(db)):
        raise _not_the_users(db, name)
    return holder


def _confirm(db: DuckDBPyConnection, name: str, agreed_id: int | None) -> Holder | None:
    holder = _require(db, name)
    if agreed_id not in (None, holder and holder.id):
        raise TextgaugeError(
            f"The corpus {name!r} has just been renamed or replaced, so nothing was deleted. "
            "Look at your corpora, and try again."
        )
    return holder


def _jobs_that_go_with(db: DuckDBPyConnection, name: str, corpus: Holder | None) -> list[StoredJob]:
    """All of that name, but for one that is at work on other documents."""
    named = [job for job in stored_jobs(db) if job.name == name]
    return [job for job in named if not (corpus and job.active) or job.adds_to(corpus)]


def _erase_jobs(registry: Registry, db: DuckDBPyConnection, jobs: list[StoredJob]) -> None:
    for job in jobs:
        db.execute("DELETE FROM jobs WHERE id = ?", [job.id])
    erasure.request(db, registry.home, [registry.uploads / job.id for job in jobs])


def _not_the_users(db: DuckDBPyConnection, name: str) -> TextgaugeError:
    if records(db, "FROM visible_studies WHERE corpus = ?", name):
        return TextgaugeError(
            f"The results for {name!r} ship with textgauge and cannot be renamed or deleted. "
            "Set TEXTGAUGE_REFERENCE to off to leave all shipped results out."
        )
    return unknown_corpus(name, sorted(holders(db)))
