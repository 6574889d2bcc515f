"""The whole task's stored runs, by corpus and model."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook, outlook
from textgauge.bench.task.models import in_table_order
from textgauge.bench.task.results import ACTIVE, OFFICIAL, RANDOM, RANK, TaskRun
from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.store.task_rows import as_runs


@dataclass(frozen=True, eq=False)
class ScoredTask:
    """One corpus under one model. Each list has a run for every group, or is empty."""

    corpus: str
    model: str
    documents: int  # all that the corpus has, though a run may have used fewer
    random: list[TaskRun]  # never empty
    active: list[TaskRun]
    official: list[TaskRun]

    @cached_property
    def outlook(self) -> Outlook:
        return outlook(self.random)

    @property
    def chance(self) -> float:
        return float(np.mean([scores.chance(run) for run in self.random]))

    @property
    def classes_left_out(self) -> int:
        return len({name for run in self.random for name in run.left_out})


@remembered
def scored_tasks(stored: Stored) -> list[ScoredTask]:
    """In order of corpus and then of model."""
    return [
        ScoredTask(corpus, model, documents, curves[RANDOM], curves[ACTIVE], curves[OFFICIAL])
        for corpus, model, documents, curves in _stored_curves(stored)
        if curves[RANDOM]
    ]


def early_ranks(stored: Stored) -> list[tuple[str, list[TaskRun]]]:
    """The corpora that so far have only the point of their rank, with each group's run."""
    return [(corpus, curves[RANK]) for corpus, *_, curves in _stored_curves(stored) if curves[RANK]]


@remembered
def _stored_curves(stored: Stored) -> list[tuple[str, str, int, dict[str, list[TaskRun]]]]:
    """Corpus, model, documents, and the groups' runs by selection."""
    rows = stored.fetch("FROM task_runs WHERE {studies}")
    runs: dict[tuple[int, str], dict[str, list[TaskRun]]] = defaultdict(lambda: defaultdict(list))
    found = zip(rows["study_id"].to_pylist(), as_runs(rows), strict=True)
    for study_id, run in sorted(found, key=lambda pair: pair[1].key.group):
        runs[study_id, run.key.model][run.key.selection].append(run)
    models = in_table_order(model for _, model in runs)
    studies = stored.studies[["corpus", "study_id", "documents"]].itertuples(index=False)
    return [
        (corpus, model, documents, curves)
        for corpus, study_id, documents in sorted(studies)
        for model in models
        if (curves := runs.get((study_id, model)))
    ]
