"""The worker: a detached process that runs the queue's jobs in turn, and ends when it is empty.

Each job has a process of its own, so one that crashes or runs out of memory takes nothing with it.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import private_folder, remove
from textgauge.registry.db.read_only import is_read_only
from textgauge.registry.db.sql import records
from textgauge.registry.jobs.queue import ACTIVE, WORKER_FAULT, JobFolder, sweep_uploads

MAX_ATTEMPTS = 3
_CRASHED = (
    f"Scoring was cut off {MAX_ATTEMPTS} times in a row without getting further, most likely "
    "because memory ran out. Close other programs and retry, or score a sample of the corpus."
)
_PYTHON = [sys.executable, "-P", "-m"]  # -P: the user's folder must not shadow our packages
# Windows has no sessions. A process group and a hidden console of its own keep Ctrl-C, and the
# closing of the terminal, away from the worker: CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW.
_WINDOWS_DETACHED = 0x00000200 | 0x08000000

_started: dict[Path, subprocess.Popen[bytes]] = {}


def ensure_worker(registry: Registry) -> None:
    """Start a worker if jobs are waiting and none is at work."""
    last = _started.get(registry.home)
    if (last and last.poll() is None) or not _has_work(registry):
        return
    if is_read_only(registry.home, registry.path):
        return
    with suppress(Timeout), registry.lock("worker").acquire(blocking=False):
        _started[registry.home] = worker = subprocess.Popen(
            [*_PYTHON, __name__, registry.home],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=_WINDOWS_DETACHED if sys.platform == "win32" else 0,
        )
        threading.Thread(target=worker.wait, daemon=True).start()


def work(registry: Registry) -> None:
    # Looking again after the lock is let go catches a job that came while it was still held.
    while _has_work(registry):
        try:
            held = registry.lock("worker").acquire(timeout=1)
        except Timeout:
            return
        with held:
            while job_id := _claim(registry):
                remove(registry.home / WORKER_FAULT)
                _run(registry, job_id)
                sweep_uploads(registry)


def _has_work(registry: Registry) -> bool:
    with registry.read() as db:
        return bool(records(db, f"SELECT id FROM jobs WHERE {ACTIVE}"))


def _claim(registry: Registry) -> str | None:
    """The next job. One found running was cut off, and goes first unless that keeps happening."""
    query = f"""SELECT id, attempts, runs_at_start, (
            SELECT count(*) FROM (
                SELECT study_id FROM stored_runs UNION ALL SELECT study_id FROM stored_task_runs
            ) r
            JOIN studies s ON s.id = r.study_id JOIN corpora c ON c.id = s.corpus_id
            WHERE c.name = jobs.name AND c.origin = 'own'
        ) AS runs
        FROM jobs WHERE {ACTIVE} ORDER BY state = 'queued', submitted_at"""
    with registry.write(changes_results=False) as db:
        for job in records(db, query):
            attempts = job["attempts"] if job["runs"] == job["runs_at_start"] else 0
            if attempts < MAX_ATTEMPTS:
                db.execute(
                    """UPDATE jobs SET state = 'running', attempts = ?, runs_at_start = ?
                    WHERE id = ?""",
                    [attempts + 1, job["runs"], job["id"]],
                )
                return job["id"]
            fail = "UPDATE jobs SET state = 'failed', error = ? WHERE id = ?"
            db.execute(fail, [_CRASHED, job["id"]])
    return None


def _run(registry: Registry, job_id: str) -> None:
    folder = JobFolder(registry, job_id).path
    private_folder(folder)
    with (folder / "log").open("wb") as log:
        subprocess.run(
            [*_PYTHON, "textgauge.registry.jobs.process", registry.home, job_id],
            stdout=log,
            stderr=log,
            env=os.environ | {"TMPDIR": str(folder)},  # so that no kill strands unpacked text
            check=False,
        )


def main(home: str) -> None:
    registry = Registry(home)
    try:
        with registry.explaining_faults():
            work(registry)
    except TextgaugeError as error:
        (registry.home / WORKER_FAULT).write_text(str(error), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
