import pytest

import textgauge
from tests.synthetic import topic_frame
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.per_class.study import Study
from textgauge.maintenance.rebuilding import Step, shipped_steps

ACTIVE = ("svm-full", "committee-active")


def test_the_leaderboard_comes_first_and_the_trees_last():
    steps = shipped_steps()
    first = steps[: len({step.corpus for step in steps})]
    assert {(step.protocol, "feedback" in step.methods) for step in first} == {("standard", True)}
    assert {step.corpus for step in first} == {step.corpus for step in steps} <= set(catalog())
    assert [step for step in steps if "tree-active" in step.methods] == steps[-1:]


def test_steps_can_be_limited():
    assert shipped_steps(["webkb"], ["madani"], "committee-active") == [
        Step("webkb", "madani", ACTIVE)
    ]
    with pytest.raises(textgauge.TextgaugeError, match=r"'webKB'.*webkb"):
        shipped_steps(["webKB"])


@pytest.fixture
def rebuild(command, tmp_path, monkeypatch):
    """Rebuilds two made-up corpora, under the two names that the catalog gives no size."""
    steps = [Step(name, "standard", ACTIVE) for name in ("bnc", "tdt3")]
    monkeypatch.setattr("textgauge.maintenance.rebuilding.shipped_steps", lambda *limits: steps)
    for seed, step in enumerate(steps):
        topic_frame(90, seed=seed).to_parquet(tmp_path / f"{step.corpus}.parquet")
    return lambda *options: command("rebuild", tmp_path, tmp_path / "scratch", *options)


@pytest.mark.slow
def test_a_rebuild_resumes_and_packs_only_finished_work(rebuild, tmp_path, home, monkeypatch):
    def shipped():
        with monkeypatch.context() as patch:
            patch.setenv("TEXTGAUGE_REFERENCE", str(tmp_path / "scratch" / "reference.zip"))
            return textgauge.results(home=tmp_path / "new user").corpora().set_index("corpus")

    shares = iter([60, 10])

    def interrupted(study, keys, *arguments, run=Study.run):
        share = next(shares)
        yield from run(study, keys[:share], *arguments)
        if share < len(keys):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Study, "run", interrupted)
        assert rebuild().status == 130
    assert rebuild("--pack-only").status == 0
    assert list(shipped().index) == ["bnc"]

    resumed = rebuild().err
    assert "all 60 runs are stored" in resumed and "60 runs, of which 10" in resumed
    assert dict(shipped()["origin"]) == {"bnc": "reference", "tdt3": "reference"}
    assert shipped().loc["bnc", "command"].startswith("textgauge score bnc")
    assert not home.exists()


def test_a_missing_corpus_is_named_before_any_work(rebuild, tmp_path):
    (tmp_path / "tdt3.parquet").unlink()
    assert "no copy of tdt3" in rebuild().err
    assert not (tmp_path / "scratch").exists()


def test_the_users_own_results_are_no_scratch_folder(command, home, tmp_path):
    assert "your own results" in command("rebuild", tmp_path, home).err


def test_the_catalog_is_listed_and_shown(command):
    assert len(command("catalog").out.splitlines()) == 1 + len(catalog())
    brown = command("catalog", "brown").out
    assert all(fact in brown for fact in ("BNC", "Non-commercial", "@misc{francis1979brown"))
    assert "brown" in command("catalog", "browne").err
