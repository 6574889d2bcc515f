import sys
import threading

import numpy as np
import psutil
import pytest

from tests.registry.stored import frame, notebook, numbers, query, score, studies, wait_until
from tests.scoring import submit_with
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import database
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs import process as job_process
from textgauge.registry.jobs import worker
from textgauge.registry.jobs.queue import cancel_job, list_jobs, remove_job, retry_job
from textgauge.registry.queries import Results
from textgauge.registry.store.corpora import delete_corpus, rename_corpus


@pytest.fixture
def registry():
    yield Registry()
    for child in psutil.Process().children(recursive=True):
        if str(Registry().home) in child.cmdline():
            child.kill()


@pytest.fixture
def source(tmp_path):
    frame().to_csv(tmp_path / "corpus.csv", index=False)
    return tmp_path / "corpus.csv"


@pytest.fixture
def inline(monkeypatch):
    """Jobs run in the test's process, which saves starting Python for each."""
    monkeypatch.setattr(worker, "_run", job_process.run_job)
    monkeypatch.setattr(job_process, "_exit_when_cancelled", lambda *_: None)


def submit(registry, source, name="a", **options):
    options = {"methods": "committee-active", "splits": 2} | options
    return submit_with(registry, source, name=name, **options)


def states(registry):
    return {job.name: job.state for job in list_jobs(registry)}


@pytest.mark.slow
def test_a_detached_worker_scores_its_own_copy_and_then_removes_it(registry, source, tmp_path):
    submit(registry, source)
    source.unlink()
    worker.ensure_worker(registry)
    started = worker._started[registry.home]
    worker.ensure_worker(registry)
    assert worker._started[registry.home] is started
    wait_until(lambda: started.poll() is not None)
    assert states(registry) == {"a": "done"} and not list(registry.uploads.iterdir())
    score(Registry(tmp_path / "direct"))
    assert numbers(registry) == numbers(Registry(tmp_path / "direct"))


@pytest.mark.slow
def test_a_running_job_shows_progress_and_stops_when_its_corpus_is_deleted(registry, source):
    submit(registry, source, methods="committee-active,feedback", splits=1000)
    worker.ensure_worker(registry)
    wait_until(lambda: studies(registry) and list_jobs(registry)[0].seconds_left)
    [job] = list_jobs(registry)
    assert job.state == "running" and job.done < job.total and job.seconds_left > 0
    delete_corpus(registry, "a")
    assert worker._started[registry.home].wait(60) == 0
    assert not studies(registry) and not list_jobs(registry)
    assert not list(registry.uploads.iterdir())


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
def test_files_keep_their_folders_and_options_reach_the_reader(registry, tmp_path):
    for part, rows in (("train", frame()[:80]), ("test", frame()[80:])):
        (tmp_path / part).mkdir()
        rows.assign(other="x y").to_csv(tmp_path / part / "data.csv", index=False)
    files = [tmp_path / part / "data.csv" for part in ("train", "test")]
    submit(registry, files, options=ReadOptions(text_columns=("text", "other")))
    worker.work(registry)
    assert studies(registry)["a"]["documents"] == 120
    assert '"text_columns": ["text", "other"]' in studies(registry)["a"]["reading"]


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
def test_a_job_keeps_the_vectors_that_it_was_given(registry, source):
    vectors = np.random.default_rng(0).normal(size=(120, 8))
    submit(registry, source, methods="task", embeddings=vectors)
    worker.work(registry)
    assert Results(registry).task("a")["embedding"].iloc[-1].startswith("vectors@")


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
def test_a_job_that_is_done_still_says_what_it_left_out(registry, source):
    submit(registry, source, methods="task", embeddings="default")
    worker.work(registry)
    [job] = list_jobs(registry)
    assert job.state == "done" and "words alone" in job.notices[0]


@pytest.mark.usefixtures("inline")
def test_a_failed_job_says_why_and_does_not_block_the_queue(registry, source, tmp_path):
    (tmp_path / "empty.csv").touch()
    broken = submit(registry, tmp_path / "empty.csv", "broken")
    submit(registry, source)
    worker.work(registry)
    assert states(registry) == {"broken": "failed", "a": "done"}
    error = list_jobs(registry)[1].error
    assert "empty.csv" in error and str(registry.home) not in error
    remove_job(registry, broken)
    assert states(registry) == {"a": "done"} and not list(registry.uploads.iterdir())


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
def test_a_cancelled_job_is_passed_over_until_it_is_retried(registry, source):
    job_id = submit(registry, source)
    cancel_job(registry, job_id)
    worker.work(registry)
    assert states(registry) == {"a": "cancelled"} and not studies(registry)
    retry_job(registry, job_id)
    assert not (registry.uploads / job_id / "cancelled").exists()
    worker.work(registry)
    assert states(registry) == {"a": "done"}


