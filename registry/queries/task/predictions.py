"""Given predictions: their macro F1, and the labels with which each of our models matches it."""

from collections import defaultdict

import numpy as np
import pandas as pd

from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook
from textgauge.bench.task.models import WITH_PREDICTIONS
from textgauge.bench.task.results import TaskRun
from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.queries.frames import Row, cells_of, typed_frame, with_ends
from textgauge.registry.queries.task.runs import ScoredTask, scored_tasks
from textgauge.registry.store.task_rows import as_runs

COLUMNS = {
    **dict.fromkeys(["corpus", "predictions"], "str"),
    **dict.fromkeys([*with_ends("macro_f1"), "micro_f1", "chance"], "float64"),
    "model": "str",
    **dict.fromkeys(with_ends("labels_to_match"), "Int64"),
    "forecast": "bool",
    **dict.fromkeys(["labels_considered", "documents", "judged", "unusable"], "int64"),
}


@remembered
def prediction_scores(stored: Stored) -> pd.DataFrame:
    """A row for each column of predictions and each model that does not see them."""
    rows = stored.fetch("FROM prediction_runs WHERE {studies} ORDER BY model, group_name")
    corpus_of = dict(zip(stored.studies["study_id"], stored.studies["corpus"], strict=True))
    found: dict[tuple[str, str, int], list[tuple[TaskRun, int]]] = defaultdict(list)
    facts = rows.select(["study_id", "group_count", "unusable"]).to_pylist()
    for row, run in zip(facts, as_runs(rows), strict=True):
        column = corpus_of[row["study_id"]], run.key.model, row["group_count"]
        found[column].append((run, row["unusable"]))
    matches = [
        _match([run for run, _ in groups], task) | {"unusable": sum(count for _, count in groups)}
        for (corpus, _, group_count), groups in sorted(found.items())
        for task in scored_tasks(stored)
        if task.corpus == corpus and task.model != WITH_PREDICTIONS and len(groups) == group_count
    ]
    return typed_frame(matches, COLUMNS)


def labels_to_match(f1: Estimate, outlook: Outlook, chance: float) -> Estimate:
    """The random labels from which a model does as well. NaN if that is beyond its forecast.

    The range takes in the ends of the F1's interval, and the band of the model's curve.
    """
    if f1.value <= chance:
        return Estimate(*np.zeros(3))
    value, low, high = outlook.labels_for(float(f1.value))
    soonest, latest = (outlook.labels_for(float(end)).value for end in (f1.low, f1.high))
    return Estimate(value, np.fmin(low, soonest), np.maximum(high, latest))


def _match(runs: list[TaskRun], task: ScoredTask) -> Row:
    f1 = scores.mean_of_groups([scores.fixed_macro_f1(run) for run in runs]).map(np.squeeze)
    labels = labels_to_match(f1, task.outlook, task.chance).map(_two_digits)
    return {
        "corpus": task.corpus,
        "predictions": runs[0].key.model,
        **cells_of("macro_f1", f1),
        "micro_f1": np.mean([scores.micro_f1(run).value for run in runs]),
        "chance": task.chance,
        "model": task.model,
        **cells_of("labels_to_match", labels),
        "forecast": task.outlook.has_forecast and not labels.value <= task.outlook.pool,
        "labels_considered": task.outlook.labels[-1],
        "documents": sum(run.documents for run in runs),
        "judged": sum(run.sizes[0] for run in runs),
    }


def _two_digits(labels: np.ndarray) -> np.ndarray:
    return np.round(float(f"{float(labels):.2g}"))
