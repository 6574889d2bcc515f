"""The whole task's stored runs, by corpus and model."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from textgauge.bench.task.forecast.outlook import Outlook, outlook
from textgauge.bench.task.results import ACTIVE, MODELS, OFFICIAL, RANDOM, TaskRun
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


@remembered
def scored_tasks(stored: Stored) -> list[ScoredTask]:
    """In order of corpus and then of model."""
    studies = stored.studies
    names = dict(zip(studies["study_id"].tolist(), studies["corpus"], strict=True))
    documents = dict(zip(studies["corpus"], studies["documents"].tolist(), strict=True))
    query = f"FROM task_runs WHERE study_id IN ({', '.join(map(str, names)) or 'NULL'})"
    with stored.registry.read() as db:
        rows = db.sql(query).to_arrow_table()
    runs: dict[tuple[str, int], dict[str, list[TaskRun]]] = defaultdict(lambda: defaultdict(list))
    found = zip(rows["study_id"].to_pylist(), as_runs(rows), strict=True)
    for study_id, run in sorted(found, key=lambda pair: pair[1].key.group):
        runs[names[study_id], MODELS.index(run.key.model)][run.key.selection].append(run)
    return [
        ScoredTask(
            corpus,
            MODELS[model],
            documents[corpus],
            curves[RANDOM],
            curves[ACTIVE],
            curves[OFFICIAL],
        )
        for (corpus, model), curves in sorted(runs.items())
    ]
