"""By default `score` answers on one screen, and hides nothing grave."""

import io
import re
import shlex

import pandas as pd
import pytest
from rich.console import Console

import textgauge
from tests.checking import flipped
from tests.synthetic import topic_frame
from textgauge.bench.corpora.finding import Finding
from textgauge.bench.corpora.reading import read_corpus
from textgauge.reports.blocks import Point
from textgauge.reports.corpus.reading import audit_points
from textgauge.reports.terminal.screen import Screen, lines_of


def with_a_pool():
    frame = topic_frame(260, signal=0.15)
    return frame.assign(label=frame["label"].where(frame.index < 160))


def messy():
    frame = topic_frame(200, 4, signal=0.3)
    frame["text"] += " Filed under: " + frame["label"]
    frame.loc[:1, "label"], frame.loc[2:4, "text"] = "rare", ""
    return pd.concat([frame, frame[10:20], frame[20:23].assign(label="class0")])


@pytest.fixture
def score(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def score(frame, *options):
        monkeypatch.setenv("COLUMNS", "80")
        frame.to_csv("a.csv", index=False)
        ran = command("score", "a.csv", "--splits", 2, *options)
        assert ran.status == 0, ran.err
        return ran

    return score


@pytest.mark.slow
@pytest.mark.parametrize("make", [with_a_pool, messy, lambda: topic_frame(200, 30, signal=0.02)])
def test_the_answer_and_the_progress_fit_one_screen(score, make):
    ran = score(make())
    assert sum(map(lines_of, (ran.out + ran.err).splitlines())) <= 25, ran.out + ran.err
    titles = re.findall(r"(?m)^(\w[\w ]*?)  ", ran.out)
    wanted = ["Read", "Rank", "Budget", "Labels", "Next"]
    assert [title for title in titles if title in wanted] == wanted
    assert ("Warning    The text gives the label away" in ran.out) == (make is messy)
    top_of_the_report = str(textgauge.report("a")).partition("Its difficulty")[0]
    assert ("gives the label away" in top_of_the_report) == (make is messy)


@pytest.mark.slow
def test_with_a_pool_the_next_step_writes_a_batch_and_spares_an_earlier_one(
    score, command, tmp_path
):
    (tmp_path / "batch.xlsx").write_text("answers")
    ran = score(with_a_pool(), "--methods", "task", "--embeddings", "none")
    [step] = re.findall(r"(?m)^Next +textgauge (.*)", ran.out)
    assert step == "next a.csv --embeddings none --output batch-2.xlsx"
    assert command(*shlex.split(step)).status == 0


@pytest.mark.slow
def test_no_count_of_labels_is_given_for_what_is_not_learnable(score):
    noisy, _ = flipped(topic_frame(300, 3, signal=0.5), 105)
    ran = score(noisy, "--embeddings", "none", "--details")
    problems = textgauge.problems("a")
    assert not problems["learnable"].any() and problems["labels_needed"].notna().any()
    assert "needs" not in ran.out.partition("per class:")[2]
    assert len(re.findall(r"class\d \(not learnable.*\) +- +- ", ran.out)) == 3


def test_a_finding_that_bears_on_many_documents_is_in_full_and_every_other_is_named():
    findings = [
        Finding("conflicting-labels", "Most conflict.", {"documents": 200}, []),
        Finding("garbled-text", "Two are garbled.", {"documents": 2, "checked": 300}, []),
    ]
    points = audit_points(read_corpus(topic_frame()), findings, room=0)
    said = [sentence for point in points for sentence in point.sentences]
    assert said == ["Most conflict.", "See --details for garbled text."]


def test_a_full_screen_drops_extras_and_never_the_answer():
    screen = Screen(console := Console(file=io.StringIO(), width=80))
    screen.show(Point("A", ["First."], ["Extra."]), reserved=24)
    screen.show(Point("B", ["[b]Second.\x1b"], ["Extra."]), reserved=24)
    assert console.file.getvalue().split() == ["A", "First.", "Extra.", "B", "[b]Second.\\x1b"]
