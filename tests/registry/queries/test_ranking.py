"""The ranking by the whole task, and what becomes of results that have none."""

import pandas as pd
import pytest

from tests.filled import score_frame
from tests.synthetic import topic_frame
from textgauge.bench.representations.embeddings.model_files import DEFAULT_NAME, MULTILINGUAL_NAME
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import TASK_MEASURES, Results, View
from textgauge.registry.queries.across_corpora import (
    embedding_gains,
    embedding_gains_by_kind,
    judge_relation,
)
from textgauge.registry.queries.per_class.replication.evidence import Measurement
from textgauge.registry.queries.task.ranking import task_ranking
from textgauge.reports.columns import format_value

# As the released version gave them.
RELEASED_COLUMNS = {
    *("rank", "tied", "ranked", "corpus", "origin", "language", "domain", "documents", "classes"),
    *("features", "pool", "splits", "learnable_problems", "scored_problems", "all_problems"),
    *(
        "complete",
        "provisional",
        "approximate",
        "max_f1",
        "ceiling",
        "labels_needed",
        "I_pc",
        "note",
    ),
}


@pytest.mark.slow
def test_the_default_ranks_by_difficulty_and_keeps_the_per_class_columns(whole):
    board = whole.leaderboard()
    ranked = board[board["ranked"]]
    assert list(ranked["corpus"][:3]) == ["plain", "subtle", "noise"]
    assert list(ranked["difficulty"]) == pytest.approx(
        list((1 - ranked["f1_1000"]).div(1 - ranked["chance"]).clip(0, 1))
    )
    assert set(board) >= RELEASED_COLUMNS
    assert list(board) == list(whole.per_class().leaderboard())


@pytest.mark.slow
@pytest.mark.parametrize("measure", TASK_MEASURES[1:])
def test_by_f1_the_highest_is_the_easiest(whole, measure):
    ranked = whole.with_view(measure=measure).task_ranking().query("ranked")
    assert ranked[measure].is_monotonic_decreasing and ranked["corpus"][0] == "plain"


@pytest.mark.slow
def test_a_corpus_without_a_whole_task_keeps_its_rank_per_class_and_says_how_to_get_one(whole):
    old = whole.leaderboard().set_index("corpus").loc["old"]
    per_class = whole.with_view(measure="labels_needed").leaderboard().set_index("corpus")
    assert not old["ranked"] and "score its documents again" in old["note"]
    assert old["class_rank"] == per_class.loc["old", "rank"] >= 1

    alone = whole.with_view(corpora=["old"])
    assert alone.view.measure == "labels_needed"
    assert alone.leaderboard()["rank"][0] == 1
    assert "score its documents again" in alone.leaderboard()["note"][0]


@pytest.mark.slow
def test_the_other_model_ranks_only_the_corpora_that_have_it(whole):
    board = whole.with_view(model="words+embeddings").task_ranking().set_index("corpus")
    assert list(board.query("ranked").index) == ["subtle"]
    assert board.loc["plain", "note"] == "It was scored with words alone."
    assert board.loc["subtle", "difficulty"] < whole.task("subtle")["difficulty"][0]


@pytest.mark.slow
def test_embeddings_of_different_models_are_not_ranked_together(whole):
    studies = whole.corpora().query("corpus != 'old'").assign(outdated="")
    task = whole.task().query("model == 'words'").assign(model="words+embeddings")
    task["embedding"] = task["corpus"].map({"plain": "other"}).fillna("usual")
    board = task_ranking(task, studies, View(model="words+embeddings")).set_index("corpus")
    assert not board.loc["plain", "ranked"] and "another model" in board.loc["plain", "note"]
    assert board.loc["subtle", "ranked"]


@pytest.mark.slow
@pytest.mark.parametrize(("language", "ranked"), [("German", True), ("English", False)])
def test_the_multilingual_model_ranks_a_corpus_of_another_language(whole, language, ranked):
    studies = whole.corpora().query("corpus != 'old'").assign(outdated="")
    studies["language"] = studies["corpus"].map({"plain": language}).fillna("English")
    words = whole.task().query("model == 'words'")
    embedding = words["corpus"].map({"plain": MULTILINGUAL_NAME}).fillna(DEFAULT_NAME)
    task = pd.concat([words, words.assign(model="words+embeddings", embedding=embedding)])
    board = task_ranking(task, studies, View(model="words+embeddings")).set_index("corpus")
    assert board.loc["subtle", "ranked"] and board.loc["plain", "ranked"] == ranked
    assert format_value("embedding", board.loc["plain", "embedding"]) == "multilingual"
    by_kind = embedding_gains_by_kind(embedding_gains(task, studies.assign(task_kind="topic")))
    assert list(by_kind["embedding"]) == [DEFAULT_NAME, MULTILINGUAL_NAME]


@pytest.mark.slow
def test_the_task_alone_gives_a_row_and_no_problems():
    score_frame(Registry(), "pilot", topic_frame(24, 4, signal=0.5), methods="task")
    results = Results(Registry())
    assert results.leaderboard()["f1_all"].notna().all()
    assert results.problems().empty


@pytest.mark.slow
def test_embedding_gains_are_the_differences_between_the_models(whole):
    (gain,) = whole.embedding_gains().to_dict("records")
    words, both = whole.task("subtle")["f1_100"]
    assert gain["gain_100"] == pytest.approx(both - words)
    assert gain["gain_100_low"] > 0
    by_kind = whole.embedding_gains_by_kind()
    assert by_kind[["task_kind", "gain_100"]].to_numpy().tolist() == [["intent", gain["gain_100"]]]


def test_relations_are_those_of_the_corpora_of_each_kind(results):
    relations = results.relations().query("x == 'I_pc'").set_index("tasks")
    pooled, within = results.correlation("I_pc", "F_pc")["pearson"][:2]
    assert relations.loc["all", ["pearson", "pearson_within"]].tolist() == [pooled, within]
    assert relations.loc["other languages", ["n", "holds"]].tolist() == [1, "not measured"]
    assert pd.isna(relations.loc["all", "carried_by"])


@pytest.mark.parametrize(
    ("published", "r", "carried_by", "verdict"),
    [
        (0.8, (0.7, 0.6, 0.8), None, "yes"),
        (0.8, (0.3, 0.2, 0.4), None, "partly"),
        (0.8, (0.1, -0.1, 0.3), None, "no"),
        (0.8, (0.3, -0.1, 0.7), None, "unclear"),
        (0.8, (0.7, 0.6, 0.8), "one", "unclear"),
        (0.8, (0.3, 0.2, 0.4), "one", "no"),
        (-0.6, (-0.2, -0.5, 0.1), None, "unclear"),
        (-0.6, (0.7, 0.6, 0.8), None, "no"),
    ],
)
def test_a_relation_is_denied_only_if_its_interval_rules_it_out(published, r, carried_by, verdict):
    assert judge_relation(published, Measurement(*r, carried_by=carried_by)) == verdict
