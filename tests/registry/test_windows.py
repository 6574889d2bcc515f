"""What Windows does differently, as far as it can be imitated elsewhere."""

import subprocess
from collections import Counter
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.registry.stored import frame, python
from tests.scoring import submit_with
from textgauge.registry.db import files
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs import worker
from textgauge.registry.jobs.queue import JobFolder, list_jobs


@pytest.fixture
def job(tmp_path):
    frame().to_csv(tmp_path / "a.csv")
    return JobFolder(Registry(), submit_with(Registry(), tmp_path / "a.csv", name="a"))


def refuse_twice(monkeypatch, method, name):
    """As while another process has the file of that name open."""
    real, tries = getattr(Path, method), Counter()

    def refusing(*paths, **options):
        if paths[-1].name == name:
            tries.update([name])
            if tries[name] <= 2:
                raise PermissionError(13, "Access is denied")
        return real(*paths, **options)

    monkeypatch.setattr(files, "SHARING_SECONDS", 60)
    monkeypatch.setattr(Path, method, refusing)
    return tries


def test_progress_is_written_and_read_while_the_other_side_has_it_open(job, monkeypatch):
    tries = [refuse_twice(monkeypatch, act, "progress.json") for act in ("replace", "read_bytes")]
    with files.replacing(job.progress) as draft:
        draft.write_text('{"done": 7}')
    assert list_jobs(Registry())[0].done == 7
    assert [each.total() for each in tries] == [3, 3]


def test_results_are_stored_while_a_page_reads_the_revision(monkeypatch):
    before = Registry().revision()
    for act in ("replace", "read_text"):
        refuse_twice(monkeypatch, act, "revision")
    with Registry().write():
        pass
    assert Registry().revision() != before


def test_a_refusal_that_lasts_is_raised(monkeypatch):
    monkeypatch.setattr(files, "SHARING_SECONDS", 0.03)
    with pytest.raises(PermissionError):
        files.patiently(Mock(side_effect=PermissionError))


@pytest.mark.usefixtures("job")
def test_the_worker_is_out_of_the_reach_of_ctrl_c(monkeypatch):
    monkeypatch.setattr(worker, "sys", Mock(platform="win32"))
    monkeypatch.setattr(worker, "_started", {})
    monkeypatch.setattr(subprocess, "Popen", start := Mock())
    worker.ensure_worker(Registry())
    new_process_group, no_window = 0x200, 0x8000000
    assert start.call_args.kwargs["creationflags"] == new_process_group | no_window


@pytest.mark.slow
def test_the_tests_helpers_need_no_module_that_windows_lacks():
    code = "import psutil, sys; sys.modules['resource'] = None; import tests.registry.stored"
    assert python(code).wait() == 0
