from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, chain, count
from types import SimpleNamespace

import pandas as pd
import pytest

from tests.kept import copy_of
from tests.registry.stored import (
    frame,
    interrupt,
    notebook,
    numbers,
    query,
    reading,
    score,
    studies,
    wait_until,
)
from tests.scoring import score_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS, choose_methods
from textgauge.bench.per_class.learners import full_svm
from textgauge.bench.per_class.study import Study
from textgauge.bench.protocols import PROTOCOLS, STANDARD
from textgauge.registry.bundles.transfer import import_bundle, write_bundle
from textgauge.registry.db import database
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results
from textgauge.registry.scoring import autosave
from textgauge.registry.scoring.pipeline import pace
from textgauge.registry.scoring.pipeline.events import Progress, RegistryHeld
from textgauge.registry.store.corpora import delete_corpus, rename_corpus


@pytest.fixture
def registry():
    return Registry()


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(autosave, "_FIRST_WAIT", 0.01)


def test_every_value_comes_back_as_the_study_gave_it(registry):
    score(registry, methods="default", command="textgauge score a.csv")
    study = Study(reading().corpus, STANDARD)
    runs = [run for batch in study.run(study.plan(choose_methods(STANDARD), 2)) for run in batch]
    rows = {
        (r["name"], r["method"], r["version"], r["split"], r["start"], r["curve"]): r
        for r in numbers(registry)
    }
    assert len(rows) == sum(len(run.outcome.curves) for run in runs)
    for run in runs:
        for name, curve in run.outcome.curves.items():
            values = {**vars(run), **vars(run.outcome)}
            values |= {field: list(points) for field, points in vars(curve).items()}
            values["accepted_words"] = list(values["accepted_words"])
            for kept_elsewhere in ("key", "outcome", "curves", "capped"):
                del values[kept_elsewhere]
            assert {field: rows[*run.key, name][field] for field in values} == values
    [source] = query(registry, "FROM provenance")
    assert source["command"] == "textgauge score a.csv" and "numba" in source["software"]
    assert len(query(registry, "FROM points")) == sum(len(row["sizes"]) for row in rows.values())


def test_a_solver_at_its_limit_stays_on_record_while_its_runs_do(registry, monkeypatch):
    monkeypatch.setattr(full_svm, "MAX_ROUNDS", 1)
    for _ in range(2):  # the second scoring has nothing to solve
        score(registry)
        assert studies(registry)["a"]["audit"].count("solver-limit") == 1


@pytest.mark.slow
def test_scoring_again_does_only_what_is_missing(registry, tmp_path):
    seen = []
    score(registry)
    score(registry, splits=3, methods="committee-active,committee-ig", on_progress=seen.append)
    assert (seen[0].reused, seen[-1].done, seen[-1].total) == (12, 27, 27)
    at_once = Registry(tmp_path / "at once")
    score(at_once, splits=3, methods="committee-active,committee-ig")
    assert numbers(registry) == numbers(at_once)
    score(registry, splits=1, on_progress=seen.append)
    assert seen[-1].reused == seen[-1].total
    assert numbers(registry) == numbers(at_once)


def test_the_time_left_leaves_out_the_wait_for_the_compiler(registry, monkeypatch):
    clock, seen = chain([30], count(32, 2)), []
    monkeypatch.setattr(
        "textgauge.registry.scoring.pipeline.pace.time", SimpleNamespace(monotonic=clock.__next__)
    )
    score(registry, on_progress=seen.append)
    assert [progress.seconds_left for progress in seen] == [None, None, 8, 6, 4, 2, 0]


def test_ctrl_c_keeps_what_finished_and_marks_the_study_incomplete(registry):
    with pytest.raises(KeyboardInterrupt):
        score(registry, on_progress=interrupt)
    assert not studies(registry)["a"]["complete"]
    kept, seen = len(numbers(registry)), []
    score(registry, on_progress=seen.append)
    assert 0 < kept == seen[0].reused < 12
    assert studies(registry)["a"]["complete"]


