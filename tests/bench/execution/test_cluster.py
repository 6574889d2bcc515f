import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client, LocalCluster

from tests.bench.execution.idling import idle
from tests.bench.per_class.trials import numbers, study_numbers
from tests.synthetic import topic_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution import cluster
from textgauge.bench.execution.units import run_units
from textgauge.bench.methods import choose_methods
from textgauge.bench.per_class.study import Study
from textgauge.bench.protocols import STANDARD


def large_fetches(dask_worker):
    return sum("loads" in str(entry["keys"]) for entry in dask_worker.transfer_incoming_log)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(TextgaugeError, match=f"No Dask scheduler answers at {address}"):
            study_numbers(Study(topic_corpus(), STANDARD), ["svm-full"], scheduler=address)


class Processes:
    """A scheduler and workers on this machine's loopback address, each a process of its own."""

    def __init__(self, folder):
        self.started, file = [], folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, *options, threads=1):
        return self._start(
            "dask_worker", self.address, "--no-nanny", "--nthreads", threads, *options
        )

    def _start(self, program, *options):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.{program}", *local, *map(str, options)]
        self.started.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return self.started[-1]

    def idle(self, units=10_000):
        return run_units(idle, [(0.2, unit) for unit in range(units)], scheduler=self.address)


@pytest.fixture
def processes(tmp_path):
    running = Processes(tmp_path)
    yield running
    for process in running.started:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_late_workers_are_kept_busy_within_their_memory_and_checked(processes, tmp_path):
    processes.add_worker()
    results = processes.idle()
    next(results)
    late, starts = processes.add_worker("--memory-limit", "1GB", threads=16), []
    for result in results:
        if result["pid"] == late.pid:
            assert result["memory"] == 10**9
            starts.append(result["began"])
            # Units that begin within one unit's length of each other run side by side.
            if sum(0 <= result["began"] - began < 0.2 for began in starts) > 8:
                break
        assert len(starts) < 400

    other = tmp_path / "other_release.py"
    other.write_text(f"import {cluster.__name__} as c\nc.version = lambda name: '0.0'")
    stranger = processes.add_worker("--preload", other)
    with pytest.raises(TextgaugeError, match="lacks this release"):
        for result in results:
            assert result["pid"] != stranger.pid


@pytest.mark.slow
def test_the_loss_of_all_workers_or_of_the_scheduler_is_told(processes, monkeypatch, caplog):
    worker = processes.add_worker()
    results = processes.idle()
    next(results)
    caplog.clear()
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "_WORKER_SECONDS", 1)
        worker.kill()
        with pytest.raises(TextgaugeError, match=r"has no worker\. Start one"):
            list(results)
    assert "The cluster has no worker. Waiting 1 s for one." in caplog.messages

    processes.add_worker()
    results = processes.idle()
    next(results)
    processes.scheduler.kill()
    with pytest.raises(TextgaugeError, match=r"scheduler at .* has stopped answering"):
        list(results)
