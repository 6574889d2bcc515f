from dataclasses import replace

import numpy as np
import pytest

from tests.bench.per_class.trials import (
    SlowCommittee,
    dense,
    held_out_max_f1,
    numbers,
    run,
    trial_of,
)
from textgauge.bench.per_class import dataset as dataset_module
from textgauge.bench.per_class.learners import svm
from textgauge.bench.per_class.learners.committee import affordable_updates, draw_repeats, select
from textgauge.bench.per_class.splits import training_gains
from textgauge.bench.protocols import STANDARD


@pytest.mark.parametrize("seed", range(3))
def test_active_asks_what_a_slow_committee_would(seed):
    trial = trial_of(documents=330, signal=0.12, seed=seed)
    x, repeats = dense(trial), draw_repeats(trial)
    slow, pool, curve = SlowCommittee(x.shape[1]), set(trial.split.pool), []
    asked = select(trial).documents
    assert list(asked[:2]) == list(trial.pair)
    for step, document in enumerate(asked):
        w, bias = slow.mean
        if step >= 2:
            nearest = np.abs(x[list(pool)] @ w + bias).min()
            assert abs(x[document] @ w + bias) == pytest.approx(nearest, abs=1e-4)  # compact rows
        pool.remove(document)
        slow.show(x[document], trial.y[document], repeats[document])
        if step + 1 in trial.label_counts():
            curve.append(held_out_max_f1(trial, *slow.mean))
    assert not pool
    assert run("committee-active", trial).curves["committee-active"].max_f1 == pytest.approx(curve)
    assert curve[-1] > curve[0]


@pytest.mark.parametrize("seed", range(2))
def test_feature_curve_matches_a_slow_committee_on_the_top_columns(seed):
    trial = trial_of(documents=200, signal=0.12, seed=seed)
    x, repeats, order = dense(trial), draw_repeats(trial), training_gains(trial.split).order
    outcome = run("committee-ig", trial)
    curve = outcome.curves["committee-ig"]
    for size, max_f1 in zip(curve.sizes, curve.max_f1, strict=True):
        kept, slow = np.isin(np.arange(x.shape[1]), order[:size]), SlowCommittee(x.shape[1])
        for document in trial.order:
            slow.show(x[document] * kept, trial.y[document], repeats[document])
        assert max_f1 == pytest.approx(held_out_max_f1(trial, *slow.mean))
    assert curve.sizes[-1] == x.shape[1]
    random = run("committee-random", trial)
    assert outcome.ceiling == curve.max_f1[-1] == random.curves["committee-random"].max_f1[-1]


def test_members_see_documents_poisson_times_and_the_pair_once():
    trial = trial_of(documents=2000)
    repeats = draw_repeats(trial)
    assert np.all(repeats[trial.pair] == 1)
    shares = np.bincount(repeats.ravel())[:4] / repeats.size
    assert shares == pytest.approx(np.exp(-1) / np.array([1, 1, 2, 6]), abs=0.01)


@pytest.mark.parametrize("method", ["committee-active", "svm-active", "feedback"])
def test_the_memory_budget_changes_no_result(method, monkeypatch):
    roomy = numbers(run(method, trial_of()))
    for budget, spare in [(0, 10**9), (100_000, 20_000), (0, 0)]:
        monkeypatch.setattr(dataset_module, "GRAM_BUDGET_BYTES", budget)
        monkeypatch.setattr(svm, "SPARE_BYTES", spare)
        trial = trial_of()
        assert numbers(run(method, trial)) == roomy
        assert trial.dataset.gram(compact=method != "svm-active").kept.nbytes <= budget


def test_a_large_corpus_is_asked_exactly_while_that_is_affordable_and_then_in_batches():
    trial = trial_of(protocol=replace(STANDARD, exact_up_to=800), documents=2000)
    committee, exact = select(trial), select(trial_of(documents=2000))
    assert sorted(committee.documents) == list(trial.split.pool)
    one_by_one = np.flatnonzero(committee.coefficients)[affordable_updates(trial.dataset) - 1] + 1
    assert list(committee.documents[:one_by_one]) == list(exact.documents[:one_by_one])
    assert list(committee.documents) != list(exact.documents)
    # Uncertain documents still come first: the last half of the pool teaches it next to nothing.
    early, late = np.array_split(committee.coefficients != 0, 2)
    assert late.sum() < early.sum() / 10


@pytest.mark.parametrize("method", ["svm-active", "feedback"])
def test_the_svm_asks_exactly_at_any_size(method):
    large = trial_of(protocol=replace(STANDARD, exact_up_to=50))
    assert numbers(run(method, large)) == numbers(run(method, trial_of()))
