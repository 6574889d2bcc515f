"""From a corpus that has been read to stored results, for the command, the API and the worker."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Any, Self

from textgauge.bench.audit import LABEL_LEAK, audit
from textgauge.bench.corpora.guesses import likely_language, likely_task_kind
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.methods import METHODS, TASK, suited_methods
from textgauge.registry.db.database import Registry
from textgauge.registry.db.faults import RegistryBusyError
from textgauge.registry.scoring.autosave import Autosave
from textgauge.registry.scoring.destination import (
    Claim,
    claim_name,
    find_destination,
    name_of_content,
)
from textgauge.registry.scoring.other_language import other_language
from textgauge.registry.scoring.pipeline.events import (
    Event,
    ModelScored,
    RankStored,
    RegistryHeld,
)
from textgauge.registry.scoring.pipeline.steps import Events, Pipeline
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.stored_results import StoredResults
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.registry.store.names import check_name
from textgauge.registry.store.projects import ProjectFiles, keep_project
from textgauge.registry.store.schemas import (
    CorpusRecord,
    MethodRecord,
    ProtocolRecord,
    StudyRecord,
    problem_table,
)


class Scoring:
    """Runs what the registry lacks, and stores it as it finishes:

        with Scoring(registry, reading, request) as scoring:
            for event in scoring:
                ...

    However the block is left, all that has finished is stored first. Without a name in the
    request, content that was scored before keeps the one it has. `details` describe the corpus, and
    `command` reproduces the results. `claim` is for a request that has waited, and says which
    corpus its name meant. `project` has the files from which its labelling can go on.
    """

    def __init__(
        self,
        registry: Registry,
        reading: Reading,
        request: ScoreRequest,
        *,
        details: dict[str, Any] | None = None,
        command: str | None = None,
        claim: Claim | None = None,
        project: ProjectFiles | None = None,
    ) -> None:
        corpus, protocol = reading.corpus, request.chosen_protocol
        methods = suited_methods(request.chosen_methods, corpus)
        check_scorable(corpus, protocol)
        claim = claim or _claim(registry, reading, request)
        self.findings = findings = audit(reading, protocol.terms)
        record = StudyRecord(
            _describe(claim.name, reading, request, details or {}),
            ProtocolRecord.of(protocol),
            [asdict(finding) for finding in findings],
            any(finding.kind == LABEL_LEAK for finding in findings),
            [_method_record(name, request, command) for name in methods],
            problem_table([]),
        )
        self._recording = Recording(registry, record, claim, command)
        self._registry, self._project = registry, project
        self._autosave = Autosave(self._recording)
        self._stored = StoredResults(self._recording, reading, request, record.methods, findings)
        cache = StoredVectors(registry, corpus.content_hash)
        self._events = self._store(Pipeline(reading, request, methods, cache, self._stored))

    @property
    def name(self) -> str:
        """That the corpus is stored under. It follows a renaming."""
        return self._recording.name

    def __enter__(self) -> Self:
        self._autosave.start()
        return self

    def __iter__(self) -> Iterator[Event]:
        return self._events

    def __exit__(self, *_: object) -> None:
        with closing(self._recording):
            try:
                self._events.close()
            finally:
                self._autosave.stop()

    def save_now(self) -> bool:
        """From any thread. Returns False if the registry is held, and results are still waiting."""
        return self._autosave.save_now()

    def _store(self, pipeline: Pipeline) -> Events:
        obstacle = None
        with closing(pipeline.run()) as events:
            for event in events:
                self._stored.add(event)
                self._autosave.raise_error()
                yield event
                if isinstance(event, ModelScored) and self._make_readable():
                    self._keep_project(pipeline)
                    yield RankStored(self.name, event.model, event.has_curve)
                if obstacle != self._autosave.obstacle:
                    yield RegistryHeld(obstacle := self._autosave.obstacle)
        self._recording.finish()
        while not self.save_now():  # each try waits some seconds for the registry
            yield RegistryHeld(obstacle := self._autosave.obstacle)
        if obstacle:
            yield RegistryHeld(None)
        self._keep_project(pipeline)
        if TASK in pipeline.methods:
            corpus, protocol = pipeline.reading.corpus, pipeline.request.chosen_protocol
            if notice := other_language(self._registry, self.name, corpus, protocol.name):
                yield notice

    def _keep_project(self, pipeline: Pipeline) -> None:
        """As soon as the corpus has a page, so that its next batch need not wait for the rest."""
        if self._project:
            with suppress(RegistryBusyError):  # it is tried again with the next results
                content_hash = pipeline.reading.corpus.content_hash
                keep_project(self._registry, self.name, content_hash, self._project)
                self._project = None

    def _make_readable(self) -> bool:
        self._recording.make_readable()
        return self.save_now() and self._recording.is_shown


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
    for detail, guess in (("language", likely_language), ("task_kind", likely_task_kind)):
        if not details.get(detail) and (guessed := guess(corpus)):
            details[f"likely_{detail}"] = guessed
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
