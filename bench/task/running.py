"""Many curves at once, with their folds spread over threads or a cluster."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import closing

from textgauge.bench.execution.units import run_units
from textgauge.bench.task.curves import Fold, JudgedFold, fold_numbers, join_folds, run_fold
from textgauge.bench.task.results import TaskKey, TaskRun
from textgauge.bench.task.task import Task, useful_jobs


def run_curves(
    curves: Sequence[tuple[Task, TaskKey]], jobs: int | None = None, scheduler: str | None = None
) -> Generator[TaskRun | None, None, None]:
    """Yield as each fold finishes: its run if that is now whole, else None. Close it to stop."""
    numbers = {key: fold_numbers(task, key.selection) for task, key in curves}
    tasks = {key: task for task, key in curves}
    work = [(task, Fold(key, number)) for task, key in curves for number in numbers[key]]
    jobs = useful_jobs(tasks.values(), jobs)
    judged: dict[TaskKey, dict[int, JudgedFold]] = defaultdict(dict)
    with closing(run_units(_named_fold, work, jobs, scheduler)) as finished:
        for (key, number), points in finished:
            judged[key][number] = points
            if len(judged[key]) < len(numbers[key]):
                yield None
            else:
                yield join_folds(tasks[key], key, [*map(judged.pop(key).__getitem__, numbers[key])])


def _named_fold(task: Task, fold: Fold) -> tuple[Fold, JudgedFold]:
    return fold, run_fold(task, fold)
