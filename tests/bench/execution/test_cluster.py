import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster

from tests.bench.trials import numbers, study_numbers
from tests.synthetic import topic_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution import cluster
from textgauge.bench.execution.plan import Study
from textgauge.bench.methods import choose_methods
from textgauge.bench.study.protocols import STANDARD


def large_fetches(dask_worker):
    return sum("loads" in str(entry["keys"]) for entry in dask_worker.transfer_incoming_log)


def test_a_cluster_gives_the_local_results_even_when_a_worker_is_killed():
    study, methods = Study(topic_corpus(1500, 6), STANDARD), choose_methods(STANDARD)
    local = study_numbers(study, methods, 10)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as dask:
        address = dask.scheduler_address
        assert study_numbers(study, methods, 10, scheduler=address) == local
        with Client(dask, set_as_default=False) as client:
            fetches = client.run(large_fetches)
        assert sum(fetches.values()) == 1  # one worker got the matrix, and passed it to the other

        found = {}
        for done, batch in enumerate(study.run(study.plan(methods, 10), scheduler=address)):
            if done == 5:
                os.kill(dask.workers[0].pid, signal.SIGKILL)
            assert not any(run.key in found for run in batch)
            found |= {run.key: (run.pool, run.chance, numbers(run.outcome)) for run in batch}
    assert found == local


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(TextgaugeError, match=f"No Dask scheduler answers at {address}"):
            study_numbers(Study(topic_corpus(), STANDARD), ["svm-full"], scheduler=address)
