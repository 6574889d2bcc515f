"""The queue of corpora that wait to be scored. Each job keeps a copy of its files until done."""

import json
import os
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import erasure
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import patiently, private_folder, remove
from textgauge.registry.db.sql import records
from textgauge.registry.scoring.destination import claim_name, find_destination
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store import names, replacements
from textgauge.registry.store.jobs import stored_jobs

ACTIVE = "state IN ('queued', 'running')"
WORKER_FAULT = "worker-fault"  # a file in the data folder: why the last worker gave up
VECTORS = "embeddings.npy"  # in the folder of a job that was given an array
_STOP_TIMEOUT = 30.0


@dataclass(frozen=True)
class Job:
    id: str
    name: str
    protocol: str
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    error: str | None  # why it failed, or what holds it up
    submitted_at: datetime
    replaces: bool = False  # another corpus, whose results are shown until this job is done
    download: str | None = None
    stage: str = "words"  # as in `scoring.pipeline.events`
    stored_models: Sequence[str] = ()
    notices: Sequence[str] = ()
    done: int = 0  # within the stage; both counts are 0 until the files have been read
    total: int = 0
    seconds_left: float | None = None
    compiling: bool = False

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")


class JobFolder:
    """A job's files, and the signals between it and other processes."""

    def __init__(self, registry: Registry, job_id: str) -> None:
        self.path = registry.uploads / job_id
        self.progress = self.path / "progress.json"
        self.cancelled = self.path / "cancelled"
        self.running = FileLock(self.path / "running")

    def take(self, paths: Sequence[Path], into: str) -> list[str]:
        """Copy files or folders, keeping the part of their paths in which they differ."""
        sources = [path.absolute() for path in paths]
        root = os.path.commonpath([source.parent for source in sources])
        copies = [Path(into, source.relative_to(root)) for source in sources]
        for source, copy in zip(sources, copies, strict=True):
            (self.path / copy).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copyfile)(source, self.path / copy)
        return [str(copy) for copy in copies]

    def stop(self) -> None:
        """End the process that scores this job, if there is one, and wait for it."""
        if self.path.exists():
            self.cancelled.touch()
            with suppress(Timeout), self.running.acquire(timeout=_STOP_TIMEOUT):
                pass


def submit_job(
    registry: Registry,
    paths: Path | Sequence[Path],
    request: ScoreRequest,
    *,
    content_hash: str = "",
    options: ReadOptions | None = None,
    details: dict[str, Any] | None = None,
    command: str | None = None,
) -> str:
    """Queue files for scoring, and return the job's id.

    The request needs a name. One in use is refused, unless the request is to replace that corpus
    or `content_hash` shows that it is the same one.
    """
    name = names.check_name(request.name or "")
    stored = request.for_a_job()
    stored |= {"details": details, "command": command, "content_hash": content_hash}
    job_id = secrets.token_hex(8)
    folder = JobFolder(registry, job_id)
    with registry.read():  # makes the data folder, or says why it cannot
        pass
    try:
        with registry.explaining_faults(), registry.lock("uploads"):
            private_folder(registry.uploads)
            stored |= _take_files(folder, paths, options or ReadOptions())
            if not isinstance(request.embeddings, str):
                stored["embeddings"] = _take_vectors(folder, request.embeddings)
            with registry.write(changes_results=False) as db:
                claim = claim_name(db, name, replace=request.replace)
                replaces = find_destination(db, claim, content_hash).replaces
                if records(db, f"FROM jobs WHERE name = ? AND {ACTIVE}", name):
                    raise TextgaugeError(
                        f"A corpus named {name!r} is already waiting or being scored. "
                        "Wait for it, cancel it, or choose another name."
                    )
                db.execute(
                    """INSERT INTO jobs (id, name, protocol, request, replaces)
                    VALUES (?, ?, ?, ?, ?)""",
                    [job_id, name, request.chosen_protocol.name, json.dumps(stored), replaces],
                )
    except BaseException:
        shutil.rmtree(folder.path, ignore_errors=True)
        raise
    return job_id


