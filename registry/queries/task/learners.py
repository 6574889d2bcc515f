"""Users' own learners: their scores and curves, and each beside our models on the same folds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.folds import FOLDS
from textgauge.bench.task.judging import summed_mistakes
from textgauge.bench.task.results import ALL_LABELS, RANDOM, TaskRun, in_rising_order
from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.queries.frames import Row, cells_of, typed_frame, with_ends
from textgauge.registry.queries.task.runs import ScoredTask, scored_tasks
from textgauge.registry.queries.task.scores import (
    CURVE_COLUMNS,
    TASK_COLUMNS,
    UNKNOWN,
    facts_of,
    task_scores,
)
from textgauge.registry.store.task_rows import COUNTS, as_runs

COLUMNS = {
    **dict.fromkeys(["corpus", "model"], "str"),
    **dict.fromkeys(["labels", "folds"], "int64"),
    **dict.fromkeys(with_ends("macro_f1"), "float64"),
    "compared_with": "str",
    **dict.fromkeys(["compared_f1", *with_ends("gain")], "float64"),
    "sampled": "bool",
}


@dataclass(frozen=True, eq=False)
class LearnerPoint:
    """One point of a learner's curve. Points may have been trained on different folds."""

    corpus: str
    model: str
    asked: int  # the number of labels, or ALL_LABELS
    random: list[TaskRun]  # for each group, a run of this one point
    folds: list[list[int]]  # of each of those runs
    ours: list[ScoredTask]  # of the same corpus

    @property
    def labels(self) -> int:
        return round(float(np.mean([run.sizes[0] for run in self.random])))

    @property
    def fold_count(self) -> int:
        return min(map(len, self.folds))

    @property
    def f1(self) -> Estimate:
        return scores.mean_of_groups([scores.macro_f1(run) for run in self.random]).map(np.squeeze)

    @property
    def micro_f1(self) -> float:
        return float(np.mean([scores.micro_f1(run).value for run in self.random]))

    @property
    def is_whole(self) -> bool:
        """Whether it judged every document, after training on all the others."""
        return self.asked == ALL_LABELS and all(scores.repeats(run) == 1 for run in self.random)


@remembered
def learner_points(stored: Stored) -> list[LearnerPoint]:
    """Those that every group has, by corpus, learner and labels."""
    rows = stored.fetch("""
        SELECT * EXCLUDE (held_out_scores) FROM learner_runs WHERE {studies}
        ORDER BY group_name, fold
    """)
    if not len(rows):
        return []
    corpus_of = dict(zip(stored.studies["study_id"], stored.studies["corpus"], strict=True))
    found: dict[tuple, dict[str, dict[int, TaskRun]]] = defaultdict(lambda: defaultdict(dict))
    places = rows.select(["study_id", "labels", "fold", "group_count"]).to_pylist()
    for place, run in zip(places, as_runs(rows), strict=True):
        point = corpus_of[place["study_id"]], run.key.model, *in_rising_order(place["labels"])
        found[*point, place["group_count"]][run.key.group][place["fold"]] = run
    ours = defaultdict(list)
    for task in scored_tasks(stored):
        ours[task.corpus].append(task)
    return [
        LearnerPoint(
            corpus,
            model,
            labels,
            [_joined(list(folds.values())) for folds in groups.values()],
            [list(folds) for folds in groups.values()],
            ours[corpus],
        )
        for (corpus, model, _, labels, group_count), groups in sorted(found.items())
        if len(groups) == group_count and ours[corpus]
    ]


@remembered
def scores_with_learners(stored: Stored) -> pd.DataFrame:
    """The frame of `Results.task`."""
    return _after_ours(task_scores(stored), [*_scores(learner_points(stored))], TASK_COLUMNS)


def curves_with_learners(ours: pd.DataFrame, points: Sequence[LearnerPoint]) -> pd.DataFrame:
    """The frame of `Results.task_curves`."""
    same = {"selection": RANDOM, "forecast": False}
    rows = [_place(point) | same | {"micro_f1": point.micro_f1} for point in points]
    return _after_ours(ours, rows, CURVE_COLUMNS)


