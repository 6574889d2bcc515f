"""The pipeline's results as rows of the registry: which are there already, and adding the rest."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

import pyarrow as pa

from textgauge.bench.corpora.finding import Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.methods import CHECK_VERSION, METHODS, TASK_VERSION
from textgauge.bench.per_class.results import RunKey
from textgauge.bench.representations.embeddings.model_files import DEFAULT_NAME
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.building import Embedded
from textgauge.bench.task.features import Floats
from textgauge.bench.task.models import WITH_PREDICTIONS
from textgauge.bench.task.models.user_learner import UserLearner
from textgauge.bench.task.results import TaskKey
from textgauge.bench.task.trainings import Training
from textgauge.bench.wording import excerpt
from textgauge.registry.scoring.pipeline import events
from textgauge.registry.scoring.pipeline.earlier import EarlierWork
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store import (
    check_rows,
    learner_rows,
    prediction_rows,
    task_rows,
    today_rows,
)
from textgauge.registry.store.check_rows import CheckKey
from textgauge.registry.store.learner_rows import LearnerKey
from textgauge.registry.store.prediction_rows import PredictionKey
from textgauge.registry.store.schemas import MethodRecord, problem_table
from textgauge.registry.store.task_rows import RowKey
from textgauge.registry.store.today_rows import TodayKey

EXCERPT_LENGTH = 160


class StoredResults(EarlierWork):
    def __init__(
        self,
        recording: Recording,
        reading: Reading,
        request: ScoreRequest,
        methods: Sequence[MethodRecord],
        findings: Sequence[Finding],
    ) -> None:
        self._recording, self._reading, self._request = recording, reading, request
        self._methods, self._findings = methods, findings
        self._curves = {RowKey(*key) for key in recording.stored_keys(task_rows.TABLE)}
        self._todays = [TodayKey(*key) for key in recording.stored_keys(today_rows.TABLE)]
        checks = [CheckKey(*key) for key in recording.stored_keys(check_rows.TABLE)]
        self._last_check = max(checks, key=lambda key: key.scoring_number, default=None)
        self.kept_embedding = None if recording.is_borrowing else self._embedding_to_keep()

    def has_curve(self, key: TaskKey, sample: int) -> bool:
        return self._curve_key(key, sample) in self._curves

    def needs_today(self, inputs: events.TodayInputs, is_news: bool) -> bool:
        """An estimate with a pool is not given up for one without, if no predictions are in it."""
        if (last := self._last_today(inputs.model)) is None:
            return is_news
        if (last.version, last.embedding) != (TASK_VERSION, inputs.embedding):
            return is_news or not last.has_pool
        may_replace = inputs.has_pool >= last.has_pool or inputs.model == WITH_PREDICTIONS
        return last.inputs_hash != inputs.inputs_hash and may_replace

    def trainings_of(self, learner: UserLearner) -> dict[Training, Floats | None]:
        scoring = self._scoring_of(learner_rows.TABLE, learner.name, learner.fingerprint)
        return {
            Training(row["group_name"], row["labels"], row["fold"]): learner_rows.scores_in(row)
            for row in self._recording.stored_rows(learner_rows.TABLE).to_pylist()
            if tuple(row[name] for name in LearnerKey._fields[: len(scoring)]) == scoring
        }

    def has_check(self, embedded: Embedded | None, further: str) -> bool:
        """One with embeddings or with further models is not given up for one without."""
        last, key = self._last_check, self._check_key(embedded, further)
        if not last or not last.row_order_hash.startswith(key.row_order_hash):
            return False
        if last.version != key.version:
            return last.embedding == self.kept_embedding
        return not embedded or (last.embedding, last.sample) == (key.embedding, key.sample)

    def has_run(self, key: RunKey) -> bool:
        return key in self._recording.stored_keys("runs")

    def add(self, event: events.Event) -> None:
        """Keep the result that the event holds, if any, for the recording's next save."""
        recording = self._recording
        match event:
            case events.CurveFinished(run, sample, group_count):
                key = self._curve_key(run.key, sample)
                row = task_rows.as_row(run, key, group_count, recording.provenance.id)
                recording.add(task_rows.TABLE, row)
            case events.TodayMeasured((model, *inputs), by_group):
                number = last.scoring_number + 1 if (last := self._last_today(model)) else 1
                today = TodayKey._make([model, TASK_VERSION, number, *inputs, ""])
                recording.add(today_rows.TABLE, today_rows.as_rows(by_group, today))
            case events.LearnerTrained((training, run, scores), fingerprint, group_count):
                scoring = self._scoring_of(learner_rows.TABLE, run.key.model, fingerprint)
                place = LearnerKey(*scoring, *training)
                row = learner_rows.as_row(run, scores, place, group_count, recording.provenance.id)
                recording.add(learner_rows.TABLE, row)
            case events.PredictionsJudged((run, unusable), fingerprint, group_count):
                scoring = self._scoring_of(prediction_rows.TABLE, run.key.model, fingerprint)
                column = PredictionKey(*scoring, run.key.group)
                if column not in recording.stored_keys(prediction_rows.TABLE):
                    source = recording.provenance.id
                    row = prediction_rows.as_row(run, unusable, column, group_count, source)
                    recording.add(prediction_rows.TABLE, row)
            case events.LabelsChecked(check, embedded, further):
                recording.add(check_rows.TABLE, self._check_row(check, embedded, further))
            case events.ProblemsFound(None):
                whole_task = [each for each in self._methods if not METHODS[each.method].per_class]
                recording.restate(methods=whole_task)
            case events.ProblemsFound(study) if study:
                recording.restate(problems=problem_table(study.problems))
            case events.RunsFinished(runs):
                recording.add_runs(runs)
            case events.SolversStopped(findings):
                recording.restate(audit=[asdict(each) for each in (*self._findings, *findings)])

    def _embedding_to_keep(self) -> str | None:
        """Under default settings: the user's own choice of embeddings, or a larger sample."""
        request = self._request
        embedded = (row for row in self._curves if row.embedding and not row.fingerprint)
        last = max(embedded, key=_recency, default=None) or self._last_check
        is_default = isinstance(request.embeddings, str) and request.embeddings == "default"
        if not (is_default and last and last.embedding):
            return None
        is_larger = last.sample > request.embed_limit == ScoreRequest.embed_limit
        return last.embedding if last.embedding != DEFAULT_NAME or is_larger else None

    def _curve_key(self, key: TaskKey, sample: int) -> RowKey:
        """A model's last scoring goes on if it had the same inputs. Else a new one begins."""
        last = max(
            (row for row in self._curves if row[:2] == (key.model, key.version)), default=None
        )
        inputs = key.embedding, sample, key.fingerprint
        is_new = last is None or (last.embedding, last.sample, last.fingerprint) != inputs
        number = (last.scoring_number if last else 0) + is_new
        return RowKey(
            key.model,
            key.version,
            number,
            key.embedding,
            sample,
            key.selection,
            key.group,
            key.fingerprint,
        )

    def _last_today(self, model: str) -> TodayKey | None:
        own = (key for key in self._todays if key.model == model)
        return max(own, key=lambda key: key.scoring_number, default=None)

    def _scoring_of(self, table: str, model: str, fingerprint: str) -> tuple[str, int, int, str]:
        """How the keys of a learner or of predictions begin. A change starts a new scoring."""
        own = (
            key for key in self._recording.stored_keys(table) if key[:2] == (model, TASK_VERSION)
        )
        _, _, number, last, *_ = max(own, default=(model, TASK_VERSION, 0, None))
        return model, TASK_VERSION, number + (last != fingerprint), fingerprint

    def _check_key(self, embedded: Embedded | None, further: str) -> CheckKey:
        return CheckKey(
            CHECK_VERSION,
            self._last_check.scoring_number + 1 if self._last_check else 1,
            embedded.name if embedded else "",
            len(embedded.rows) if embedded else 0,
            self._row_order_hash + further,
        )

    def _check_row(
        self, check: dict[str, Any], embedded: Embedded | None, further: str
    ) -> pa.Table:
        row = check | self._check_key(embedded, further)._asdict()
        row |= {
            "top_suspects": check["documents"],
            "examples": [*map(_shortened, check["examples"])],
        }
        return pa.Table.from_pylist([row], check_rows.SCHEMA)

    @cached_property
    def _row_order_hash(self) -> str:
        """The same corpus with its rows in another order has its suspects in other rows.

        Votes count too, since the corpus itself holds only their outcome.
        """
        reading, corpus = self._reading, self._reading.corpus
        origins = [vars(reading.origin(document)) for document in range(len(corpus))]
        texts = count_terms(corpus, self._request.chosen_protocol.terms).fingerprints.tobytes()
        tied = [vars(reading.tied.origin(document)) for document in range(len(reading.tied))]
        facts = origins, corpus.labels, reading.votes, tied, reading.tied.texts, reading.tied.votes
        return hashlib.sha256(texts + ascii(facts).encode()).hexdigest()[:16]


def _recency(row: RowKey) -> tuple[int, int]:
    return row.version, row.scoring_number


def _shortened(document: dict[str, Any]) -> dict[str, Any]:
    parts = {name: document[name] for name in ("text", "id") if document[name]}
    return document | {name: excerpt(text, EXCERPT_LENGTH) for name, text in parts.items()}
