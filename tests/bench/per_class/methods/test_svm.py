from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import LinearSVC

from tests.bench.per_class.trials import (
    dataset_of,
    dense,
    held_out_max_f1,
    information_gain,
    numbers,
    positive_of,
    run,
    trial_of,
)
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.kernels.rows import Rows
from textgauge.bench.per_class.kernels.oracle import Oracle
from textgauge.bench.per_class.kernels.svm_lanes import Svms, fit_svms
from textgauge.bench.per_class.kernels.svm_sampling import Limits, sample_with_svm
from textgauge.bench.per_class.learners import full_svm, svm
from textgauge.bench.per_class.methods import feedback
from textgauge.bench.per_class.splits import make_split, training_gains
from textgauge.bench.protocols import STANDARD


def tight_svm(x, y, c=1.0):
    model = LinearSVC(C=c, loss="hinge", tol=1e-7, max_iter=10**6, random_state=0).fit(x, y)
    return model.coef_[0], model.intercept_[0]


def objective(x, y, w, bias, c):
    return (w @ w + bias**2) / 2 + c * np.maximum(0, 1 - y * (x @ w + bias)).sum()


def check_against_scikit_learn(split, within):
    x, y = split.dataset.x.to_scipy()[split.pool].astype(np.float64), split.y[split.pool]
    c, tolerance = split.dataset.protocol.svm_c, svm.tolerance_for(len(y))
    alone = svm.Svm(split, split.dataset.x, split.y)
    alone.learn(split.pool)
    signs, tolerances = np.repeat(split.y[:, None], 16, 1), np.full(16, tolerance, np.float32)
    lanes = Svms.untrained(signs, x.shape[1], tolerances, c)
    assert not fit_svms(split.dataset.x, lanes, 100, 1000).any()
    w, bias = tight_svm(x, y, c)
    [alone_bias] = alone.score_all(Rows.blank(1, 0, x.shape[1]))
    solutions = (alone.alpha, alone_bias), (lanes.alpha[split.pool, 15], lanes.weights[-1, 15])
    for alpha, own_bias in solutions:
        assert own_bias == pytest.approx(alpha @ y, abs=tolerance / 2 + 1e-4)
        found = objective(x, y, x.T @ (alpha * y), own_bias, c)
        assert found == pytest.approx(objective(x, y, w, bias, c), rel=within)
    on_or_inside_margin = np.sum(y * (x @ w + bias) < 1 + 1e-5)
    fit = full_svm.fit_full(split)
    assert fit.support_vectors == pytest.approx(on_or_inside_margin, rel=0.05)
    held_out = split.dataset.x.to_scipy()[split.judge.documents]
    assert fit.scores == pytest.approx(held_out @ w + bias, abs=tolerance)
    assert on_or_inside_margin < len(y)


@pytest.mark.parametrize(("documents", "within"), [(60, 0.002), (600, 0.005), (6000, 0.02)])
def test_objective_and_support_vectors_agree_with_scikit_learn(documents, within):
    check_against_scikit_learn(trial_of(documents=documents, signal=0.15).split, within)


def test_they_agree_under_another_c():
    split = trial_of(protocol=replace(STANDARD, svm_c=10.0), documents=200, signal=0.1).split
    check_against_scikit_learn(split, 0.03)


def test_an_svm_is_the_same_whichever_others_share_its_passes():
    dataset = trial_of(documents=400, signal=0.1).dataset
    classes = [np.flatnonzero(positive_of(dataset, f"class{k % 3}")) for k in range(16)]
    labels = [make_split(dataset, positives, k).y for k, positives in enumerate(classes)]
    for signs, together in zip(labels, full_svm.solve_together(dataset, labels), strict=True):
        [alone] = full_svm.solve_together(dataset, [signs])
        assert list(alone.scores) == list(together.scores)
        assert alone.support_vectors == together.support_vectors


def test_they_agree_on_real_text(shared):
    dataset = dataset_of(read_corpus(shared / "corpora" / "ag_news_test.parquet").corpus)
    split = make_split(dataset, np.flatnonzero(positive_of(dataset, "Business")), 0)
    check_against_scikit_learn(split, 0.02)


