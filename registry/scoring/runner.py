"""From a corpus that has been read to stored results, for the command, the API and the worker."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from typing import Any

from textgauge.bench.audit import LABEL_LEAK, audit
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.errors import Message, TextgaugeError
from textgauge.bench.methods import CHECK, METHODS, TASK, per_class, suited_methods
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.autosave import Autosave
from textgauge.registry.scoring.check_stage import store_check
from textgauge.registry.scoring.destination import (
    Claim,
    claim_name,
    find_destination,
    name_of_content,
)
from textgauge.registry.scoring.progress import Progress, Tracker
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.task_stages import TaskStages
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.registry.store.names import check_name
from textgauge.registry.store.schemas import (
    CorpusRecord,
    MethodRecord,
    ProtocolRecord,
    StudyRecord,
    problem_table,
)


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
    corpus, protocol = reading.corpus, request.chosen_protocol
    methods = suited_methods(request.chosen_methods, corpus)
    check_scorable(corpus, protocol)
    claim = claim or _claim(registry, reading, request)
    findings = audit(reading, protocol.terms)
    record = StudyRecord(
        _describe(claim.name, reading, request, details or {}),
        ProtocolRecord.of(protocol),
        [asdict(finding) for finding in findings],
        any(finding.kind == LABEL_LEAK for finding in findings),
        [_method_record(name, request, command) for name in methods],
        problem_table([]),
    )
    recording = Recording(registry, record, claim, command)
    autosave = Autosave(recording, while_waiting=lambda: tracker.change())

    def report(progress: Progress) -> None:
        autosave.raise_error()
        if not recording.is_shown:
            progress = replace(progress, stored_models=())
        on_progress(replace(progress, name=recording.name, obstacle=autosave.obstacle))

    tracker = Tracker(Progress(recording.name, findings, save_now=autosave.save_now), report)
    with autosave:
        if TASK in methods:
            embedder = choose_embedder(request.embeddings, reading, tracker.announce)
            stages = TaskStages(corpus, request, recording, tracker)
            tasks = stages.score_words()
            cache = StoredVectors(registry, corpus.content_hash)
            embedded = stages.score_embeddings(embedder, cache)
            if CHECK in methods:
                store_check(reading, request, tasks, embedded, recording, tracker)
            del tasks  # the classes need the memory
        if per_class(methods):
            _score_classes(corpus, record.methods, request, recording, tracker)
        recording.finish()
        autosave.wait_until_saved()  # inside the block, whose end tries again after a Ctrl-C here
    return recording.name


def _score_classes(
    corpus: Corpus,
    shown: Sequence[MethodRecord],
    request: ScoreRequest,
    recording: Recording,
    tracker: Tracker,
) -> None:
    # Imported here, since the whole task must not wait for numba.
    from textgauge.bench.per_class.kernels.compiling import is_cached
    from textgauge.bench.per_class.study import Study

    compiling, methods = not is_cached(), [each.method for each in shown]
    try:
        study = Study(corpus, request.chosen_protocol)
    except TextgaugeError as error:
        if TASK not in methods:
            raise
        recording.restate(methods=[each for each in shown if not METHODS[each.method].per_class])
        tracker.say(
            Message("The whole task is scored, but not each class by itself. ", error.message)
        )
        return
    recording.restate(
        methods=[replace(each, version=study.version(each.method)) for each in shown],
        problems=problem_table(study.problems),
    )
    planned = study.plan(methods, request.chosen_splits)
    missing = [key for key in planned if key not in recording.stored_keys("runs")]
    tracker.begin("classes", len(planned), len(planned) - len(missing), compiling)
    with closing(study.run(missing, request.jobs, request.scheduler)) as batches:
        for runs in batches:
            recording.add_runs(runs)
            tracker.advance(len(runs))
    if found := study.findings():
        recording.restate(audit=[asdict(each) for each in (*tracker.progress.findings, *found)])


def _method_record(name: str, request: ScoreRequest, command: str | None) -> MethodRecord:
    """The whole task has its own folds, and counts as one split."""
    method = METHODS[name]
    splits = request.chosen_splits if method.per_class else 1
    return MethodRecord(name, method.version, splits, command)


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