@pytest.mark.usefixtures("inline")
def test_a_job_that_runs_out_of_memory_says_so(registry, source, monkeypatch):
    monkeypatch.setattr(job_process, "read_corpus", lambda *_: bytearray(2**60))
    submit(registry, source)
    worker.work(registry)
    assert "Memory ran out" in list_jobs(registry)[0].error


@pytest.mark.slow
def test_a_job_that_keeps_being_killed_fails_and_the_next_one_runs(registry, source, monkeypatch):
    die = "import psutil; psutil.Process().kill()"  # as when memory runs out
    monkeypatch.setattr(worker, "_PYTHON", [sys.executable, "-c", die])
    monkeypatch.setattr(job_process, "_exit_when_cancelled", lambda *_: None)
    doomed, started, run = submit(registry, source, "doomed"), [], worker._run
    submit(registry, source)

    def start(registry, job_id):
        started.append(job_id)
        (run if job_id == doomed else job_process.run_job)(registry, job_id)

    monkeypatch.setattr(worker, "_run", start)
    worker.work(registry)
    assert states(registry) == {"doomed": "failed", "a": "done"}
    assert started.count(doomed) == worker.MAX_ATTEMPTS
    assert "memory" in list_jobs(registry)[1].error


@pytest.mark.slow
def test_a_job_that_gets_further_each_time_is_not_given_up(registry, source):
    job_id = submit(registry, source)
    for splits in range(1, worker.MAX_ATTEMPTS + 2):
        assert worker._claim(registry) == job_id
        score(registry, splits=splits)


@pytest.mark.slow
def test_a_waiting_job_says_what_holds_the_worker_up(registry, source, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.1)
    submit(registry, source)
    with notebook(registry, read_only=True):
        worker.main(registry.home)
        [job] = list_jobs(registry)
    assert job.state == "queued" and "Close its connection" in job.error


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
@pytest.mark.parametrize("cancelled", [False, True])
def test_renaming_saves_a_corpus_from_the_job_that_was_to_replace_it(registry, source, cancelled):
    score(registry, seed=1)
    kept, job_id = numbers(registry), submit(registry, source, replace=True)
    if cancelled:
        cancel_job(registry, job_id)
    rename_corpus(registry, "a", "a-keep")
    retry_job(registry, job_id)
    worker.work(registry)
    assert states(registry) == {"a": "done"} and set(studies(registry)) == {"a", "a-keep"}
    assert numbers(registry, "a-keep") == kept


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
def test_a_job_replaces_no_corpus_that_took_the_name_later(registry, source):
    score(registry, seed=1)
    submit(registry, source, replace=True)
    score(registry, seed=2, replace=True)
    later = numbers(registry)
    worker.work(registry)
    assert "in use" in list_jobs(registry)[0].error and numbers(registry) == later


@pytest.mark.slow
@pytest.mark.usefixtures("inline")
def test_a_corpus_renamed_while_its_job_starts_does_not_come_back(registry, source, monkeypatch):
    score(registry, splits=1)
    submit(registry, source, content_hash=studies(registry)["a"]["content_hash"])
    read = job_process.read_corpus

    def rename_and_read(*arguments):
        rename_corpus(registry, "a", "b")
        return read(*arguments)

    monkeypatch.setattr(job_process, "read_corpus", rename_and_read)
    worker.work(registry)
    assert list(studies(registry)) == ["b"] and studies(registry)["b"]["splits"] == 2


@pytest.mark.slow
def test_cancelling_keeps_every_finished_run(registry, source, monkeypatch):
    never_saving_by_itself = """if True:
        import runpy, sys
        from textgauge.registry.scoring import autosave
        autosave._FIRST_WAIT = 600
        runpy.run_module(sys.argv.pop(1), run_name="__main__")"""
    monkeypatch.setattr(worker, "_PYTHON", [sys.executable, "-c", never_saving_by_itself])
    job_id = submit(registry, source, methods="committee-active,feedback", splits=1000)
    (working := threading.Thread(target=worker.work, args=[registry])).start()
    shown = wait_until(lambda: list_jobs(registry)[0].done)
    cancel_job(registry, job_id)
    working.join()
    assert states(registry) == {"a": "cancelled"}
    assert len(query(registry, "FROM runs")) >= list_jobs(registry)[0].done >= shown


def test_a_name_in_use_is_refused_and_leaves_no_upload(registry, source):
    score(registry, "scored", seed=1)
    waiting = submit(registry, source)
    for name, why in (("a", "already waiting"), ("scored", "in use")):
        with pytest.raises(TextgaugeError, match=why):
            submit(registry, source, name)
    assert [folder.name for folder in registry.uploads.iterdir()] == [waiting]
    submit(registry, source, "scored", content_hash=studies(registry)["scored"]["content_hash"])
    assert len(query(registry, "FROM jobs")) == 2