def learner_gains(points: Sequence[LearnerPoint]) -> pd.DataFrame:
    """A row for each point of a learner, and each of our models that has that point too."""
    rows = [
        _place(point) | {"folds": point.fold_count, "compared_with": task.model} | compared
        for point in points
        for task in point.ours
        if (compared := _compare(point, task))
    ]
    return typed_frame(rows, COLUMNS)


def _after_ours(ours: pd.DataFrame, rows: list[Row], columns: dict[str, str]) -> pd.DataFrame:
    if not rows:
        return ours
    both = pd.concat([ours, typed_frame(rows, columns)])
    return both.sort_values("corpus", kind="stable", ignore_index=True)


def _scores(points: Sequence[LearnerPoint]) -> Iterator[Row]:
    """Nothing is forecast, as the forecast knows only our models."""
    curves: dict[tuple[str, str], dict[int, LearnerPoint]] = defaultdict(dict)
    for point in points:
        curves[point.corpus, point.model][point.asked] = point
    for (corpus, model), curve in curves.items():
        at = {"f1_100": 100, "f1_1000": scores.DIFFICULTY_LABELS, "f1_all": ALL_LABELS}
        f1 = {name: curve[labels].f1 if labels in curve else UNKNOWN for name, labels in at.items()}
        first = next(iter(curve.values())).ours[0]
        yield {
            "corpus": corpus,
            "model": model,
            **cells_of("difficulty", scores.difficulty(f1["f1_1000"], first.chance)),
            **{name: cell for key in at for name, cell in cells_of(key, f1[key]).items()},
            "micro_f1_all": curve[ALL_LABELS].micro_f1 if ALL_LABELS in curve else np.nan,
            "forecast": False,
            **facts_of(first),
            "folds": min(point.fold_count for point in curve.values()),
        }


def _place(point: LearnerPoint) -> Row:
    place = {"corpus": point.corpus, "model": point.model, "labels": point.labels}
    return place | cells_of("macro_f1", point.f1)


def _joined(folds: Sequence[TaskRun]) -> TaskRun:
    counts: Row = {name: np.hstack([getattr(run, name) for run in folds]) for name in COUNTS}
    confusions = summed_mistakes([run.confusions for run in folds], len(folds[0].classes))
    return replace(folds[0], **counts, confusions=confusions)


def _compare(point: LearnerPoint, task: ScoredTask) -> Row | None:
    if [run.key.group for run in task.random] != [run.key.group for run in point.random]:
        return None
    f1, gains = [], []
    for theirs, folds, run in zip(point.random, point.folds, task.random, strict=True):
        if (ours := _same_part(run, theirs, point.asked, folds)) is None:
            return None
        f1.append(scores.macro_f1(ours).value)
        gains.append(scores.gain(theirs, ours))
    return {
        "compared_f1": np.mean(f1),
        **cells_of("gain", scores.mean_of_groups(gains).map(np.squeeze)),
        "sampled": task.random[0].documents < point.random[0].documents,
    }


def _same_part(run: TaskRun, theirs: TaskRun, labels: int, folds: list[int]) -> TaskRun | None:
    """Our run at the learner's point, on the learner's folds."""
    sizes, fold_count = run.sizes.tolist(), run.true_positives.shape[1]
    if labels == ALL_LABELS and run.documents == theirs.documents:
        point = len(sizes) - 1
    elif labels in sizes:
        point = sizes.index(labels)
    else:
        return None
    if (
        fold_count < FOLDS
    ):  # of a tiny corpus. A learner takes the first of the folds that there are
        if run.documents != theirs.documents:
            return None
        folds = list(range(len(folds)))
    counts = {name: getattr(run, name)[[point]][:, folds] for name in COUNTS}
    return replace(run, sizes=run.sizes[[point]], **counts)
