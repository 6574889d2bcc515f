import re

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from tests.filled import AWKWARD_CORPUS, clone, copy_filled, score_frame
from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import MEASURES, Results


def row(results, corpus):
    return results.per_class().leaderboard().set_index("corpus").loc[corpus]


@pytest.mark.parametrize(("curve", "measure"), [("committee-active", "I"), ("committee-ig", "F")])
def test_a_problem_has_the_profile_of_its_stored_points(results, curve, measure):
    points = results.curves("hard", "class1").query("curve == @curve")
    mean = points.groupby("size")[["max_f1", "ceiling"]].mean()
    shares = (mean["max_f1"] / mean["ceiling"]).clip(upper=1)[np.log2(mean.index) % 1 == 0]
    problem = results.problems("hard").set_index("problem").loc["class1"]
    assert problem[f"{measure}_pc"] == pytest.approx(1 - shares.mean())
    assert 0.05 < problem[f"{measure}_pc"] < 0.5


def test_a_corpus_has_the_means_of_its_learnable_problems(filled):
    with filled.write() as db:
        db.execute("""UPDATE stored_runs SET ceiling = 0.7 WHERE method = 'svm-full'
            AND problem_id IN (SELECT id FROM problems WHERE name = 'class0')""")
    results = Results(filled)
    problems, corpus = results.problems("hard").query("learnable"), row(results, "hard")
    assert (corpus["learnable_problems"], corpus["scored_problems"]) == (3, 4)
    assert corpus["I_pc"] == pytest.approx(problems["I_pc"].mean())
    assert corpus["max_f1_all"] == pytest.approx((3 * corpus["max_f1"] + 0.7) / 4)
    assert corpus["n_f_sd"] == pytest.approx(problems["n_f"].std())
    assert corpus["labels_needed"] == pytest.approx(problems["labels_needed"].prod() ** (1 / 3))


@pytest.mark.parametrize("measure", MEASURES)
def test_ranks_follow_the_chosen_measure(results, measure):
    board = results.with_view(measure=measure).leaderboard().query("ranked").set_index("corpus")
    low, high = (board[f"{measure}_{end}"].fillna(board[measure]) for end in ("low", "high"))
    assert list(board["rank"]) == list(board[measure].round(9).rank(method="min"))
    assert list(board["rank_low"]) == [1 + (high < end - 1e-9).sum() for end in low]
    assert list(board["rank_high"]) == [(low <= end + 1e-9).sum() for end in high]
    assert board[measure].is_monotonic_increasing
    assert board.loc["easy", measure] < board.loc["hard", measure]


def test_a_corpus_of_one_problem_has_its_interval_and_no_deviation(results):
    corpus, problem = row(results, "binary"), results.problems("binary").iloc[0]
    for column in ("labels_needed", "labels_needed_low", "I_pc_high", "n_f_low"):
        assert corpus[column] == pytest.approx(problem[column])
    assert np.isnan(corpus["I_pc_sd"])


def test_a_count_whose_interval_starts_far_below_it_is_no_lower_bound(results):
    problems = results.problems("rising")
    [late] = problems.query("labels_needed == pool").to_dict("records")
    assert late["labels_needed_low"] < 10 and not late["labels_needed_at_least"]
    assert "uncertain" in late["note"]


def test_a_lower_bound_marks_every_mean_that_includes_it(results, monkeypatch):
    monkeypatch.setattr("textgauge.bench.per_class.scores.complexity.VAGUE_BEYOND", np.inf)
    results = Results(results.registry)
    rising = results.problems("rising").query("learnable and labels_needed_at_least")
    assert rising["note"].str.contains("Still rising").all()
    assert len(rising) > 0
    assert row(results, "rising")[["labels_needed_at_least", "C_i_at_least"]].all()
    assert not row(results, "easy")["labels_needed_at_least"]