def list_jobs(registry: Registry) -> list[Job]:
    """Newest first."""
    query = """SELECT id, name, protocol, state, error, submitted_at, notices,
        coalesce(replaces IN (SELECT id FROM corpora), false) AS replaces
        FROM jobs ORDER BY submitted_at DESC"""
    with registry.read() as db:
        jobs = [Job(**row) for row in records(db, query)]
    return [_with_progress(registry, job) for job in jobs]


def cancel_job(registry: Registry, job_id: str) -> None:
    """What it has scored stays, as an incomplete study that a retry goes on from."""
    with registry.write(changes_results=False) as db:
        update = f"UPDATE jobs SET state = 'cancelled' WHERE id = ? AND {ACTIVE} RETURNING id"
        cancelled = records(db, update, job_id)
    if cancelled:
        JobFolder(registry, job_id).stop()


def retry_job(registry: Registry, job_id: str) -> None:
    with registry.write(changes_results=False) as db:
        query = f"""SELECT name FROM jobs
            WHERE {ACTIVE} AND id <> $1 AND name IN (SELECT name FROM jobs WHERE id = $1)"""
        if rivals := records(db, query, job_id):
            raise TextgaugeError(
                f"Another upload named {rivals[0]['name']!r} is waiting or being scored. "
                "Cancel that one first, or dismiss this one."
            )
        update = """UPDATE jobs SET state = 'queued', error = NULL, attempts = 0
            WHERE id = ? AND state IN ('failed', 'cancelled') RETURNING id"""
        if records(db, update, job_id):
            JobFolder(registry, job_id).cancelled.unlink(missing_ok=True)


def remove_job(registry: Registry, job_id: str) -> None:
    """Forget a job and its files. Its results stay, unless it is an unfinished replacement."""
    cancel_job(registry, job_id)
    with registry.write(changes_results=False) as db:
        job = next((job for job in stored_jobs(db) if job.id == job_id), None)
        db.execute("DELETE FROM jobs WHERE id = ?", [job_id])
        if job and job.state != "done":
            # Its error message may have quoted the file.
            erasure.request(db, registry.home, [registry.uploads / job_id])
            if job.replaces is not None:
                replacements.discard_stopped(registry, db, job.replaces, of_job=job)
    registry.finish_erasing()
    sweep_uploads(registry)


def sweep_uploads(registry: Registry) -> None:
    """Delete the files that no job needs any more, among them those left by a kill."""
    with registry.explaining_faults(), registry.lock("uploads"):
        with registry.read() as db:
            needed = {row["id"] for row in records(db, "SELECT id FROM jobs WHERE state <> 'done'")}
        for folder in registry.uploads.glob("[0-9a-f]" * 16):
            if folder.name not in needed:
                remove(folder)


def _take_files(
    folder: JobFolder, paths: Path | Sequence[Path], options: ReadOptions
) -> dict[str, Any]:
    sources = [paths] if isinstance(paths, Path) else list(paths)
    label_names = [Path(options.label_names)] if options.label_names else []
    pool = [Path(str(each)) for each in options.pool]
    for path in [*sources, *label_names, *pool]:
        if not path.exists():
            raise TextgaugeError(f"The file {path.name} is no longer there. Upload it again.")
    if label_names:
        options = replace(options, label_names=folder.take(label_names, "labels")[0])
    if pool:
        options = replace(options, pool=tuple(folder.take(pool, "pool")))
    return {"files": folder.take(sources, "files"), "options": asdict(options)}


def _take_vectors(folder: JobFolder, vectors: Any) -> str:
    import numpy as np  # the worker, which only starts processes, need not load it

    np.save(folder.path / VECTORS, vectors, allow_pickle=False)
    return VECTORS


def _with_progress(registry: Registry, job: Job) -> Job:
    if job.active:
        with suppress(FileNotFoundError):
            fault = (registry.home / WORKER_FAULT).read_text(encoding="utf-8")
            job = replace(job, error=fault or "The disk seems to be full. Free some space.")
    with suppress(FileNotFoundError, ValueError):
        progress = json.loads(patiently(JobFolder(registry, job.id).progress.read_bytes))
        if not job.active:
            progress.pop("error", None)  # what held it up is not why it ended
        job = replace(job, **progress)
    return job
