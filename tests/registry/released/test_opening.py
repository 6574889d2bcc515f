"""The data folders and bundles of earlier releases open whole. The scripts here wrote them.

Old results stay as they are when a method gets a new version, so no number here depends on one.
"""

import tarfile
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from tests.registry.stored import numbers, query, studies
from textgauge.registry.bundles.transfer import import_bundle
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import identifiers, records
from textgauge.registry.jobs import process, worker
from textgauge.registry.jobs.queue import list_jobs, retry_job
from textgauge.registry.queries import Results, View
from textgauge.registry.store.corpora import discard_replacement, list_replacements
from textgauge.registry.store.replacements import Replacement

NAMES = ["plain", "grouped", "own split", "stopped"]
# Columns whose definitions are the papers'. Ranks and marks are ours, and may change.
MEASURES = ["corpus", "problem", "positives", "I_pc", "F_pc"]
# What was measured of the whole task. Intervals and forecasts are derived, and may get better.
WHOLE_TASK = {
    "task": ["corpus", "model", "embedding", "f1_all", "labels_all", "documents"],
    "task_curves": ["corpus", "model", "selection", "labels", "macro_f1", "micro_f1"],
    "task_classes": ["corpus", "model", "group", "label", "documents", "f1", "taken_for"],
    "checks": ["corpus", "embedding", "checked", "estimated_wrong", "suspects", "bits"],
}
RENAMED_COLUMNS = {"edition": "scoring_number", "places": "row_order_hash"}


def unpack(folder, format=1):
    with tarfile.open(Path(__file__).with_name(f"format_{format}.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(params=[1, 2], ids="format {}".format)
def format(request):
    return request.param


@pytest.fixture
def written(tmp_path, format):
    return unpack(tmp_path / "written", format)


def frame_of(registry, name):
    protocols = Results(registry).protocols()["protocol"]
    frames = [getattr(Results(registry, View(protocol=p)), name)() for p in protocols]
    return pd.concat([frame for frame in frames if len(frame)] or frames)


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
    for name, columns in WHOLE_TASK.items() if (written / "task.parquet").exists() else ():
        frames = frame_of(registry, name), pd.read_parquet(written / f"{name}.parquet")
        if name == "task_curves":
            frames = [frame[~frame["forecast"]] for frame in frames]
        assert_same(*(frame[columns].astype(object).where(pd.notna, "") for frame in frames))


def cut_to(new, old):
    """A stored value without the fields that later formats have added."""
    if isinstance(old, dict):
        return {key: cut_to(new[RENAMED_COLUMNS.get(key, key)], old[key]) for key in old}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_every_stored_value_survives_the_upgrade(written, format):
    registry = Registry(written / "home")
    with duckdb.connect(registry.path, read_only=True) as db:
        tables = [row["table_name"] for row in records(db, "FROM duckdb_tables()")]
        before = {table: records(db, f"FROM {table} ORDER BY ALL") for table in tables}
    del before["meta"]
    for protocol in before["protocols"]:
        if format == 1 and protocol["name"] == "bednar":  # that name now stands for another C
            protocol["name"] = "bednar+c-1"
    for table, rows in before.items():
        columns = identifiers(RENAMED_COLUMNS.get(name, name) for name in rows[0])
        assert cut_to(query(registry, f"SELECT {columns} FROM {table} ORDER BY ALL"), rows) == rows
    assert_frames_are_as_released(registry, written)
    assert len(list(registry.backups.iterdir())) == 1


def test_the_suspects_and_pending_replacements_of_format_2_are_shown(tmp_path):
    registry = Registry(unpack(tmp_path, format=2) / "home")
    assert len(Results(registry).check("grouped").documents["text"].dropna()) == 2
    assert list_replacements(registry) == {
        "plain": Replacement("stopped", 90, is_upload=False),
        "grouped": Replacement("waiting", None, is_upload=True),
    }
    discard_replacement(registry, "plain")
    assert list(list_replacements(registry)) == ["grouped"]
    assert_frames_are_as_released(registry, tmp_path)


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