def test_labels_without_signal_get_no_rank_and_do_not_look_easy(results):
    corpus = row(results, "shuffled")
    assert not corpus["ranked"]
    assert "too near chance" in corpus["note"]
    assert np.isnan(corpus["labels_needed"])
    assert corpus["max_f1_all"] > 0.6
    for curves in (results.mean_curves("shuffled"), results.corpus_curves("shuffled")):
        assert curves["max_f1"].notna().any() and not curves["goal_raised"].any()
        assert curves[["share", "target"]].isna().all(axis=None)
    assert results.problems("shuffled")[list(MEASURES)].isna().all(axis=None)


@pytest.mark.slow
def test_a_threshold_that_guessing_reaches_is_not_reached_by_guessing():
    score_frame(Registry(), "coin", topic_frame(500, 2, signal=0.1), methods="committee-active")
    threshold = 0.7
    low = Results(Registry()).with_view(threshold=threshold)
    problem = low.problems("coin").iloc[0]
    curve = low.mean_curves("coin").query("curve == 'committee-active'")
    assert curve["max_f1"].iloc[0] < problem["chance"] + 0.05
    assert problem["labels_needed"] > 8
    there = np.interp(np.log(problem["labels_needed"]), np.log(curve["size"]), curve["max_f1"])
    assert threshold * problem["ceiling"] < problem["chance"] + 0.02
    assert there >= curve["target"].iloc[0] - 1e-9
    assert curve["target"].iloc[0] == pytest.approx(problem["chance"] + 0.1)
    assert "Guessing" in problem["note"] and "Guessing" in row(low, "coin")["note"]


def test_a_small_class_is_listed_with_the_reason(results):
    rare = results.problems(AWKWARD_CORPUS).set_index("problem").loc["rare"]
    assert not rare["scored"]
    assert rare["note"].startswith("Not scored: ")
    corpus = row(results, AWKWARD_CORPUS)
    assert (corpus["scored_problems"], corpus["all_problems"], corpus["provisional"]) == (5, 6, 1)


def test_the_corrected_view_shows_the_corrected_columns(results):
    plain, corrected = row(results, "binary"), row(results.with_view(corrected=True), "binary")
    assert corrected["I_pc"] == plain["I_pc_corrected"] > 2 * plain["I_pc"]
    assert row(results.with_view(threshold=0.8), "hard")["n_i"] < row(results, "hard")["n_i"]


@pytest.mark.slow
def test_a_half_scored_corpus_is_never_ranked(filled):
    def interrupt(progress):
        if progress.stage == "classes" and progress.done > progress.total / 2:
            raise KeyboardInterrupt

    frame = topic_frame(240, 4, signal=0.4, seed=20)
    with pytest.raises(KeyboardInterrupt):
        score_frame(filled, "half", frame, on_progress=interrupt)
    results = Results(filled)
    corpus, problems = row(results, "half"), results.problems("half")
    assert (corpus["ranked"], corpus["note"].startswith("Only partly scored.")) == (False, True)
    assert problems["rank"].isna().all()
    assert "Not scored yet." in set(problems["note"])
    assert results.micro_macro("half").empty
    assert "partly" in results.feedback_by_corpus().set_index("corpus").loc["half", "note"]
    assert "half" not in set(results.similar("easy")["corpus"])
    score_frame(filled, "half", frame)
    assert row(Results(filled), "half")["ranked"]


def test_a_label_leak_is_listed_apart_with_its_scores(filled):
    with filled.write() as db:
        db.execute("UPDATE studies SET label_leak = true")
    corpus = row(Results(filled), "easy")
    assert (corpus["ranked"], corpus["note"]) == (False, "The text gives the label away.")
    assert corpus["labels_needed"] > 2


@pytest.mark.slow
def test_results_of_an_earlier_version_are_shown_and_say_so(filled):
    before = row(Results(filled), "easy")
    with filled.write() as db:
        for table in ("study_methods", "stored_runs", "stored_curves"):
            db.execute(f"UPDATE {table} SET version = 0 WHERE method = 'committee-active'")
    after = row(Results(filled), "easy")
    assert after["I_pc"] == before["I_pc"]
    assert "another version of committee-active" in after["note"]


