import inspect
import subprocess
import sys
from dataclasses import fields

import pytest
from pandas.testing import assert_frame_equal
from sklearn.feature_extraction.text import CountVectorizer

import textgauge
from tests.synthetic import topic_frame
from textgauge.api.keywords import READING, VIEW, ReadingChoices, ViewChoices
from textgauge.registry.queries import View
from textgauge.registry.scoring.request import ScoreRequest

QUICK = {"splits": 2, "methods": ["committee-active"], "progress": False, "embeddings": "none"}


@pytest.mark.slow
def test_a_path_a_frame_and_lists_give_the_same_problems(topics, tmp_path, capsys):
    frame = topic_frame()
    sources = [topics], [frame], [list(frame["text"]), list(frame["label"])]
    first, *others = (
        textgauge.score(*source, name="topics", home=tmp_path / str(k), **QUICK)
        for k, source in enumerate(sources)
    )
    assert sorted(first["problem"]) == ["class0", "class1", "class2"]
    assert first["labels_needed"].between(2, 270).all()
    for other in others:
        assert_frame_equal(other, first)
    assert capsys.readouterr() == ("", "")


def test_a_sparse_matrix_is_scored_with_its_labels():
    frame = topic_frame()
    counts = CountVectorizer().fit_transform(frame["text"])
    from_counts = textgauge.score(counts, frame["label"], **QUICK)
    assert from_counts["learnable"].all()
    assert list(from_counts["positives"]) == [100] * 3


@pytest.mark.slow
def test_unnamed_frames_do_not_clash():
    for seed in (0, 1, 0):
        textgauge.score(topic_frame(seed=seed), **QUICK)
    assert len(textgauge.leaderboard()) == 2


def test_a_label_leak_is_a_warning_and_a_finding():
    frame = topic_frame()
    frame["text"] += " " + frame["label"]
    assert "label-leak" in [finding["kind"] for finding in textgauge.inspect(frame)["findings"]]
    with pytest.warns(UserWarning):
        textgauge.score(frame, **QUICK)


def test_reading_options_are_those_of_the_command_line(home):
    frame = topic_frame().assign(title="A title", parity=["odd", "even"] * 150)
    read = textgauge.inspect(frame, text_column=["title", "text"], label_column=4, by=None)
    assert (read["text_columns"], list(read["classes"])) == (["title", "text"], ["even", "odd"])
    assert not home.exists()
    with pytest.raises(TypeError, match="label_colum"):
        textgauge.inspect(frame, label_colum="parity")
    with pytest.raises(textgauge.TextgaugeError, match="absent"):
        textgauge.inspect(frame, text_column="absent")


def test_the_typed_choices_keep_up_with_the_options():
    assert set(ReadingChoices.__annotations__) == set(READING)
    assert set(ViewChoices.__annotations__) == set(VIEW) == {"home", *vars(View())}
    assert View(**{k: v.default for k, v in VIEW.items() if v.default is not None}) == View()
    offered = inspect.signature(textgauge.score).parameters
    assert all(offered[field.name].default == field.default for field in fields(ScoreRequest))


@pytest.mark.slow
def test_an_error_names_its_cure_as_the_caller_would_write_it(command, topics):
    textgauge.score(topic_frame(seed=1), name="topics", **QUICK)
    with pytest.raises(textgauge.TextgaugeError, match=r"with name=, .* with replace=True\."):
        textgauge.score(topics, **QUICK)
    refusal = command("score", topics).err
    assert "with --name, " in refusal and "with --replace." in refusal


@pytest.mark.slow
def test_frames_follow_the_view():
    textgauge.score(topic_frame(), name="topics", splits=2, progress=False)
    strict, lenient = (textgauge.problems("topics", threshold=share) for share in (0.95, 0.7))
    assert lenient["labels_needed"].max() < strict["labels_needed"].min()
    assert set(textgauge.curves("topics", "class1")["problem"]) == {"class1"}
    assert len(textgauge.feedback("topics")) == 3
    assert set(textgauge.plan("topics", 0.8)["selection"]) == {"active", "random"}
    assert textgauge.correlations()["n"].max() == 3
    assert textgauge.export("problems", columns="problem").count("class") == 3


@pytest.mark.slow
def test_results_are_shared_renamed_and_deleted(tmp_path):
    mine = textgauge.score(topic_frame(), name="topics", **QUICK)
    textgauge.write_bundle("topics", tmp_path / "topics.zip")
    theirs = tmp_path / "theirs"
    assert textgauge.import_bundle(str(tmp_path / "topics.zip"), home=theirs) == ["topics"]
    textgauge.rename("topics", "borrowed", home=theirs)
    assert list(textgauge.problems("borrowed", home=theirs)["I_pc"]) == pytest.approx(mine["I_pc"])
    textgauge.delete("topics")
    assert textgauge.leaderboard().empty


def test_importing_the_package_and_its_commands_loads_nothing_heavy():
    code = "import sys, textgauge.commands.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"numpy", "pandas", "pyarrow", "scipy", "numba", "duckdb", "streamlit", "rich"}
    assert "textgauge.commands.score" in loaded
    assert not heavy & set(loaded)
