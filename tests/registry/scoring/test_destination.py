"""Replacing a corpus, and renames and deletions that come between the request and the results."""

import pytest

from tests.kept import copy_of
from tests.registry.stored import interrupt, numbers, query, reading, score, studies
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.scoring import recording
from textgauge.registry.scoring.pipeline.events import RankStored
from textgauge.registry.store.corpora import delete_corpus, rename_corpus


@pytest.fixture
def registry(home):
    return copy_of(score, home)


def at_the_start(action):
    return lambda progress: progress.done == progress.reused and action()


def begin_replacing(registry, seed=1):
    with pytest.raises(KeyboardInterrupt):
        score(registry, seed=seed, replace=True, on_progress=interrupt)


def contents(registry):
    """The seed of each corpus's content, by name."""
    seeds = {reading(seed).corpus.content_hash: seed for seed in range(3)}
    return {name: seeds[study["content_hash"]] for name, study in studies(registry).items()}


def test_the_old_corpus_stays_until_the_new_one_is_complete(registry):
    before, seen = (numbers(registry), studies(registry)), []
    begin_replacing(registry)
    assert (numbers(registry), studies(registry)) == before
    with pytest.raises(TextgaugeError, match="in use"):
        score(registry, seed=1)
    score(registry, seed=1, replace=True, on_progress=seen.append)
    assert seen[0].reused > 0 and contents(registry) == {"a": 1}
    assert len(query(registry, "FROM corpora")) == 1 and len(numbers(registry)) == 12


@pytest.mark.slow
def test_no_early_rank_is_announced_while_the_name_shows_the_old_corpus(registry):
    new, replacing = [], []
    score(registry, "b", seed=1, methods="task", on_event=new.append)
    score(registry, "a", seed=2, methods="task", replace=True, on_event=replacing.append)
    assert any(isinstance(event, RankStored) for event in new)
    assert not any(isinstance(event, RankStored) for event in replacing)
    assert contents(registry) == {"a": 2, "b": 1}


def test_a_replacement_that_is_rolled_back_keeps_the_backups(registry, monkeypatch):
    registry.backups.mkdir()
    (backup := registry.backups / "format-1-x.duckdb").touch()
    erase = recording.erase_corpora

    def erase_and_fail(registry, db, condition):
        erase(registry, db, condition)
        if condition.startswith("id"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(recording, "erase_corpora", erase_and_fail)
        score(registry, seed=1, replace=True)
    assert backup.exists() and contents(registry) == {"a": 0}
    score(registry, seed=1, replace=True)
    assert not backup.exists()


@pytest.mark.slow
def test_an_unfinished_replacement_gives_way_to_the_next_and_goes_with_a_deletion(registry):
    begin_replacing(registry, seed=1)
    begin_replacing(registry, seed=2)
    assert len(query(registry, "FROM corpora")) == 2
    delete_corpus(registry, "a")
    assert not query(registry, "FROM corpora") and not query(registry, "FROM stored_runs")


@pytest.mark.parametrize("begun", [False, True])
def test_a_replacement_that_is_being_scored_outlives_the_old_corpus(registry, begun):
    if begun:
        begin_replacing(registry)
    delete = at_the_start(lambda: delete_corpus(registry, "a"))
    assert score(registry, seed=1, replace=True, on_progress=delete) == "a"
    assert contents(registry) == {"a": 1} and len(numbers(registry)) == 12


def test_an_abandoned_replacement_is_not_in_the_way_of_the_next_after_a_renaming(registry):
    begin_replacing(registry, seed=1)
    rename = at_the_start(lambda: rename_corpus(registry, "a", "kept"))
    assert score(registry, seed=2, replace=True, on_progress=rename) == "a"
    assert contents(registry) == {"kept": 0, "a": 2}


@pytest.mark.parametrize("begun", [False, True])
def test_renaming_saves_a_corpus_that_is_being_replaced(registry, begun):
    if begun:
        begin_replacing(registry)
    rename = at_the_start(lambda: rename_corpus(registry, "a", "kept"))
    assert score(registry, seed=1, replace=True, on_progress=rename) == "a"
    assert contents(registry) == {"kept": 0, "a": 1}


def test_a_corpus_that_takes_the_name_meanwhile_is_not_replaced(registry):
    other = at_the_start(lambda: score(registry, seed=2, replace=True))
    with pytest.raises(TextgaugeError, match="in use"):
        score(registry, seed=1, replace=True, on_progress=other)
    assert contents(registry) == {"a": 2}


SECOND_SCORINGS = [{"splits": 3}, {"protocol": "madani"}]


@pytest.mark.slow
@pytest.mark.parametrize("options", [*SECOND_SCORINGS, {"splits": 3, "replace": True}])
def test_a_corpus_deleted_before_the_first_commit_stays_deleted(registry, options):
    delete = at_the_start(lambda: delete_corpus(registry, "a"))
    with pytest.raises(TextgaugeError, match="deleted while it was being scored"):
        score(registry, on_progress=delete, **options)
    assert not query(registry, "FROM corpora")


@pytest.mark.parametrize("options", SECOND_SCORINGS)
def test_a_corpus_renamed_before_the_first_commit_is_followed(registry, options):
    rename = at_the_start(lambda: rename_corpus(registry, "a", "b"))
    assert score(registry, on_progress=rename, **options) == "b"
    assert contents(registry) == {"b": 0}
