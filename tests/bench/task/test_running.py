import sys
import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest

from tests.bench.task.tasks import curve_of, task_of, uneven
from tests.synthetic import topic_frame
from textgauge.bench.execution.units import run_units
from textgauge.bench.task import running
from textgauge.bench.task.results import RANK, TaskKey
from textgauge.bench.task.task import _WORTH_THREADS, Task


@pytest.mark.parametrize("worth_threads", [0, _WORTH_THREADS])
def test_a_small_task_takes_one_thread_and_threads_change_nothing(worth_threads, monkeypatch):
    expected, threads, run_fold = curve_of(task_of(*uneven(60))), set(), running.run_fold

    def noting_the_thread(*arguments):
        threads.add(threading.get_ident())
        return run_fold(*arguments)

    monkeypatch.setattr(running, "run_fold", noting_the_thread)
    monkeypatch.setattr("textgauge.bench.task.task._WORTH_THREADS", worth_threads)
    [[(run, _)]] = filter(None, running.run_curves([(task_of(*uneven(60)), expected.key)], jobs=4))
    assert (len(threads) == 1) == bool(worth_threads)
    assert np.array_equal(run.true_positives, expected.true_positives)


def large_task(documents):
    return task_of(*topic_frame(documents, 3, length=8, signal=0.2).to_dict("list").values())


@pytest.mark.parametrize("documents", [1110, 1115, 1400])
def test_the_rank_needs_no_compiled_code(documents, monkeypatch):
    monkeypatch.setitem(sys.modules, "textgauge.bench.task.models.compiled_solver", None)
    task = large_task(documents)
    assert task.ranks_early == (documents > 1111)
    assert (curve_of(task, RANK) if task.ranks_early else curve_of(task)).true_positives.any()


def test_the_random_curve_takes_its_point_from_the_rank_without_training_it_again(monkeypatch):
    task, trained, train = large_task(2600), [], Task.train
    expected, points = curve_of(task), {}

    def counting(task, rows, learner):
        trained.append(len(rows))
        return train(task, rows, learner)

    monkeypatch.setattr(Task, "train", counting)
    for key in (TaskKey("", "words", "", RANK, 0), expected.key):
        [[(run, _)]] = filter(None, running.run_curves([(task, key)], 1, rank_points=points))
    assert trained.count(1000) == 10
    assert np.array_equal(run.true_positives, expected.true_positives)
    assert np.array_equal(run.squared_error, expected.squared_error)


def test_a_training_under_way_ends_when_nobody_waits_for_it():
    task, began, closed, ended = task_of(*uneven(60)), *(threading.Event() for _ in range(3))

    def work(task, is_slow):
        if not is_slow:
            return began.wait(10)
        began.set()
        closed.wait(10)
        with pytest.raises(CancelledError):
            task.train(task.order())
        return ended.set()

    units = run_units(work, [(task, True), (task, False)], jobs=2)
    next(units)
    units.close()
    closed.set()
    assert ended.wait(10)
