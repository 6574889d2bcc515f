"""A data folder and a bundle written by the first release open whole. `make.py` wrote them."""

import tarfile
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from tests.registry.stored import numbers, query, studies
from textgauge.registry.bundles.transfer import import_bundle
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.jobs import process, worker
from textgauge.registry.jobs.queue import list_jobs, retry_job
from textgauge.registry.queries import Results, View

NAMES = ["plain", "grouped", "own split", "stopped"]
# Columns whose definitions are the papers'. Ranks and marks are ours, and may change.
MEASURES = ["corpus", "problem", "positives", "I_pc", "F_pc"]


def unpack(folder):
    with tarfile.open(Path(__file__).with_name("written.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def written(tmp_path):
    return unpack(tmp_path / "written")


def frame_of(registry, name):
    protocols = Results(registry).protocols()["protocol"]
    return pd.concat(getattr(Results(registry, View(protocol=p)), name)() for p in protocols)


def assert_same(found, expected):
    columns = list(expected)
    frames = [f[columns].sort_values(columns, ignore_index=True) for f in (found, expected)]
    pd.testing.assert_frame_equal(*frames, check_dtype=False, check_categorical=False)


def assert_frames_are_as_released(registry, written):
    curves = pd.read_parquet(written / "curves.parquet")
    assert set(curves["corpus"]) == set(NAMES)
    assert_same(frame_of(registry, "curves"), curves)
    found = frame_of(registry, "problems").set_index(["corpus", "problem"])
    expected = pd.read_parquet(written / "problems.parquet").set_index(["corpus", "problem"])
    assert sorted(found.index) == sorted(expected.index)
    # The first release also measured some problems that are too near chance.
    measured = found.index[~found["note"].fillna("").str.contains("chance")]
    assert len(measured) > len(found) / 2
    assert_same(*(frame.loc[measured].reset_index()[MEASURES] for frame in (found, expected)))


def test_every_stored_value_survives_the_upgrade(written):
    registry = Registry(written / "home")
    with duckdb.connect(registry.path, read_only=True) as db:
        tables = [row["table_name"] for row in records(db, "FROM duckdb_tables()")]
        before = {table: records(db, f"FROM {table} ORDER BY ALL") for table in tables}
    del before["meta"]
    for protocol in before["protocols"]:
        if protocol["name"] == "bednar":  # that name now stands for another C
            protocol["name"] = "bednar+c-1"
    for table, rows in before.items():
        assert query(registry, f"SELECT {', '.join(rows[0])} FROM {table} ORDER BY ALL") == rows
    assert_frames_are_as_released(registry, written)
    assert len(list(registry.backups.iterdir())) == 1


@pytest.mark.slow
def test_its_jobs_run(written, monkeypatch):
    monkeypatch.setattr(worker, "_run", process.run_job)
    monkeypatch.setattr(process, "_exit_when_cancelled", lambda *_: None)
    registry = Registry(written / "home")
    jobs, replaced = {job.name: job for job in list_jobs(registry)}, studies(registry)["grouped"]
    assert [job.state for job in jobs.values()] == ["cancelled", "queued", "queued"]
    retry_job(registry, jobs["cancelled"].id)
    worker.work(registry)
    assert [(job.state, job.error) for job in list_jobs(registry)] == [("done", None)] * 3
    assert all(studies(registry)[name]["complete"] for name in jobs)
    assert studies(registry)["grouped"]["content_hash"] != replaced["content_hash"]


@pytest.mark.slow
def test_its_bundle_is_imported_whole(written):
    assert import_bundle(Registry(), written / "bundle.zip") == NAMES
    assert_frames_are_as_released(Registry(), written)
    for name in NAMES:
        assert numbers(Registry(), name) == numbers(Registry(written / "home"), name)
    for frame in ("leaderboard", "problems", "feedback", "mean_curves"):
        imported, upgraded = (
            frame_of(registry, frame).drop(columns="origin", errors="ignore")
            for registry in (Registry(), Registry(written / "home"))
        )
        pd.testing.assert_frame_equal(imported, upgraded)
