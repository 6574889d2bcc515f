"""The process that scores one job."""

import json
import os
import sys
import threading
import time
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import replacing
from textgauge.registry.db.sql import records
from textgauge.registry.jobs.queue import VECTORS, JobFolder, sweep_uploads
from textgauge.registry.scoring.destination import Claim, claim_name
from textgauge.registry.scoring.pipeline import events
from textgauge.registry.scoring.projects import project_of
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import Scoring
from textgauge.registry.store.names import NameInUseError

_TICK = 0.25  # seconds
_REPORTED = ("done", "total", "seconds_left", "compiling", "stage")
_NICENESS = 5  # pages stay quick while every core is scoring


def run_job(registry: Registry, job_id: str) -> None:
    folder = JobFolder(registry, job_id)
    with folder.running:  # waits, if the job's earlier process outlived its worker
        with registry.read() as db:
            found = records(db, "FROM jobs WHERE id = ? AND state = 'running'", job_id)
            if not found:
                return
            [job] = found
            claim = claim_name(db, job["name"], replace=False)
        if job["replaces"] is not None and job["replaces"] == claim.corpus_id:
            claim = replace(claim, replace=True)
        reporter = _Reporter(folder.progress)
        threading.Thread(target=_exit_when_cancelled, args=[folder, reporter], daemon=True).start()
        error = None
        try:
            _score(registry, folder, claim, json.loads(job["request"]), reporter)
        except Exception as fault:
            traceback.print_exc()
            error = _in_words(fault).replace(f"{folder.path / 'files'}{os.sep}", "")
        with registry.write(changes_results=False) as db:
            db.execute(
                """UPDATE jobs SET state = ?, error = ?, notices = ?
                WHERE id = ? AND state = 'running'""",
                ["failed" if error else "done", error, reporter.notices, job_id],
            )
    if sys.platform != "win32":  # which cannot remove the log that this process has open
        sweep_uploads(registry)  # the worker does so too, if it is still there


def _score(
    registry: Registry,
    folder: JobFolder,
    claim: Claim,
    stored: dict[str, Any],
    reporter: "_Reporter",
) -> None:
    folder.progress.unlink(missing_ok=True)
    files = [folder.path / file for file in stored["files"]]
    options = stored["options"]
    options["pool"] = tuple(str(folder.path / file) for file in options.get("pool", ()))
    if options["label_names"]:
        options["label_names"] = str(folder.path / options["label_names"])
    if stored.get("embeddings") == VECTORS:
        stored["embeddings"] = folder.path / VECTORS
    read_options = ReadOptions(**options)
    reading = read_corpus(files[0] if len(files) == 1 else files, read_options)
    request = ScoreRequest.of_a_job(stored | {"name": claim.name})
    scoring = Scoring(
        registry,
        reading,
        request,
        details=stored["details"],
        command=stored["command"],
        claim=claim,
        project=project_of(reading, files, read_options, request, upload=folder.path),
    )
    with scoring:
        reporter.follow(scoring)


class _Reporter:
    """Keeps the progress in a file, which costs far less than a turn at the registry."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._written = -_TICK
        self._state: dict[str, Any] = {"stored_models": [], "notices": []}  # fields of a `Job`
        self._scoring: Scoring | None = None
        self._going_on = threading.Lock()

    def follow(self, scoring: Scoring) -> None:
        self._scoring = scoring
        for event in scoring:
            with self._going_on:
                self._note(event)

    @property
    def notices(self) -> list[str]:
        return self._state["notices"]

    def halt_and_save(self) -> None:
        """Stop the scoring at its next event, for good, and store all that has finished."""
        self._going_on.acquire()
        while self._scoring and not self._scoring.save_now():
            pass  # each try waits some seconds for the registry

    def _note(self, event: events.Event) -> None:
        match event:
            case events.Progress():
                self._state |= {name: getattr(event, name) for name in _REPORTED}
                if event.reused < event.done < event.total and self._was_just_written():
                    return
            case events.RankStored(model=model):
                self._state["stored_models"].append(model)
            case events.Downloading(message):
                self._state["download"] = message
            case events.Notice(message):
                self.notices.append(message.worded(Option.as_words))
            case events.RegistryHeld(None):
                self._state.pop("error", None)
            case events.RegistryHeld(obstacle):
                self._state["error"] = obstacle
            case _:
                return
        self._write()

    def _was_just_written(self) -> bool:
        return time.monotonic() - self._written < _TICK

    def _write(self) -> None:
        self._written = time.monotonic()
        with replacing(self._path) as draft:
            draft.write_text(json.dumps(self._state))


def _exit_when_cancelled(folder: JobFolder, reporter: _Reporter) -> None:
    while not folder.cancelled.exists():
        time.sleep(_TICK)
    try:
        reporter.halt_and_save()
    finally:
        os._exit(0)  # nothing gentler stops a reader or a kernel


def _in_words(fault: Exception) -> str:
    """A job's options cannot be changed, so the cure has to be one that its card offers."""
    if isinstance(fault, NameInUseError):
        return (
            f"{fault.cause} Rename that corpus under “Your corpora” and press Retry, "
            "or upload this one again under another name."
        )
    if isinstance(fault, TextgaugeError):
        again = " To change an option, upload the corpus again." * bool(fault.message.options)
        return fault.message.worded(Option.as_words) + again
    if isinstance(fault, MemoryError):
        return "Memory ran out. Close other programs and retry, or score a sample of the corpus."
    return (
        f"Something went wrong inside textgauge ({type(fault).__name__}: {fault}). "
        "Retry, and report it if it happens again."
    )


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    run_job(Registry(sys.argv[1]), sys.argv[2])
