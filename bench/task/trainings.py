"""A user's learner on our models' folds and labels. Each training is a result by itself.

One training may take an hour, so none waits for the rest of its curve to be stored.
"""

from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.execution.units import run_units
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.task.check.further import log_chances
from textgauge.bench.task.curves import Fold, JudgedFold, label_counts, run_of
from textgauge.bench.task.features import Features, Floats
from textgauge.bench.task.judging import judge, mistakes
from textgauge.bench.task.models.protocol import Flags
from textgauge.bench.task.models.user_learner import UserLearner, describe_error
from textgauge.bench.task.results import ALL_LABELS, RANDOM, TaskKey, TaskRun, in_rising_order
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.bench.task.task import Task
from textgauge.bench.wording import quoted


class Training(NamedTuple):
    group: str
    labels: int  # the first so many of the fold's pool, or ALL_LABELS
    fold: int


class Trained(NamedTuple):
    training: Training
    run: TaskRun  # of one point and one fold
    scores: Floats | None  # for the label check: by held-out document and class


class Failed(NamedTuple):
    training: Training
    cause: str


def with_texts(task: Task, texts: Sequence[str]) -> Task:
    return replace(task, features=Features.of(texts=np.array(texts, np.object_)))


def choose_points(tasks: Collection[Task], asked: Collection[int] | None) -> list[int]:
    """Of the numbers of labels that all groups' curves have. More than a pool holds means all.

    The point of the rank comes first, so that a learner that is stopped early has given the most.
    """
    common = min((label_counts(task, RANDOM)[:-1] for task in tasks), key=len)
    smallest_pool = min(task.mean_pool for task in tasks)
    points = {*common, ALL_LABELS}
    if asked is not None:
        points = {ALL_LABELS if labels >= smallest_pool else labels for labels in asked}
    if strangers := points - {*common, ALL_LABELS}:
        raise TextgaugeError(
            f"The curves have no point at {min(strangers):,} labels to compare a learner with. "
            f"Give any of {', '.join([*map(str, common), 'all'])} to ",
            Option("learner_labels"),
            ".",
        )
    rising = sorted(points, key=in_rising_order)
    first = DIFFICULTY_LABELS if DIFFICULTY_LABELS in points else rising[-1]
    return [first, *(labels for labels in rising if labels != first)]


def plan_trainings(
    tasks: Mapping[str, Task], points: Sequence[int], folds: int | None
) -> list[Training]:
    return [
        Training(group, labels, fold)
        for labels in points
        for group, task in tasks.items()
        for fold in task.fold_numbers[:folds]
    ]


def run_trainings(
    learner: UserLearner,
    tasks: Mapping[str, Task],
    trainings: Sequence[Training],
    scored_at: int | None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Trained | Failed, None, None]:
    """The tasks are `with_texts`. Trainings of `scored_at` labels keep their held-out scores.

    Unless asked for more, it trains one at a time and on this thread. A learner may use every core
    or a whole GPU by itself, need not be safe on threads, and can then be stopped with Ctrl-C.
    """
    shared = {group: (learner, task) for group, task in tasks.items()}
    work = [(shared[each.group], (each, each.labels == scored_at)) for each in trainings]
    if scheduler or (jobs or 1) > 1:
        return run_units(_train, work, jobs, scheduler)
    return (_train(*unit) for unit in work)


def _train(shared: tuple[UserLearner, Task], unit: tuple[Training, bool]) -> Trained | Failed:
    (learner, task), (training, keeps_scores) = shared, unit
    pool, held_out = task.split(training.fold)
    rows = pool if training.labels == ALL_LABELS else pool[: training.labels]
    assert task.features.texts is not None
    texts, judged_texts = (task.features.texts[part].tolist() for part in (rows, held_out))
    labels, names, scores = task.labels[rows], np.array(task.classes), None
    try:
        # Most estimators refuse to learn a single class.
        if not task.multi_label and len(seen := np.unique(labels.indices)) == 1:
            chosen = _decisions(names[seen].repeat(len(held_out)), task, len(held_out))
        else:
            estimator = learner.make()
            estimator.fit(texts, _targets(labels, task))
            chosen = _decisions(estimator.predict(judged_texts), task, len(held_out))
            if keeps_scores:
                scores = _scores(estimator, judged_texts, task, labels)
    except Exception as error:
        return Failed(training, describe_error(error))
    judgement = judge(task, held_out, np.where(chosen, np.float32(1), np.float32(-1)), chosen)
    judged = JudgedFold([judgement], mistakes(task, held_out, chosen), [])
    key = TaskKey(training.group, learner.name, "", RANDOM, TASK_VERSION)
    size = task.mean_pool if training.labels == ALL_LABELS else training.labels
    run = run_of(task, key, [size], {Fold(RANDOM, training.fold): judged}, [training.fold])
    return Trained(training, run, scores)


def _targets(labels: sparse.csr_array, task: Task) -> np.ndarray:
    """As scikit-learn takes them: each text's class by name, or a 0/1 column for each class."""
    if task.multi_label:
        return labels.toarray().astype(np.int64)
    return np.array(task.classes)[labels.indices]


def _decisions(predicted: Any, task: Task, documents: int) -> Flags:
    """An answer that is no class chooses none, and so is wrong."""
    answers = predicted.toarray() if sparse.issparse(predicted) else np.asarray(predicted)
    if not task.multi_label and answers.shape == (documents, 1):
        answers = answers[:, 0]
    shape = (documents, len(task.classes)) if task.multi_label else (documents,)
    if answers.shape != shape:
        raise ValueError(f"predict gave an array of the shape {answers.shape}, and not {shape}")
    if task.multi_label:
        return answers > 0.5
    chosen = answers.astype(str)[:, None] == np.array(task.classes)
    if not chosen.any():
        given = quoted(np.unique(answers.astype(str)).tolist(), 3)
        raise ValueError(f"predict gave {given}, and not classes such as {task.classes[0]!r}")
    return chosen


def _scores(
    estimator: Any, texts: list[str], task: Task, labels: sparse.csr_array
) -> Floats | None:
    """From its probabilities if it has any, and else from its margins."""
    if hasattr(estimator, "predict_proba"):
        chances = estimator.predict_proba(texts)
        if task.multi_label and isinstance(chances, list) and np.ndim(chances[0]) == 2:
            chances = np.column_stack([1 - each[:, 0] for each in chances])  # one for each class
        scores = log_chances(np.asarray(chances, np.float32), task.multi_label)
    elif hasattr(estimator, "decision_function"):
        scores = np.asarray(estimator.decision_function(texts), np.float32)
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    else:
        return None
    if task.multi_label:
        return np.nan_to_num(scores).reshape(len(texts), len(task.classes))
    seen = [task.classes[k] for k in np.unique(labels.indices)]
    named = [str(name) for name in getattr(estimator, "classes_", seen)]
    in_order = named if set(named) <= set(task.classes) else seen
    return widened(np.nan_to_num(scores), [*map(task.classes.index, in_order)], len(task.classes))


def widened(scores: Floats, columns: Sequence[int], width: int) -> Floats:
    """With its scores in these columns, and each document's lowest score in the others."""
    every = np.repeat(scores.min(axis=1, keepdims=True), width, axis=1)
    every[:, columns] = scores
    return every
