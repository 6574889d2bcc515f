import os
import signal
import threading
from pathlib import Path

import duckdb
import pytest

from tests.kept import copy_of
from tests.registry.stored import files_of_at_most, notebook, numbers, python, query, score, studies
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import database
from textgauge.registry.db.database import Registry


@pytest.fixture
def registry(home):
    return copy_of(score, home)


def test_a_missing_folder_is_made_for_its_owner_alone(tmp_path):
    registry = Registry(tmp_path / "it's" / "new # 音楽")
    assert studies(registry) == {}
    assert registry.home.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["file", "file/below", "why?"])
def test_a_folder_that_cannot_be_used_is_explained(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(TextgaugeError, match="Set TEXTGAUGE_HOME"):
        studies(Registry(tmp_path / name))


@pytest.mark.parametrize("room", [0, 2_000])
def test_a_full_disk_loses_nothing_and_scoring_resumes(registry, room):
    before = numbers(registry)
    with pytest.raises(TextgaugeError, match=r"is full\. Free some space"), files_of_at_most(room):
        score(registry, "b", seed=1)
    assert list(studies(registry)) == ["a"] and numbers(registry) == before
    score(registry, "b", seed=1)
    assert studies(registry)["b"]["complete"]


def test_a_disk_that_fills_on_first_use_leaves_no_half_made_file(home):
    with pytest.raises(TextgaugeError, match="is full"), files_of_at_most(20_000):
        studies(Registry())
    assert not list(home.glob("registry*"))
    assert studies(Registry()) == {}


def garbled(content):
    blocks = bytearray(content)
    blocks[20_000::4_096] = bytes(byte ^ 0xFF for byte in blocks[20_000::4_096])
    return bytes(blocks)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda _: b"a,b\n1,2\n" * 999, lambda old: old[:20_000], garbled],
    ids=["emptied", "overwritten", "cut short", "garbled"],
)
def test_a_damaged_file_is_reported_and_left_alone(registry, damage):
    damaged = damage(registry.path.read_bytes())
    registry.path.write_bytes(damaged)
    with pytest.raises(TextgaugeError, match=r"cannot be read.*left as it is"):
        numbers(registry)
    with pytest.raises(TextgaugeError, match="cannot be read"), registry.write():
        pass
    assert registry.path.read_bytes() == damaged
    registry.path.rename(registry.home / "damaged")
    assert studies(registry) == {}


def test_another_programs_database_is_left_alone(home):
    home.mkdir()
    with duckdb.connect(home / "registry.duckdb") as db:
        db.execute("CREATE TABLE mine AS SELECT 1")
    with pytest.raises(TextgaugeError, match="not a textgauge registry"):
        studies(Registry())


@pytest.mark.slow
def test_a_notebook_that_holds_the_file_is_named_and_waited_for(registry, monkeypatch):
    with notebook(registry) as other:
        with monkeypatch.context() as impatient:
            impatient.setattr(database, "PATIENCE", 0.1)
            with pytest.raises(TextgaugeError, match=rf"PID {other.pid}.*Close its connection"):
                studies(registry)
        threading.Timer(0.3, other.stdin.close).start()
        assert list(studies(registry)) == ["a"]


@pytest.mark.slow
def test_a_reading_notebook_lets_others_read_and_results_wait_for_it(registry):
    with notebook(registry, read_only=True) as other:

        def let_go_at_the_end(progress):
            if progress.done == progress.total:
                threading.Timer(0.3, other.stdin.close).start()

        score(registry, "b", seed=1, on_progress=let_go_at_the_end)
    assert studies(registry)["b"]["complete"]


def test_a_connection_in_the_users_own_process_is_explained(registry, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.1)
    with duckdb.connect(registry.path), pytest.raises(TextgaugeError, match="Close its connection"):
        studies(registry)


def test_ctrl_c_inside_a_statement_is_a_keyboard_interrupt_and_rolls_back(registry):
    with pytest.raises(KeyboardInterrupt), registry.write() as db:
        db.execute("DELETE FROM stored_runs")
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        for _ in range(1_000):
            db.execute("SELECT sum(hash(i)) FROM range(5_000_000) t(i)").fetchall()
    assert len(query(registry, "FROM stored_runs")) == 12


def test_the_log_of_a_file_that_was_moved_away_is_not_replayed(registry):
    code = """if True:
        import os
        from textgauge.registry.db.database import Registry
        with Registry().write() as db:
            db.execute("UPDATE corpora SET name = 'logged'")
            db.commit()
            os._exit(0)"""
    python(code).wait()
    assert Path(f"{registry.path}.wal").exists() and list(studies(registry)) == ["logged"]
    registry.path.rename(registry.home / "old")
    assert studies(registry) == {}
    assert len(list(registry.home.glob("stray-*.wal"))) == 1
