"""The plan for the whole task, through the command, the API and the exports."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import textgauge
from tests.filled import score_frame
from tests.kept import copy_of
from tests.synthetic import topic_frame
from textgauge.registry.queries.task.question import Question
from textgauge.reports.plan.sentences import describe_plan


def pilots(registry):
    pilot = topic_frame(300, 4, signal=0.12)
    hints = np.eye(4)[pilot["label"].factorize()[0]]
    hints += np.random.default_rng(0).normal(0, 0.35, hints.shape)
    sites = pd.concat([pilot[:150].assign(site="north"), pilot[150:].assign(site="south")])
    score_frame(registry, "pilot", pilot, methods="task,committee-random")
    score_frame(registry, "hinted", pilot.iloc[1:], methods="task", embeddings=hints[1:])
    score_frame(registry, "sites", sites, methods="task", by="site")
    score_frame(registry, "noise", topic_frame(200, 2, signal=0), methods="task")
    score_frame(registry, "tiny", pilot[:80], methods="task")


@pytest.fixture
def plan(command, home):
    copy_of(pilots, home)
    return lambda *arguments: command("plan", *arguments)


def last_f1(corpus):
    return textgauge.task(corpus)["f1_all"].iloc[0]


def test_a_target_within_reach_has_its_labels_their_range_and_their_cost(plan):
    target = round(last_f1("pilot") + 0.06, 2)
    row = json.loads(plan("pilot", "--target", target, "--price", 0.5, "--json").out)
    assert (row["outcome"], row["model"], row["forecast"]) == ("within reach", "words", True)
    assert row["total_labels_low"] <= row["total_labels"] == 300 + row["more_labels"] > 300
    assert row["cost"] == row["more_labels"] / 2
    assert row["expected_f1"] == pytest.approx(target, abs=0.01)
    assert len(row["classes"]) == 4
    out = plan("pilot", "--target", target, "--price", 0.5).out
    assert out.startswith(row["answer"][:60])
    assert f"about {row['more_labels']:,} more labels" in out and f"{row['cost']:,.2f}" in out
    assert "The chance of getting there by 4,800 labels is" in out and "class3" not in out
    assert row["f1_now"] == pytest.approx(last_f1("pilot"))
    assert row["f1_now_from"] == "cross-validation"


@pytest.mark.slow
def test_a_budget_gives_the_f1_that_it_was_asked_for(plan):
    needed = textgauge.forecast("pilot", round(last_f1("pilot") + 0.06, 2)).iloc[0]
    bought = textgauge.forecast("pilot", budget=int(needed["total_labels"])).iloc[0]
    assert (bought["outcome"], bought["expected_f1"]) == ("forecast", needed["expected_f1"])
    assert "100 labels in all give a macro F1" in plan("pilot", "--budget", 100).out
    assert "past the forecast, which ends at 4,800" in plan("pilot", "--budget", 10**6).out


def test_a_budget_with_a_target_gives_the_chance_of_reaching_it(plan):
    target = round(last_f1("pilot") + 0.06, 2)
    few, many = (textgauge.forecast("pilot", target, n).iloc[0] for n in (350, 4000))
    assert few["chance_of_target"] < 0.5 < many["chance_of_target"]
    assert f"chance of {target:.2f} there" in plan("pilot", "--target", target, "--budget", 900).out


def test_a_target_just_past_the_forecast_is_possible_and_not_unlikely(plan):
    end = textgauge.forecast("noise", budget=3200).iloc[0]["expected_f1"]
    row = textgauge.forecast("noise", end + 0.005).iloc[0]
    assert row["outcome"] == "possible" and 0.3 < row["chance_of_target"] <= 0.5


def test_embeddings_can_have_reached_what_words_have_not(plan):
    target = round(last_f1("hinted") + 0.04, 2)
    rows = textgauge.forecast("hinted", target)
    assert list(rows["model"]) == ["words+embeddings", "words"]
    assert list(rows["outcome"]) == ["reached", "within reach"]
    assert rows["more_labels"].iloc[0] == 0
    assert "Reached already: with words and embeddings" in plan("hinted", "--target", target).out


def test_an_unlikely_target_says_what_to_expect_and_what_holds_it_down(plan):
    out = plan("noise").out
    assert re.match(r"Unlikely by more labels alone: .* a macro F1 of 0\.[45]", out)
    assert "guessing (0.50)" in out and re.search(r"hold it down.*class\d \(0\.\d\d\)", out)
    assert json.loads(plan("noise", "--json").out)["total_labels"] is None
    assert "takes no labels and shows nothing" in plan("noise", "--target", 0.5).out


def test_a_pilot_under_100_documents_is_too_small(plan):
    assert "too small" in plan("tiny").out and "too small" in plan("tiny", "--budget", 500).out
    assert textgauge.forecast("tiny", 0.3)["outcome"].item() == "pilot too small"
    assert not textgauge.task_curves("tiny")["forecast"].any()
    assert textgauge.task("tiny")["difficulty"].isna().all()


@pytest.mark.slow
@pytest.mark.parametrize("corpus", ["pilot", "hinted", "sites", "noise", "tiny"])
def test_a_higher_target_never_needs_fewer_labels_and_every_answer_has_words(plan, corpus):
    results = textgauge.results()
    plans = [results.asking(Question(k / 10)).forecast(corpus) for k in range(1, 11)]
    best = pd.concat([rows.head(1) for rows in plans])
    assert best["total_labels"].fillna(10**9).is_monotonic_increasing
    for rows in plans:
        assert not re.search(r"\bnan\b|<NA>|None", str(describe_plan(rows)))


@pytest.mark.slow
def test_a_small_corpus_takes_its_difficulty_from_the_forecast(plan):
    for corpus in ("pilot", "sites"):
        row, points = textgauge.task(corpus).iloc[0], textgauge.task_curves(corpus)
        ahead = points[points["forecast"]].set_index("labels")["macro_f1"]
        assert row["forecast"] and ahead[512] <= row["f1_1000"] <= ahead[1024]
        assert row["difficulty_low"] < row["difficulty"] < row["difficulty_high"]
    assert list(ahead.index) == [256, 512, 1024, 2048]


@pytest.mark.slow
def test_the_exports_take_the_question(plan, command):
    options = ["--corpus", "pilot", "--target", 0.7]
    whole, each = (
        pd.read_csv(io.StringIO(command("export", name, *options).out))
        for name in ("forecast", "plan")
    )
    assert whole["total_labels"].item() == textgauge.forecast("pilot", 0.7)["total_labels"].item()
    np.testing.assert_allclose(each["labels"], textgauge.plan("pilot", 0.7)["labels"])
    figure = textgauge.export("forecast-curves", format="svg", corpora="pilot", budget=2000)
    assert "at 2,000" in figure and "measured" in figure


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", 85], "such as 0.85"),
        (["--target", "nan"], "such as 0.85"),
        (["--selection", "best"], "--selection random or active"),
        (["--budget", 0], "not a budget"),
        (["--price", -1], "not a price"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(plan, options, cause):
    refused = plan("pilot", *options)
    assert refused.status == 1 and cause in refused.err