@pytest.mark.slow
def test_an_unfinished_addition_leaves_a_complete_study_as_it_was(registry):
    score(registry)
    before = numbers(registry), studies(registry)
    with pytest.raises(KeyboardInterrupt):
        score(registry, splits=4, methods="committee-ig", on_progress=interrupt)
    assert len(query(registry, "FROM stored_runs")) > 12
    assert (numbers(registry), studies(registry)) == before


@pytest.mark.slow
def test_interrupted_scorings_with_different_methods_show_the_last_and_lose_neither(
    registry, tmp_path
):
    for method in ("committee-active", "committee-ig"):
        with pytest.raises(KeyboardInterrupt):
            score(registry, methods=method, on_progress=interrupt)
    [study] = studies(registry).values()
    assert study["methods"] == ["committee-ig", "svm-full"] and not study["complete"]
    assert {row["method"] for row in numbers(registry) if row["sizes"]} == set(study["methods"])
    seen, both = [], "committee-active,committee-ig"
    score(registry, methods=both, on_progress=seen.append)
    score(at_once := Registry(tmp_path / "at once"), methods=both)
    assert seen[0].reused == 3 and numbers(registry) == numbers(at_once)


@pytest.mark.slow
@pytest.mark.usefixtures("eager")
@pytest.mark.parametrize("ctrl_c", [False, True])
def test_a_held_registry_is_named_and_costs_no_run(registry, monkeypatch, ctrl_c):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    registry.revision()
    waits = []

    def let_go(obstacle):
        waits.append(obstacle)
        holder.stdin.close()

    def on_event(event):
        if isinstance(event, RegistryHeld) and not ctrl_c:
            let_go(event.obstacle)
        if isinstance(event, Progress) and event.done == event.total and ctrl_c:
            raise KeyboardInterrupt

    monkeypatch.setattr(autosave._log, "warning", let_go)

    with notebook(registry, read_only=True) as holder, suppress(KeyboardInterrupt):
        score(registry, on_event=on_event)
    assert f"PID {holder.pid}" in waits[0] and len(numbers(registry)) == 12
    assert studies(registry)["a"]["complete"] != ctrl_c


def test_the_time_left_allows_for_steps_that_take_less_work(monkeypatch):
    efforts = [10, 10, 10, 2, 2]
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=accumulate(efforts).__next__))
    stage = pace.Pace("words", 8, reused=3, efforts=efforts)
    assert [stage.advance().seconds_left for _ in efforts] == [None, 14, 4, 2, 0]


def test_a_new_version_of_a_method_is_run_afresh_and_the_old_runs_are_kept(registry, monkeypatch):
    score(registry)
    old = METHODS["committee-active"]
    monkeypatch.setitem(METHODS, old.name, replace(old, version=old.version + 1))
    score(registry)
    versions = "SELECT DISTINCT version FROM {} WHERE method = 'committee-active'"
    assert query(registry, versions.format("curves")) == [{"version": old.version + 1}]
    assert len(query(registry, versions.format("stored_curves"))) == 2


def test_a_class_that_was_scored_on_its_near_copies_is_skipped_when_scored_again(
    registry, monkeypatch, tmp_path
):
    rows = frame()
    rare = frame(seed=5)[:6].assign(label="rare")
    retweets = rare.assign(text="RT @someone " + rare["text"])
    corpus = read_corpus(pd.concat([rows, rare, retweets], ignore_index=True))
    with monkeypatch.context() as earlier:
        earlier.setattr("textgauge.bench.per_class.study.copy_groups", lambda *_: None)
        for name in ("svm-full", "svm-random"):
            earlier.setitem(METHODS, name, replace(METHODS[name], version=1))
        score_with(registry, corpus, name="a", methods="svm-random", splits=2)
    assert "rare" in {row["name"] for row in numbers(registry)}
    write_bundle(registry, ["a"], old := tmp_path / "old.zip")
    score_with(registry, corpus, name="a", methods="committee-random", splits=2)
    write_bundle(registry, ["a"], new := tmp_path / "new.zip")
    registries = [registry]
    for number, bundles in enumerate([(old, new), (new, old)]):
        registries.append(Registry(tmp_path / f"colleague {number}"))
        for bundle in bundles:
            import_bundle(registries[-1], bundle)
    for each in registries:
        assert {row["name"] for row in numbers(each)} == {"class0", "class1", "class2"}
        [note] = Results(each).problems("a").query("problem == 'rare'")["note"]
        assert note == "Not scored: 6 distinct positive documents; needs 10."


