from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.bench.per_class.trials import dataset_of, information_gain, positive_of, study_numbers
from tests.synthetic import as_corpus, topic_corpus, topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS, choose_methods
from textgauge.bench.per_class import lars
from textgauge.bench.per_class.learners import full_svm, svm
from textgauge.bench.per_class.splits import make_split
from textgauge.bench.per_class.study import Study
from textgauge.bench.per_class.trial import batch_ends
from textgauge.bench.protocols import PROTOCOLS, STANDARD, Protocol, derive_protocol


def with_copies(frame):
    """Some texts twice, and some of those under another label."""
    return pd.concat([frame, frame[:20], frame[20:40].assign(label="class1")], ignore_index=True)


def test_results_are_the_same_for_any_jobs_and_any_row_order():
    frame = with_copies(topic_frame(150))
    first = Study(as_corpus(frame), STANDARD)
    second = Study(as_corpus(frame.sample(frac=1, random_state=1)), STANDARD)
    assert first.problems == second.problems
    assert study_numbers(first, METHODS, jobs=1) == study_numbers(second, METHODS, jobs=4)


def test_a_split_is_the_same_whatever_else_is_run_but_follows_the_seed():
    few = study_numbers(Study(topic_corpus(), STANDARD), ["svm-full", "committee-ig"], 1)
    many = study_numbers(Study(topic_corpus(), STANDARD), choose_methods(STANDARD), 18)
    assert few == {key: many[key] for key in few}
    reseeded = study_numbers(Study(topic_corpus(), derive_protocol(seed=1)), ["committee-ig"], 1)
    assert all(few[key] != reseeded[key] for key in reseeded)


@pytest.mark.parametrize("documents", [60, 400])
def test_splits_are_stratified_and_keep_copies_on_one_side(documents):
    dataset = dataset_of(as_corpus(with_copies(topic_frame(documents))))
    positive, parts = positive_of(dataset), set()
    for number in range(20):
        split = make_split(dataset, np.flatnonzero(positive), number)
        held_out = split.judge.documents
        assert sorted([*split.pool, *held_out]) == list(range(len(dataset)))
        assert not set(dataset.cluster[held_out]) & set(dataset.cluster[split.pool])
        assert set(positive[held_out]) == {True, False}
        assert list(split.y[split.pool] > 0) == list(positive[split.pool])
        assert len(set(dataset.cluster[held_out])) == pytest.approx(documents / 10, abs=1.5)
        parts.add(tuple(held_out))
    assert len(parts) == 20


def test_two_exclusive_classes_are_one_problem_with_the_rarer_positive():
    texts = list(topic_frame(60)["text"])
    for labels, name in [("a" * 25 + "b" * 35, "a"), ("a" * 30 + "b" * 30, "b")]:
        study = Study(Corpus([(label,) for label in labels], texts), STANDARD)
        assert [problem.name for problem in study.problems] == [name]
    overlapping = [("a",)] * 20 + [("b",)] * 20 + [("a", "b")] * 20
    assert len(Study(Corpus(overlapping, texts), STANDARD).problems) == 2


def test_small_classes_are_listed_with_the_reason_and_copies_do_not_count():
    frame = topic_frame(200)
    frame.loc[:2, "label"] = "rare"
    study = Study(as_corpus(pd.concat([frame, *[frame[:3]] * 5])), STANDARD)
    problems = {problem.name: problem for problem in study.problems}
    assert problems["rare"].skip_reason == "3 distinct positive documents; needs 10"
    assert not problems["class0"].provisional and len(problems["class0"].top_words) == 20
    assert {key.problem for key in study.plan(["svm-full"], 1)} == {"class0", "class1", "class2"}
    assert all(problem.provisional for problem in Study(topic_corpus(90), STANDARD).problems)


def test_a_group_is_scored_as_if_it_stood_alone():
    one, other = topic_frame(90, seed=1), topic_frame(120, seed=2)
    both = as_corpus(pd.concat([one, other]), groups=["x"] * 90 + ["y"] * 120)
    together = study_numbers(Study(both, STANDARD), ["committee-active"])
    for key, alone in study_numbers(
        Study(as_corpus(other), STANDARD), ["committee-active"]
    ).items():
        assert together[key._replace(problem=f"y / {key.problem}")] == alone


