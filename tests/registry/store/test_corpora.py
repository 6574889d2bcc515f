import shutil

import pytest

from tests.kept import copy_of
from tests.registry.stored import (
    SECRET,
    files_holding,
    files_of_at_most,
    numbers,
    query,
    score,
    secret_frame,
    studies,
)
from tests.scoring import score_with, submit_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import database, erasure
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import list_jobs
from textgauge.registry.store.corpora import (
    delete_corpus,
    list_corpora,
    rename_corpus,
    require_corpus,
)


def kept_and_private(registry):
    score(registry, "kept")
    score_with(registry, read_corpus(secret_frame()), name="private", splits=1)


@pytest.fixture
def registry(home):
    registry = copy_of(kept_and_private, home)
    assert files_holding(registry, SECRET) == ["registry.duckdb"]
    return registry


def test_deleting_leaves_no_word_of_the_corpus_on_the_disk(registry, tmp_path):
    secret_frame().to_csv(tmp_path / "upload.csv")
    content = studies(registry)["private"]["content_hash"]
    submit_with(registry, tmp_path / "upload.csv", name="private", content_hash=content)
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


@pytest.fixture
def cut_off(registry, monkeypatch):
    """A deletion that was committed, and then interrupted."""

    def ctrl_c(*_):
        raise KeyboardInterrupt

    (registry.cache_folder(studies(registry)["private"]["content_hash"]) / "x").write_text(SECRET)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(erasure, "carry_out", ctrl_c)
        delete_corpus(registry, "private")
    assert list(studies(registry)) == ["kept"] and len(files_holding(registry, SECRET)) == 2
    database._prepared.clear()  # as in the next command


@pytest.mark.usefixtures("cut_off")
def test_a_deletion_that_was_cut_off_is_finished_by_the_next_command(registry):
    list_corpora(registry)
    assert files_holding(registry, SECRET) == []
    assert query(registry, "FROM meta WHERE key LIKE 'scrub%'") == []


@pytest.mark.slow
@pytest.mark.usefixtures("cut_off")
def test_a_deletion_that_cannot_be_finished_is_reported_until_it_can(registry, caplog):
    with files_of_at_most(20_000):
        assert len(list_corpora(registry)) == 1
        assert "still on the disk" in caplog.text and "is full" in caplog.text
        with pytest.raises(TextgaugeError, match=r"still on the disk.*is full"):
            delete_corpus(registry, "private")
    with pytest.raises(TextgaugeError, match="no corpus named"):
        delete_corpus(registry, "private")
    assert files_holding(registry, SECRET) == []


def test_a_linked_registry_stays_a_link_and_its_target_loses_the_words(registry, tmp_path):
    target = registry.path.rename(tmp_path / 'my "results".db')
    registry.path.symlink_to(target)
    delete_corpus(Registry(), "private")
    assert registry.path.is_symlink() and SECRET.encode() not in target.read_bytes()
    assert list(studies(Registry())) == ["kept"]


@pytest.mark.slow
def test_a_cache_goes_with_the_last_corpus_of_its_content(registry):
    score(registry, "twin")
    caches = {
        name: registry.cache_folder(s["content_hash"]) for name, s in studies(registry).items()
    }
    delete_corpus(registry, "twin")
    assert caches["kept"].exists()
    delete_corpus(registry, "kept")
    assert list(registry.caches.iterdir()) == [caches["private"]]


def test_only_the_corpus_that_the_user_was_asked_about_is_deleted(registry):
    asked_about = require_corpus(registry, "private")
    rename_corpus(registry, "private", "saved")
    rename_corpus(registry, "kept", "private")
    with pytest.raises(TextgaugeError, match="nothing was deleted"):
        delete_corpus(registry, "private", asked_about)
    assert len(studies(registry)) == 2


def test_names_stay_text_and_never_collide(registry):
    odd = "x'; DROP TABLE corpora; -- 音楽 [b]"
    assert rename_corpus(registry, "kept", f" {odd} ") == odd
    with pytest.raises(TextgaugeError, match="is in use"):
        rename_corpus(registry, "private", odd)
    with pytest.raises(TextgaugeError, match=r"no corpus named 'kept'.*'private'"):
        delete_corpus(registry, "kept")
    delete_corpus(registry, odd)
    assert list(studies(registry)) == ["private"]
