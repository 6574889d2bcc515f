"""From a corpus that has been read to stored results, for the command, the API and the worker."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from textgauge.bench.corpora.audit import LABEL_LEAK, Finding, audit
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.execution.plan import Study
from textgauge.bench.kernels.compiling import is_cached
from textgauge.bench.methods import suited_methods
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.autosave import Autosave
from textgauge.registry.scoring.destination import (
    Claim,
    claim_name,
    find_destination,
    name_of_content,
)
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store.names import check_name
from textgauge.registry.store.schemas import (
    CorpusRecord,
    MethodRecord,
    ProtocolRecord,
    StudyRecord,
    problem_table,
)

_SECONDS_FOR_A_PACE = 1.0


@dataclass(frozen=True)
class Progress:
    """Counts of runs. `done` includes the `reused` ones, which were found stored."""

    done: int
    total: int
    reused: int
    findings: Sequence[Finding]
    seconds_left: float | None = None
    compiling: bool = False  # until the first runs have finished
    obstacle: str | None = None  # why finished runs cannot be stored just now
    save_now: Callable[[], bool] = field(default=lambda: True, repr=False)  # from any thread


class _Pace:
    """Timed from the first finished runs, which may have waited for the compiler."""

    def __init__(self) -> None:
        self._first: tuple[float, int] | None = None

    def seconds_left(self, done: int, total: int) -> float | None:
        now = time.monotonic()
        then, done_then = self._first = self._first or (now, done)
        if now - then < _SECONDS_FOR_A_PACE or done == done_then:
            return None
        return (now - then) * (total - done) / (done - done_then)


def score_corpus(
    registry: Registry,
    reading: Reading,
    request: ScoreRequest,
    *,
    details: dict[str, Any] | None = None,
    command: str | None = None,
    claim: Claim | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> str:
    """Run what the registry lacks, storing it as it finishes. Returns the corpus's name.

    Without a name in the request, content that was scored before keeps the one it has.
    `details` describe the corpus, and `command` reproduces the results. `claim` is for a request
    that has waited, and says which corpus its name meant.
    """
    protocol, splits = request.chosen_protocol, request.chosen_splits
    methods = suited_methods(request.chosen_methods, reading.corpus)
    claim = claim or _claim(registry, reading, request)
    study = Study(reading.corpus, protocol)
    findings = audit(reading, protocol.terms)
    record = StudyRecord(
        _describe(claim.name, reading, request, details or {}),
        ProtocolRecord.of(protocol),
        [asdict(finding) for finding in findings],
        any(finding.kind == LABEL_LEAK for finding in findings),
        [MethodRecord(method, study.version(method), splits, command) for method in methods],
        problem_table(study.problems),
    )
    recording = Recording(registry, record, claim, command)
    planned = study.plan(methods, splits)
    missing = [key for key in planned if key not in recording.stored_keys("runs")]
    reused = len(planned) - len(missing)
    autosave, pace = Autosave(recording, while_waiting=lambda: report()), _Pace()
    progress = Progress(reused, len(planned), reused, findings, save_now=autosave.save_now)

    def report(**changes: Any) -> None:
        nonlocal progress
        progress = replace(progress, obstacle=autosave.obstacle, **changes)
        on_progress(progress)

    report(compiling=not is_cached())
    with autosave:
        with closing(study.run(missing, request.jobs, request.scheduler)) as batches:
            for runs in batches:
                recording.add_runs(runs)
                autosave.raise_error()
                done = progress.done + len(runs)
                left = pace.seconds_left(done, progress.total)
                report(done=done, seconds_left=left, compiling=False)
        recording.finish()
        autosave.wait_until_saved()  # inside the block, whose end tries again after a Ctrl-C here
    return recording.name


def _claim(registry: Registry, reading: Reading, request: ScoreRequest) -> Claim:
    name = check_name(reading.name if request.name is None else request.name)
    content_hash = reading.corpus.content_hash
    with registry.read() as db:
        if request.name is None:
            name = name_of_content(db, content_hash, otherwise=name)
        claim = claim_name(db, name, replace=request.replace)
        find_destination(db, claim, content_hash)  # a name in use is refused before any work
    return claim


def _describe(
    name: str, reading: Reading, request: ScoreRequest, details: dict[str, Any]
) -> CorpusRecord:
    described = {"language": request.language, "domain": request.domain}
    details = details | {key: value for key, value in described.items() if value}
    corpus = reading.corpus
    return CorpusRecord(
        name,
        corpus.content_hash,
        len(corpus),
        len(corpus.classes),
        corpus.multi_label,
        reading.by,
        details.get("language"),
        details.get("domain"),
        details,
        reading.summary(),
    )