def test_bednars_protocol_uses_the_corpus_split_and_his_batches():
    parts = ["train"] * 230 + ["dev"] * 20 + ["test"] * 50
    study = Study(as_corpus(topic_frame(), parts=parts), PROTOCOLS["bednar"])
    runs = [run for batch in study.run(study.plan(["svm-active"], 2)) for run in batch]
    assert {(r.key.split, r.key.start, r.pool, r.held_out) for r in runs} == {
        (0, 0, 230, 50),
        (0, 1, 230, 50),
    }
    assert list(runs[0].outcome.curves["svm-active"].sizes[-5:]) == [170, 180, 190, 200, 230]
    assert list(batch_ends(1500)[-5:]) == [950, 1000, 1200, 1400, 1500]


@pytest.mark.parametrize("protocol", [STANDARD, replace(STANDARD, exact_up_to=1)])
def test_every_method_survives_the_barest_corpus(protocol):
    texts = [f"{'ab'[k % 2]} once{k}" if k < 8 else f"once{k}" for k in range(20)]
    corpus = Corpus([("yes",), ("no",)] * 11, [*texts, "", "😀"])
    for _, _, outcome in study_numbers(Study(corpus, protocol), METHODS, 3).values():
        assert all(0 < value <= 1 for curve in outcome["curves"].values() for value in curve[1])


@pytest.mark.parametrize(
    ("corpus", "protocol", "cause"),
    [
        (topic_corpus(50, 1), "standard", "only one class, 'class0'"),
        (topic_corpus(12), "standard", "4 distinct positive documents"),
        (topic_corpus(), "bednar", "own training and test parts"),
        (Corpus([("a",), ("b",)] * 20, list(map(str, range(40)))), "standard", "fewer than two"),
        (Corpus([("a",), ("b",)] * 20, [""] * 40), "standard", "1 distinct positive"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_the_cause(corpus, protocol, cause):
    with pytest.raises(TextgaugeError, match=cause):
        Study(corpus, PROTOCOLS[protocol])


def test_options_derive_a_protocol_with_its_own_name_and_key():
    derived = derive_protocol(ngrams=2, stop_words=["b", "A"], clean=False, seed=3)
    assert derived.name.startswith("standard+ngrams-2+stop-") and derived.key != STANDARD.key
    assert Protocol.from_settings(derived.settings) == derived
    assert derive_protocol("madani", stem="English", ngrams=1) == PROTOCOLS["madani"]
    with pytest.raises(TextgaugeError, match="no stemmer for 'klingon'"):
        derive_protocol(stem="klingon")


@pytest.mark.parametrize(
    ("method", "module", "limit", "solver"),
    [
        ("svm-full", full_svm, "MAX_ROUNDS", "the SVM"),
        ("svm-random", svm, "MAX_PASSES", "the SVM"),
        ("feedback", svm, "MAX_UPDATES", "the SVM"),
        ("svm-lars", lars, "MAX_ROUNDS", "the L1 path"),
    ],
)
def test_a_solver_that_reaches_its_limit_says_so(
    method, module, limit, solver, monkeypatch, caplog
):
    study = Study(topic_corpus(90), STANDARD)
    study_numbers(study, [method])
    assert study.findings() == caplog.messages == []
    monkeypatch.setattr(module, limit, 1)
    study_numbers(study, [method])
    [finding], [warning] = study.findings(), caplog.messages
    assert warning.startswith(f"The solver of {solver} reached its limit")
    assert "for 'class0', 'class1', 'class2'." in finding.message


def test_top_words_have_most_gain_among_those_that_favour_the_class():
    dataset = dataset_of(topic_corpus(150))
    positive, present = positive_of(dataset), dataset.x.to_scipy().toarray().T > 0
    merits = sorted(
        (-round(information_gain(column, positive), 7), word)
        for word, column in zip(dataset.vocabulary, present, strict=True)
        if column[positive].mean() > column.mean()
    )
    problem = Study(topic_corpus(150), STANDARD).problems[0]
    assert problem.top_words == tuple(word for _, word in merits[:20])


def retweeted(frame):
    return pd.concat([frame, frame.assign(text="RT @someone " + frame["text"])], ignore_index=True)


def test_near_copies_do_not_make_shuffled_labels_learnable():
    frame = topic_frame(400, 2)
    frame["label"] = np.random.default_rng(0).permutation(frame["label"])
    runs = study_numbers(Study(as_corpus(retweeted(frame)), STANDARD), ["svm-full"], 10).values()
    assert np.mean([found["ceiling"] - chance for _, chance, found in runs]) < 0.03


def test_near_copies_count_as_one_document_of_a_class():
    frame = topic_frame(200, 2)
    frame.loc[:5, "label"] = "rare"
    problem = Study(as_corpus(retweeted(frame)), STANDARD).problems[-1]
    assert (problem.positives, problem.skip_reason) == (
        12,
        "6 distinct positive documents; needs 10",
    )
