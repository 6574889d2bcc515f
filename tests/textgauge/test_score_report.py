"""The whole task on the command line and in Python: what is said, when, and at what cost."""

import json
import subprocess
import sys

import numpy as np
import pytest

import textgauge
from tests.synthetic import topic_frame
from textgauge.registry.scoring.pipeline.steps import Pipeline

TASK_ALONE = ("--methods", "task", "--embeddings", "none")


@pytest.fixture
def easy(command, tmp_path):
    topic_frame(1300, signal=0.6, length=12).to_csv(tmp_path / "easy.csv", index=False)
    command("score", tmp_path / "easy.csv", *TASK_ALONE)


@pytest.fixture
def hard(tmp_path):
    topic_frame(1300, signal=0.1, length=12, seed=1).to_csv(tmp_path / "hard.csv", index=False)
    return tmp_path / "hard.csv"


@pytest.fixture
def stop_before_classes(monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Pipeline, "_each_class", stop)


@pytest.mark.slow
@pytest.mark.usefixtures("easy", "stop_before_classes")
def test_the_rank_is_printed_before_the_per_class_runs(command, hard):
    result = command("score", hard)
    assert result.status == 130 and "ranks 2 of 2 corpora" in " ".join(result.out.split())
    assert result.err.count("To add embeddings") == 1 and "--embeddings" in result.err


@pytest.mark.slow
@pytest.mark.usefixtures("easy", "stop_before_classes")
def test_the_rank_of_a_corpus_that_is_being_replaced_is_not_taken_for_the_new_one(command, hard):
    assert "difficulty" not in command("score", hard, "--name", "easy", "--replace").out


@pytest.mark.slow
@pytest.mark.parametrize("methods", ["task", "task,committee-active", "check"])
@pytest.mark.parametrize("name", ["topics", "second"])
@pytest.mark.parametrize("before", ["check", "committee-active"])
def test_the_rank_is_printed_whatever_is_stored_already(command, topics, before, name, methods):
    options = ["--embeddings", "none", "--splits", 1]
    command("score", topics, "--methods", before, *options)
    result = command("score", topics, "--name", name, "--methods", methods, *options)
    assert result.status == 0, result.err
    assert result.out.count(f"{name}: Its difficulty is") == 1
    assert result.out.count(f"{name}: ") == 1


@pytest.mark.slow
def test_later_stages_add_to_the_summary_and_repeat_nothing(command, topics, tmp_path):
    np.save(tmp_path / "vectors.npy", np.random.default_rng(0).normal(size=(300, 8)))
    options = ["--embeddings", tmp_path / "vectors.npy", "--splits", 1]
    result = command("score", topics, "--methods", "task,committee-active", *options, "--details")
    parts = ["One classifier for its 3", "With words and embeddings", "topics, per class"]
    assert [result.out.count(part) for part in parts] == [1, 1, 1]
    assert sorted(parts, key=result.out.index) == parts
    stages = [line.partition(":")[0] for line in result.err.splitlines() if ": " in line]
    stages = list(dict.fromkeys(stages))  # on a busy machine a stage reports more than once
    assert stages[1:] == ["Scoring the whole task with embeddings", "Scoring each class"]


@pytest.mark.slow
@pytest.mark.usefixtures("easy")
def test_json_is_all_that_is_printed_and_agrees_with_the_frames(command, hard):
    printed = command("score", hard, "--methods", "task", "--json").out
    report = json.loads(printed, parse_constant=pytest.fail)  # NaN is not JSON
    [scores] = textgauge.task("hard").to_dict("records")
    assert (report["corpus"], report["rank"], report["corpora_ranked"]) == ("hard", 2, 2)
    assert report["difficulty"] == pytest.approx(scores["difficulty"])
    assert len(report["task_curves"]) == len(textgauge.task_curves("hard"))
    assert (report["f1_official"], report["problems"]) == (None, [])
    assert report["reading"]["documents"] == 1300 and "words alone" in report["notices"][0]


def test_a_pilot_with_no_class_of_ten_is_scored(command, tmp_path):
    topic_frame(24, 3, signal=0.6).to_csv(tmp_path / "pilot.csv", index=False)
    result = command("score", tmp_path / "pilot.csv", "--details")
    assert result.status == 0 and "class2" in result.out and "not each class" in result.err
    assert "class2" in command(*result.out.split("Every class:")[1].split("\n")[0].split()[1:]).out


@pytest.mark.slow
def test_python_gets_the_usual_columns_and_notices_in_its_own_terms(topics, capsys):
    classes = textgauge.score(topics, methods="task")
    assert classes.empty and {"problem", "labels_needed", "verdict"} <= set(classes)
    assert "embeddings=." in capsys.readouterr().err


@pytest.mark.slow
def test_the_first_answer_loads_nothing_that_it_does_not_need(topics):
    code = "import atexit, sys, textgauge.commands.cli as c; "
    code += "atexit.register(lambda: print(*sys.modules))"
    command = [sys.executable, "-c", f"{code}; c.main()", "score", topics, *TASK_ALONE]
    printed = subprocess.check_output(command, text=True)
    assert "macro F1" in printed
    unneeded = {"numba", "sklearn", "scipy.stats", "altair", "streamlit", "distributed", "pooch"}
    unneeded |= {"onnxruntime", "tokenizers", "huggingface_hub", "xlsxwriter", "python_calamine"}
    unneeded |= {"textgauge.reports.per_class"}
    loaded = set(printed.splitlines()[-1].split())
    assert "duckdb" in loaded and not unneeded & loaded