def test_a_corpus_without_the_method_says_so_and_can_be_seen_with_its_own(filled):
    score_frame(filled, "svm", topic_frame(150, 3, signal=0.4, seed=21), methods="svm-active")
    results = Results(filled)
    assert "Not scored with committee-active." in row(results, "svm")["note"]
    board = results.for_corpus("svm").class_ranking()
    assert set(board.query("ranked")["corpus"]) == {"easy", "hard", "svm"}
    assert results.with_view(corpora=["svm"]).view.instance_method == "svm-active"


def test_a_method_that_was_asked_for_is_never_swapped_for_another(results):
    asked = results.with_view(instance_method="svm-active").for_corpus("binary")
    assert asked.view.instance_method == "svm-active"
    assert asked.problems("binary")["labels_needed"].isna().all()


def test_a_shipped_corpus_has_its_title_and_the_users_copy_its_name(filled):
    with filled.write() as db:
        db.execute("""UPDATE corpora SET details = '{"title": "The News"}'
            WHERE name IN ('easy', 'hard')""")
        db.execute("UPDATE corpora SET origin = 'reference' WHERE name = 'easy'")
    titles = Results(filled).titles()
    assert (titles["easy"], titles["hard"], titles["binary"]) == ("The News", "hard", "binary")


def test_the_columns_of_a_matrix_do_not_pass_for_words():
    frame = topic_frame(120, 2, signal=0.4)
    matrix = read_corpus((CountVectorizer().fit_transform(frame["text"]), frame["label"]))
    score_with(Registry(), matrix, name="matrix", splits=1, jobs=1, methods="feedback")
    results = Results(Registry())
    for words in (results.problems()["top_words"][0], results.feedback()["ask_about"][0]):
        assert re.fullmatch(r"(feature \d+,)+", ",".join(words) + ",")


@pytest.mark.slow
def test_dense_vectors_are_not_ranked_or_correlated_among_texts(filled):
    before = Results(filled).correlation("support_vectors", "I_pc")["n"][0]
    with filled.write() as db:
        db.execute(
            """UPDATE corpora SET reading = '{"holds_embeddings": true}' WHERE name = 'easy'"""
        )
    results = Results(filled)
    assert "dense vectors" in row(results, "easy")["note"] and not row(results, "easy")["ranked"]
    assert results.problems("easy")["rank"].isna().all()
    assert results.correlation("support_vectors", "I_pc")["n"][0] == before - 3


@pytest.mark.slow
def test_the_svm_alone_gives_best_f1_and_no_rank():
    score_frame(Registry(), "bare", topic_frame(150, 3, signal=0.4), methods="svm-full")
    corpus = row(Results(Registry()), "bare")
    assert (corpus["ranked"], corpus["max_f1"] > 0.9) == (False, True)
    assert "No instance curves" in corpus["note"]


def test_groups_break_a_corpus_down(results):
    groups = results.groups().set_index("group")
    assert list(groups.index) == ["north", "south"]
    assert groups["I_pc"].mean() == pytest.approx(row(results, "grouped")["I_pc"])
    assert groups.loc["north", "I_pc"] < groups.loc["south", "I_pc"]


def test_the_nearest_corpus_comes_first(results):
    nearest = list(results.similar("easy")["corpus"])
    assert "easy" not in nearest
    assert nearest.index("quick") < nearest.index("hard")


def test_clones_are_ranked_like_any_corpus(tmp_path):
    board = Results(clone(copy_filled(tmp_path), 12, problems=7)).leaderboard()
    copies = board[board["corpus"].str.startswith("copy")]
    assert set(zip(copies["scored_problems"], copies["splits"], strict=True)) == {(7, 10)}
