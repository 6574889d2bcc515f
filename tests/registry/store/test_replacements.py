"""A pending replacement is in sight, and is either completed or discarded."""

import subprocess

import pytest

from tests.kept import copy_of
from tests.registry.jobs.test_jobs import inline, states, submit  # noqa: F401
from tests.registry.scoring.test_destination import at_the_start, begin_replacing, contents
from tests.registry.stored import (
    SECRET,
    files_holding,
    frame,
    interrupt,
    numbers,
    python,
    query,
    reading,
    score,
    secret_frame,
    studies,
)
from tests.scoring import score_with
from tests.textgauge.test_manage import run
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.jobs import worker
from textgauge.registry.jobs.queue import cancel_job, list_jobs, remove_job, retry_job
from textgauge.registry.store.corpora import (
    delete_corpus,
    discard_replacement,
    list_replacements,
    rename_corpus,
)
from textgauge.registry.store.replacements import Replacement

pytestmark = pytest.mark.usefixtures("inline")


@pytest.fixture
def registry(home):
    return copy_of(score, home)


@pytest.fixture
def upload(registry, tmp_path):
    """Queues a replacement for "a" as the page does, and returns the job's id."""

    def upload(seed=1):
        frame(seed).to_csv(path := tmp_path / "corrected.csv", index=False)
        return submit(registry, path, replace=True, content_hash=reading(seed).corpus.content_hash)

    return upload


def said(*arguments):
    return " ".join(run(*arguments).split())


def test_a_replacement_is_listed_at_each_step_of_its_life(registry, upload):
    assert list_replacements(registry) == {}
    job_id = upload()
    assert "A replacement for 'a' is waiting" in said("list")
    cancel_job(registry, job_id)
    assert "press Retry" in said("list") and "textgauge delete a --replacement" in said("list")
    retry_job(registry, job_id)
    worker.work(registry)
    assert "A replacement" not in said("list") and contents(registry) == {"a": 1}


def test_a_commands_replacement_is_under_way_until_its_process_is_killed(registry):
    code = """if True:
        import sys
        from tests.registry.stored import score
        from textgauge.registry.db.database import Registry
        wait = lambda _: print(flush=True) or sys.stdin.read()
        score(Registry(), seed=1, methods="task", replace=True, on_progress=wait)"""
    with python(code, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        under_way = list_replacements(registry)
        process.kill()
    assert under_way == {"a": Replacement("being scored", None, is_upload=False)}
    assert list_replacements(registry) == {} and not list(registry.locks.glob("replacing-*"))


def test_deleting_the_old_corpus_keeps_the_corrected_one_that_is_queued(registry, upload):
    upload()
    assert "It goes on, and takes the name" in said("delete", "a", "--yes")
    assert not studies(registry) and not list_jobs(registry)[0].replaces
    worker.work(registry)
    assert contents(registry) == {"a": 1}


def test_a_second_deletion_takes_the_replacement_too(registry, upload):
    upload()
    for _ in range(2):
        delete_corpus(registry, "a")
    assert not list_jobs(registry) and not list(registry.uploads.iterdir())


def test_deleting_says_that_a_stopped_replacement_goes_too(registry, upload):
    begin_replacing(registry)
    cancel_job(registry, upload())
    assert "with 120 documents, stopped before it was complete. It is deleted too" in said(
        "delete", "a", "--yes"
    )
    assert not query(registry, "FROM corpora") and not list_jobs(registry)


def test_a_dismissed_replacement_is_discarded(registry, upload):
    begin_replacing(registry)
    remove_job(registry, upload())
    assert list_replacements(registry) == {}
    rename_corpus(registry, "a", "b")
    assert contents(registry) == {"b": 0}


def test_dismissing_one_upload_keeps_the_results_that_another_goes_on_from(registry, upload):
    begin_replacing(registry)
    cancel_job(registry, first := upload())
    upload()
    remove_job(registry, first)
    assert list_replacements(registry) == {"a": Replacement("waiting", 120, is_upload=True)}


@pytest.mark.parametrize(
    ("command", "kept"),
    [(["rename", "a", "b"], "b"), (["delete", "a", "--replacement", "-y"], "a")],
)
def test_a_discarded_replacement_leaves_no_word_and_the_old_corpus_whole(registry, command, kept):
    before, secret = numbers(registry), read_corpus(secret_frame())
    with pytest.raises(KeyboardInterrupt):
        options = {"methods": "committee-active", "jobs": 1, "on_progress": interrupt}
        score_with(registry, secret, name="a", replace=True, **options)
    assert files_holding(registry, SECRET)
    assert "discarded" in said(*command).lower()
    assert contents(registry) == {kept: 0} and numbers(registry, kept) == before
    assert not files_holding(registry, SECRET)


def test_discarding_stops_a_job_but_not_a_command(registry, upload):
    upload()
    discard_replacement(registry, "a")
    assert not list_jobs(registry) and not list(registry.uploads.iterdir())
    with pytest.raises(TextgaugeError, match="No replacement for 'a' is pending"):
        discard_replacement(registry, "a")
    discard = at_the_start(lambda: discard_replacement(registry, "a"))
    with pytest.raises(TextgaugeError, match="Stop it with Ctrl-C"):
        score(registry, seed=1, replace=True, on_progress=discard)


def test_a_job_whose_name_was_taken_gives_advice_that_can_be_followed(registry, upload):
    cancel_job(registry, job_id := upload())
    score(registry, seed=2, replace=True)
    retry_job(registry, job_id)
    worker.work(registry)
    [job] = list_jobs(registry)
    assert "Rename that corpus" in job.error and "option" not in job.error and not job.replaces
    rename_corpus(registry, "a", "b")
    retry_job(registry, job_id)
    worker.work(registry)
    assert states(registry) == {"a": "done"} and contents(registry) == {"a": 1, "b": 2}


def test_two_uploads_of_one_name_are_never_active_together(registry, upload):
    cancel_job(registry, first := upload(seed=1))
    upload(seed=2)
    with pytest.raises(TextgaugeError, match="Another upload named 'a'"):
        retry_job(registry, first)
