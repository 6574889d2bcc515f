import pandas as pd
import pytest

from tests.filled import AWKWARD_CORPUS, copy_filled
from textgauge.registry.queries import Results, View
from textgauge.reports.across_corpora.difficulties import describe_agreement
from textgauge.reports.per_class.sentences import describe_classes, roughly


@pytest.mark.parametrize(
    ("value", "at_least", "words"),
    [
        (2.0, False, "about 2"),
        (99.7, False, "about 100"),
        (406, False, "about 410"),
        (12_790, False, "about 13,000"),
        (12_790, True, "at least 12,000"),
    ],
)
def test_counts_are_rounded_and_a_lower_bound_never_upwards(value, at_least, words):
    assert roughly({"labels": value, "labels_at_least": at_least}, "labels") == words


def test_a_corpus_is_described_by_the_leaderboards_own_numbers(scored):
    results = Results(scored)
    board = results.class_ranking().query("ranked")
    first, last = board.iloc[0], board.iloc[-1]
    text = " ".join(describe_classes(results, last["corpus"]))
    assert f"needs {roughly(last, 'labels_needed')} well-chosen labels" in text
    assert f"per class it ranks {len(board)} of {len(board)} corpora" in text
    assert "ranks 1 of" in " ".join(describe_classes(results, first["corpus"]))


def test_a_mean_over_some_classes_says_how_many_and_gives_that_of_all(home):
    filled = copy_filled(home)
    with filled.write() as db:
        db.execute("""UPDATE stored_runs SET ceiling = 0.6 WHERE method = 'svm-full'
            AND problem_id IN (SELECT id FROM problems WHERE name <> 'class0')""")
    results = Results(filled)
    needs, best, *_ = describe_classes(results, "hard")
    assert needs.startswith("Only 1 of its 4 classes can be learnt well. That one needs")
    assert f"{results.problems('hard')['max_f1'].mean():.2f}, as a mean over all 4" in best


def test_a_missing_method_is_named_and_no_other_takes_its_place(scored):
    text = " ".join(describe_classes(Results(scored, View(instance_method="svm-active")), "binary"))
    assert "Not scored with svm-active" in text and "well-chosen" not in text


def test_a_corpus_is_told_what_feedback_does_and_what_was_not_scored(scored):
    results = Results(scored)
    helps = (results.feedback("hard").query("learnable")["verdict"] == "helps").sum()
    assert f"helps on {helps or 'none'} of 4 learnable" in " ".join(
        describe_classes(results, "hard")
    )
    assert "Asking" not in " ".join(describe_classes(results, "quick"))  # too few splits
    assert "(1 is too small to score)" in " ".join(describe_classes(results, AWKWARD_CORPUS))


def test_an_unranked_corpus_gets_the_reason_and_no_place(scored):
    text = " ".join(describe_classes(Results(scored), "shuffled"))
    assert "No problem is learnable" in text
    assert "it ranks" not in text and "resembles" not in text


def test_the_words_follow_the_view(scored):
    view = View(instance_method="committee-random", threshold=0.8, language="German")
    assert "random labels to reach 80%" in describe_classes(Results(scored, view), "easy")[0]


@pytest.mark.parametrize(
    ("rho", "low", "answer"),
    [(0.9, 0.7, "Mostly"), (0.3, 0.1, "Only loosely"), (0.9, -0.1, "These corpora do not show it")],
)
def test_the_two_difficulties_agree_only_as_far_as_the_interval_allows(rho, low, answer):
    figures = {"spearman": rho, "spearman_low": low, "spearman_high": 0.95}
    agreement = pd.DataFrame([{"y": "labels_needed", "n": 2, **figures}])
    both = pd.DataFrame({"class_rank": [1, 2, None], "difficulty": [0.1, 0.3, 0.9]})
    first, left_out = describe_agreement(agreement, both)
    assert first.startswith(f"{answer}. ")
    assert (
        "1 corpus with no rank per class, whose mean difficulty is 0.90, against 0.20" in left_out
    )