def test_starts_on_an_own_split_count_as_repetitions(registry):
    parts = read_corpus(frame().assign(split=["train", "train", "test"] * 40))
    score_with(registry, parts, protocol=PROTOCOLS["bednar"], methods="svm-random", splits=3)
    found = query(registry, "SELECT DISTINCT split, repetition FROM runs ORDER BY ALL")
    assert found == [{"split": 0, "repetition": start} for start in range(3)]


@pytest.mark.slow
def test_a_name_in_use_is_replaced_only_on_request(registry):
    score(registry)
    before = numbers(registry)
    with pytest.raises(TextgaugeError, match=r"in use for a different corpus.*replace=True"):
        score(registry, seed=1)
    assert numbers(registry) == before
    score(registry, seed=1, replace=True)
    assert studies(registry)["a"]["content_hash"] == reading(1).corpus.content_hash
    assert len(query(registry, "FROM stored_runs")) == 12


@pytest.mark.slow
def test_known_content_keeps_its_name_and_is_never_trained_twice(registry):
    score(registry, "first", details={"language": "Klingon"})
    assert score(registry, None) == "first"
    assert studies(registry)["first"]["language"] == "Klingon"
    seen = []
    assert score(registry, "second", on_progress=seen.append) == "second"
    assert seen[0].reused == 12
    assert numbers(registry, "second") == numbers(registry, "first")


@pytest.mark.parametrize(
    "mistake",
    [
        {"splits": 0},
        {"jobs": 0},
        {"methods": "guess"},
        {"protocol": PROTOCOLS["bednar"]},
        {"name": " "},
        {"name": "a\x1b[2J"},
        {"name": "x" * 121},
        {"name": "a (reference)"},
    ],
)
def test_a_mistake_leaves_the_file_as_it_was(home, mistake):
    registry = copy_of(score, home)
    before = registry.path.read_bytes(), registry.revision()
    with pytest.raises(TextgaugeError):
        score(registry, seed=1, replace=True, **mistake)
    assert (registry.path.read_bytes(), registry.revision()) == before


def once_stored(registry, action):
    """A progress callback that acts once, as soon as the first results are in the registry."""
    waiting = [action]

    def on_progress(progress):
        if progress.done and waiting:
            wait_until(lambda: studies(registry))
            waiting.pop()()

    return on_progress


@pytest.mark.slow
@pytest.mark.usefixtures("eager")
def test_a_corpus_deleted_while_it_is_scored_stays_deleted(registry):
    with pytest.raises(TextgaugeError, match="deleted while it was being scored"):
        score(registry, on_progress=once_stored(registry, lambda: delete_corpus(registry, "a")))
    assert not studies(registry) and not query(registry, "FROM stored_runs")


@pytest.mark.usefixtures("eager")
def test_a_corpus_renamed_while_it_is_scored_ends_under_the_new_name(registry):
    rename = once_stored(registry, lambda: rename_corpus(registry, "a", "b"))
    assert score(registry, on_progress=rename) == "b"
    assert list(studies(registry)) == ["b"] and len(numbers(registry, "b")) == 12


@pytest.mark.slow
@pytest.mark.usefixtures("eager")
def test_the_same_corpus_scored_twice_at_once_is_stored_once(registry):
    score(registry, on_progress=once_stored(registry, lambda: score(registry)))
    assert studies(registry)["a"]["complete"]
    assert len(query(registry, "FROM stored_runs")) == len(query(registry, "FROM curves")) == 12
