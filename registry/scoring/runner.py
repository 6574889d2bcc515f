"""From a corpus that has been read to stored results, for the command, the API and the worker."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from typing import Any

from textgauge.bench.corpora.audit import LABEL_LEAK, Finding, audit
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.execution.plan import Study
from textgauge.bench.kernels.compiling import is_cached
from textgauge.bench.methods import METHODS
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.autosave import BatchWriter
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store.names import check_name
from textgauge.registry.store.schemas import CorpusRecord, MethodRecord, StudyRecord, problem_table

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
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> str:
    """Run what the registry lacks, storing it as it finishes. Returns the corpus's name.

    Without a name in the request, content that was scored before keeps the one it has.
    `details` describe the corpus, and `command` reproduces the results.
    """
    protocol, chosen, splits = (
        request.chosen_protocol,
        request.chosen_methods,
        request.chosen_splits,
    )
    name, described = request.name, {"language": request.language, "domain": request.domain}
    details = (details or {}) | {key: value for key, value in described.items() if value}
    checked_name = check_name(reading.name if name is None else name)
    study = Study(reading.corpus, protocol)
    findings = audit(reading, protocol.terms)
    record = StudyRecord(
        _describe(checked_name, reading, details),
        protocol,
        [asdict(finding) for finding in findings],
        any(finding.kind == LABEL_LEAK for finding in findings),
        [MethodRecord(method, METHODS[method].version, splits, command) for method in chosen],
        problem_table(study.problems),
    )
    recording = Recording(registry, record, named=name is not None, replacing=request.replace)
    planned = study.plan(chosen, splits)
    missing = [key for key in planned if key not in recording.stored]
    done = reused = len(planned) - len(missing)
    on_progress(Progress(done, len(planned), reused, findings, compiling=not is_cached()))

    writer, pace = BatchWriter(recording.store), _Pace()
    try:
        with closing(study.run(missing, request.jobs, request.scheduler)) as batches:
            for runs in batches:
                writer.add(runs)
                done += len(runs)
                left = pace.seconds_left(done, len(planned))
                on_progress(Progress(done, len(planned), reused, findings, left))
    finally:  # after Ctrl-C too, what has finished is kept
        rest, finished = writer.stop(), done == len(planned)
        if rest or finished:
            recording.store(rest, finished=finished)
    return recording.name


def _describe(name: str, reading: Reading, details: dict[str, Any]) -> CorpusRecord:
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
