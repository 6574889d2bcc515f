"""The whole task's stored runs, by corpus and model."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook, outlook
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.models import in_table_order
from textgauge.bench.task.results import ACTIVE, OFFICIAL, RANDOM, RANK, TaskRun
from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.store.task_rows import as_runs
from textgauge.registry.store.today_rows import as_todays


class Labelling(NamedTuple):
    """How a corpus's labels came about, from what any of its models found."""

    chosen: bool = False
    random_labels: int = 0  # if some were chosen, those known to be random
    pool_size: int = 0
    foreign_pool: bool = False

    def is_random(self, runs: list[TaskRun]) -> bool:
        """Whether these runs saw no chosen label."""
        return not self.chosen or sum(run.documents for run in runs) <= self.random_labels


@dataclass(frozen=True, eq=False)
class ScoredTask:
    """One corpus under one model. Each list has a run for every group, or is empty."""

    corpus: str
    model: str
    documents: int  # all that the corpus has, though a run may have used fewer
    random: list[TaskRun]  # never empty
    active: list[TaskRun]
    official: list[TaskRun]
    today: list[Today]  # also empty if some group has no F1 of today
    labelling: Labelling

    @property
    def curves_are_random(self) -> bool:
        return self.labelling.is_random(self.random)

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
def every_task(stored: Stored) -> list[ScoredTask]:
    """In order of corpus and then of model."""
    todays, tasks = _stored_todays(stored), []
    for corpus, model, documents, curves in _stored_curves(stored):
        if runs := curves[RANDOM]:
            key = runs[0].key
            own = todays.get(corpus, {}).get((model, key.embedding, key.version), [])
            today = own if all(each.basis for each in own) else []
            kinds = runs, curves[ACTIVE], curves[OFFICIAL]
            tasks.append(
                ScoredTask(corpus, model, documents, *kinds, today, labelling_of(stored, corpus))
            )
    return tasks


def scored_tasks(stored: Stored) -> list[ScoredTask]:
    """Without those whose curves come from chosen labels, and so say nothing of the corpus."""
    return [task for task in every_task(stored) if task.curves_are_random]


def early_ranks(stored: Stored) -> list[tuple[str, list[TaskRun]]]:
    """The corpora that so far have only the point of their rank, with each group's run."""
    return [
        (corpus, curves[RANK])
        for corpus, *_, curves in _stored_curves(stored)
        if curves[RANK] and labelling_of(stored, corpus).is_random(curves[RANK])
    ]


def labelling_of(stored: Stored, corpus: str) -> Labelling:
    by_model = list(_stored_todays(stored).get(corpus, {}).values())
    if not by_model:
        return Labelling()
    first = by_model[0]
    return Labelling(
        any(today.chosen for groups in by_model for today in groups),
        sum(today.random_labels for today in first),
        sum(today.pool_size for today in first),
        first[0].foreign_pool,
    )


@remembered
def _stored_todays(stored: Stored) -> dict[str, dict[tuple[str, str, int], list[Today]]]:
    """By corpus, and then by model, embedding and version: each group's."""
    rows = stored.fetch("FROM todays WHERE {studies} ORDER BY embedding, model, group_name")
    names = dict(zip(stored.studies["study_id"], stored.studies["corpus"], strict=True))
    keys = rows.select(["study_id", "model", "embedding", "version"]).to_pylist()
    found: dict[str, dict[tuple[str, str, int], list[Today]]] = {}
    for key, today in zip(keys, as_todays(rows), strict=True):
        by_model = found.setdefault(names[key["study_id"]], {})
        by_model.setdefault((key["model"], key["embedding"], key["version"]), []).append(today)
    return found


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