@pytest.mark.parametrize(
    ("compact", "c"), [(False, 1.0), pytest.param(True, 1.0, marks=pytest.mark.slow), (True, 10.0)]
)
@pytest.mark.parametrize("questions", [0, 10])
def test_each_query_and_question_is_what_a_slow_loop_would_ask(questions, compact, c):
    trial = trial_of(protocol=replace(STANDARD, svm_c=c), start=1)
    x, y = dense(trial), trial.y
    relevant = np.isin(np.arange(x.shape[1]), training_gains(trial.split).order[:32])
    sizes = np.array([2, 4, 12, 20])
    sampled = svm.sample_one_by_one(trial, sizes, relevant, questions, compact=compact)
    scale, asked, accepted, curve = np.ones(x.shape[1]), set(), [], []
    for count in range(2, 21):
        labelled = sampled.documents[:count]
        rows, positive = x[labelled], y[labelled] > 0
        merits = sorted(
            (-round(information_gain(rows[:, f] > 0, positive), 7), -rows[positive, f].sum(), f)
            for f in set(np.flatnonzero(rows.any(axis=0))) - asked
        )
        for _, _, feature in merits[: questions if count > 2 else 0]:
            asked.add(feature)
            if relevant[feature]:
                scale[feature] = 10
                accepted.append(feature)
        w, bias = tight_svm(rows * scale, y[labelled], c)
        if count in sizes:
            curve.append(held_out_max_f1(trial, w * scale, bias))
        if count < 20:
            distance = np.abs(x * scale @ w + bias)
            pool = np.setdiff1d(trial.split.pool, labelled)
            assert sampled.documents[count] in pool
            assert distance[sampled.documents[count]] <= distance[pool].min() + 0.004
    assert list(sampled.accepted) == accepted
    assert bool(accepted) == bool(questions)
    assert svm.judge_sampled(trial, [sampled])[0].max_f1 == pytest.approx(curve, abs=0.03)


def test_every_model_along_a_long_run_is_within_liblinears_tolerance():
    trial = trial_of(documents=1300, signal=0.12)
    x, sizes = dense(trial), np.array([2, 65, 300, 777, 1024, 1100])
    documents, coefficients, *_ = sample_with_svm(
        trial.dataset.x,
        trial.dataset.gram(compact=False),
        trial.y,
        trial.pair,
        sizes,
        Limits(np.float32(1), np.full(1101, svm.LOOSE), svm.MAX_UPDATES, 0),
        Oracle.of(np.zeros(0, np.bool_), 0),
    )
    assert len(set(documents)) == 1100
    for size, signed in zip(sizes, coefficients.T, strict=True):
        rows, y, signed = x[documents[:size]], trial.y[documents[:size]], signed[:size]
        gradient, alpha = y * (rows @ (rows.T @ signed) + signed.sum()) - 1, signed * y
        assert alpha.min() >= 0 and alpha.max() <= 1
        assert gradient[alpha > 0].max() - gradient[alpha < 1].min(initial=0) <= 0.1001


def test_random_sampling_matches_scikit_learn_on_the_same_documents():
    trial = trial_of(signal=0.12)
    curve = run("svm-random", trial).curves["svm-random"]
    heads = [trial.order[:size] for size in curve.sizes]
    models = [tight_svm(dense(trial)[head], trial.y[head]) for head in heads]
    assert curve.max_f1 == pytest.approx([held_out_max_f1(trial, *m) for m in models], abs=0.03)


def test_an_oracle_that_accepts_nothing_gains_exactly_nothing(monkeypatch):
    helped = numbers(run("feedback", trial_of()))
    assert helped["curves"]["feedback-on"] != helped["curves"]["feedback-off"]
    monkeypatch.setattr(feedback, "RELEVANT", 0)
    refused = numbers(run("feedback", trial_of()))
    assert refused["curves"]["feedback-on"] == refused["curves"]["feedback-off"]
    assert refused["curves"]["feedback-off"] == helped["curves"]["feedback-off"]
    assert refused["accepted_words"] == ()


def test_cheap_proxies_follow_their_formulas():
    trial = trial_of()
    x, positive = dense(trial)[trial.split.pool], trial.y[trial.split.pool] > 0
    gains = np.array([information_gain(column > 0, positive) for column in x.T])
    assert training_gains(trial.split).gains == pytest.approx(gains, abs=1e-7)
    spread = x[positive].var(axis=0) + x[~positive].var(axis=0)
    gap = x[positive].mean(axis=0) - x[~positive].mean(axis=0)
    outcome = run("svm-full", trial)
    assert outcome.fisher_ratio == pytest.approx(np.max(gap[spread > 0] ** 2 / spread[spread > 0]))
    assert outcome.outlier_count == np.sum(gains > gains.mean() + 3 * gains.std()) > 0
