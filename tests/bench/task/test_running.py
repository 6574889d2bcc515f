import threading

import numpy as np
import pytest

from tests.bench.task.tasks import curve_of, task_of, uneven
from textgauge.bench.task import running
from textgauge.bench.task.task import _WORTH_THREADS


@pytest.mark.parametrize("worth_threads", [0, _WORTH_THREADS])
def test_a_small_task_takes_one_thread_and_threads_change_nothing(worth_threads, monkeypatch):
    expected, threads, run_fold = curve_of(task_of(*uneven(60))), set(), running.run_fold

    def noting_the_thread(task, fold):
        threads.add(threading.get_ident())
        return run_fold(task, fold)

    monkeypatch.setattr(running, "run_fold", noting_the_thread)
    monkeypatch.setattr("textgauge.bench.task.task._WORTH_THREADS", worth_threads)
    [[(run, _)]] = filter(None, running.run_curves([(task_of(*uneven(60)), expected.key)], jobs=4))
    assert (len(threads) == 1) == bool(worth_threads)
    assert np.array_equal(run.true_positives, expected.true_positives)
