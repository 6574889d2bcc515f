"""Plans for a project that has a pool, or whose labels were chosen."""

import json

import numpy as np
import pandas as pd
import pytest

import textgauge
from tests.bench.task.labelling.projects import PILOT, labelled_rows, population, project_frame
from tests.synthetic import topic_frame


@pytest.fixture
def scored(command, tmp_path):
    def score(frame, name="project", *options):
        frame.to_csv(path := tmp_path / f"{name}.csv", index=False)
        done = command("score", path, "--methods", "task", "--embeddings", "none", *options)
        assert done.status == 0, done.err
        return " ".join(done.out.split())

    return score


def plan_of(name="project", **question):
    return textgauge.forecast(name, **question).iloc[0]


def test_with_the_rounds_the_difficulty_is_the_pilots_and_the_plan_starts_from_today(
    scored, command
):
    frame = project_frame()
    out = scored(frame.assign(textgauge_round=(frame.index >= PILOT) * 1))
    scored(population()[:PILOT], "pilot")
    assert "from the 200 labels that were drawn at random" in out
    assert (
        textgauge.task("project")["difficulty"].item()
        == textgauge.task("pilot")["difficulty"].item()
    )

    now = plan_of()["f1_now"]
    row = json.loads(command("plan", "project", "--target", round(now + 0.03, 2), "--json").out)
    assert (row["selection"], row["f1_now_from"], row["labelled"]) == ("active", "pool", 500)
    assert row["f1_now_low"] < now < row["f1_now_high"] and now > plan_of("pilot")["f1_now"]
    assert "more chosen labels" in row["answer"] and 0.5 <= row["chance_of_target"] <= 1
    at_random = plan_of(target=row["target_f1"], selection="random")
    assert at_random["more_labels"] > at_random["more_labels_if_active"] == row["more_labels"]
    assert plan_of(target=now - 0.001)["outcome"] == "perhaps reached"
    assert "you can stop" in command("plan", "project", "--target", round(now - 0.06, 2)).out


def test_chosen_labels_give_no_measures_per_class(command, tmp_path):
    frame = project_frame()
    frame.assign(textgauge_round=(frame.index >= PILOT) * 1).to_csv(tmp_path / "a.csv", index=False)
    done = command("score", tmp_path / "a.csv", "--embeddings", "none")
    assert done.status == 0 and "need random labels" in done.out + done.err
    assert textgauge.problems("a").empty and len(textgauge.task("a")) == 1


def test_chosen_labels_that_cannot_be_told_apart_give_a_plan_and_no_difficulty(scored, command):
    assert "would overstate its difficulty" in scored(
        project_frame().sample(frac=1, random_state=0)
    )
    assert textgauge.task("project").empty
    assert not textgauge.leaderboard().set_index("corpus")["ranked"]["project"]
    assert "estimated with the pool of 2,500" in command("plan", "project").out
    assert "<svg" in textgauge.export("forecast-curves", format="svg", corpora="project")


def test_chosen_labels_get_a_budget_only_once_the_pool_is_given(scored, command, tmp_path):
    labelled = population().loc[labelled_rows(600)]
    scored(labelled)
    row = plan_of()
    assert row["outcome"] == "needs the pool" and row[["f1_now", "total_labels"]].isna().all()
    assert "--pool" in command("plan", "project").out

    population().drop(labelled.index)[["text"]].to_csv(pool := tmp_path / "pool.csv", index=False)
    scored(labelled, "project", "--pool", pool)
    assert plan_of()["f1_now_from"] == "pool"
    scored(labelled)
    assert plan_of()["f1_now_from"] == "pool"


@pytest.mark.slow
def test_another_pool_changes_the_estimate_and_nothing_else(scored, command, tmp_path):
    pilot, rest = population()[:PILOT], population()[PILOT:].assign(label=None)
    found = []
    for pool in (rest[:20], rest[:900], rest, topic_frame(400, seed=1).assign(label=None)):
        scored(pd.concat([pilot, pool]))
        found.append((plan_of(), textgauge.task("project")["difficulty"].item()))
    plans, difficulties = zip(*found, strict=True)
    assert [row["unlabelled"] for row in plans] == [0, 900, 2800, 400]
    assert [row["f1_now_from"] == "pool" for row in plans] == [False, True, True, False]
    assert plans[1]["f1_now"] != plans[2]["f1_now"] and len(set(difficulties)) == 1
    assert "as if from another source" in command("plan", "project").out


@pytest.mark.slow
def test_subsets_and_a_users_vectors_have_an_f1_of_today_which_a_bundle_keeps(command, tmp_path):
    frame = project_frame(PILOT + 100)[:900].assign(label=population()["label"][:300])
    frame["site"] = np.where(frame.index % 2, "north", "south")
    hints = np.eye(3)[population()["label"][:900].factorize()[0]]
    hints += np.random.default_rng(0).normal(0, 0.3, hints.shape)
    textgauge.score(
        frame, name="sites", by="site", methods="task", embeddings=hints, progress=False
    )
    rows = textgauge.forecast("sites")
    assert list(rows["f1_now_from"]) == ["pool"] * 2 and list(rows["labelled"]) == [150] * 2
    assert rows["f1_now"].iloc[0] > rows["f1_now"].iloc[1] + 0.1

    assert command("bundle", "sites", "--output", path := tmp_path / "sites.zip").status == 0
    textgauge.delete("sites")
    assert command("import", path).status == 0
    pd.testing.assert_frame_equal(textgauge.forecast("sites"), rows)
