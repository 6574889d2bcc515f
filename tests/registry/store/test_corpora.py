import shutil

import pytest

from tests.registry.stored import (
    SECRET,
    files_holding,
    numbers,
    query,
    score,
    secret_frame,
    studies,
)
from tests.scoring import score_with, submit_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import list_jobs
from textgauge.registry.store.corpora import delete_corpus, rename_corpus


@pytest.fixture
def registry():
    registry = Registry()
    score(registry, "kept")
    score_with(registry, read_corpus(secret_frame()), name="private", splits=1)
    assert files_holding(registry, SECRET) == ["registry.duckdb"]
    return registry


def test_deleting_leaves_no_word_of_the_corpus_on_the_disk(registry, tmp_path):
    secret_frame().to_csv(tmp_path / "upload.csv")
    submit_with(registry, tmp_path / "upload.csv", name="private", replace=True)
    registry.backups.mkdir()
    shutil.copyfile(registry.path, registry.backups / "format-1-x.duckdb")
    assert len(files_holding(registry, SECRET)) == 3
    kept = numbers(registry, "kept")
    delete_corpus(registry, "private")
    assert files_holding(registry, SECRET) == [] and list_jobs(registry) == []
    assert list(studies(registry)) == ["kept"] and numbers(registry, "kept") == kept
    score(registry, "later", seed=1)
    assert studies(registry)["later"]["study_id"] == 3


def test_replacing_leaves_no_word_of_the_old_corpus(registry):
    score(registry, "private", seed=1, replace=True)
    assert files_holding(registry, SECRET) == []


def test_a_deletion_that_was_cut_off_is_finished_by_the_next_write(registry, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Registry, "_scrub", lambda self, db: None)
        delete_corpus(registry, "private")
    assert files_holding(registry, SECRET)
    rename_corpus(registry, "kept", "still kept")
    assert files_holding(registry, SECRET) == []
    assert query(registry, "FROM meta WHERE key = 'scrub'") == []


def test_names_stay_text_and_never_collide(registry):
    odd = "x'; DROP TABLE corpora; -- 音楽 [b]"
    assert rename_corpus(registry, "kept", f" {odd} ") == odd
    with pytest.raises(TextgaugeError, match="is in use"):
        rename_corpus(registry, "private", odd)
    with pytest.raises(TextgaugeError, match=r"no corpus named 'kept'.*'private'"):
        delete_corpus(registry, "kept")
    delete_corpus(registry, odd)
    assert list(studies(registry)) == ["private"]
