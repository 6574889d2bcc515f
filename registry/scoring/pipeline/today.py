"""The step that finds how a corpus's labels came about, and its F1 of today."""

import hashlib
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.task.answers import Answers, fingerprint_of
from textgauge.bench.task.building import Embedded, build_tasks
from textgauge.bench.task.features import Indices
from textgauge.bench.task.labelling.project import pool_corpus
from textgauge.bench.task.labelling.survey import Survey
from textgauge.bench.task.models import BOTH, WITH_PREDICTIONS
from textgauge.bench.task.task import Task
from textgauge.registry.scoring.pipeline.earlier import EarlierWork
from textgauge.registry.scoring.pipeline.events import Event, TodayInputs, TodayMeasured
from textgauge.registry.scoring.request import ScoreRequest


class RandomPart(NamedTuple):
    tasks: Mapping[str, Task]
    embedded: Embedded | None
    documents: int  # 0 if the part is the whole corpus


class TodayStep:
    """`tasks` are those of the first model, by group."""

    def __init__(
        self,
        reading: Reading,
        request: ScoreRequest,
        tasks: Mapping[str, Task],
        earlier: EarlierWork,
    ) -> None:
        self._corpus, self._request, self._earlier = reading.corpus, request, earlier
        self._first_tasks, pool = tasks, pool_corpus(reading.pool)
        with threadpool_limits(1, "blas"):
            self.survey = Survey(self._corpus, pool, reading.rounds, request.chosen_protocol, tasks)

    def random_part(self, tasks: Mapping[str, Task], embedded: Embedded | None) -> RandomPart:
        """What the curves are run on: only the random labels, if some were chosen.

        If those cannot be told, or are too few, it is all labels, and the curves are not shown.
        """
        if (rows := self.survey.random_rows) is not None and len(rows):
            part, own = self._corpus.take(rows.tolist()), embedded and embedded.among(rows)
            model = next(iter(tasks.values())).model
            found = build_tasks(part, self._request.chosen_protocol, model, own)
            if found.keys() == tasks.keys():
                found = {group: _in_the_corpus(task, rows) for group, task in found.items()}
                return RandomPart(found, own, len(rows))
        return RandomPart(tasks, embedded, 0)

    def run(
        self, tasks: Mapping[str, Task], embedded: Embedded | None, answers: Sequence[Answers]
    ) -> Generator[Event, None, None]:
        """For the classifiers that `next` and `predict` use. Others have only their curves."""
        survey, model = self.survey, next(iter(tasks.values())).model.name
        if tasks is not self._first_tasks and model != BOTH:
            return
        name, size = (embedded.name, len(embedded.rows)) if embedded else ("", 0)
        inputs = TodayInputs(model, name, f"{self._inputs_hash}-{size}", survey.pool_size > 0)
        if answers:
            seen = fingerprint_of(
                answers, tasks.values(), len(self._corpus) + survey.sample_positions
            )
            inputs = inputs._replace(model=WITH_PREDICTIONS, inputs_hash=inputs.inputs_hash + seen)
        if self._earlier.needs_today(inputs, survey.has_more_than_curves(tasks)):
            with threadpool_limits(1, "blas"):
                found = survey.today(tasks, embedded, self._request.jobs, answers)
            yield TodayMeasured(inputs, found)

    @cached_property
    def _inputs_hash(self) -> str:
        """Of all that bears on today's F1 and is no part of the corpus's content."""
        survey, corpus = self.survey, self._corpus
        rows = [] if survey.random_rows is None else survey.random_rows.tolist()
        parts = survey.sample.content_hash, survey.pool_size, corpus.take(rows).content_hash
        return hashlib.sha256(ascii([*parts, survey.chosen]).encode()).hexdigest()[:16]


def _in_the_corpus(task: Task, rows: Indices) -> Task:
    """A task that was made of these rows, with its documents numbered as in the whole corpus."""
    return replace(task, documents=replace(task.documents, rows=rows[task.documents.rows]))
