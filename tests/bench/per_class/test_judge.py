import numpy as np
import pytest

from tests.bench.per_class.trials import brute_max_f1, dataset_of, dense, positive_of, trial_of
from tests.synthetic import as_corpus, topic_corpus, topic_frame
from textgauge.bench.per_class.judge import Judge, Models, Scaling


@pytest.fixture(scope="module")
def dataset():
    return dataset_of(topic_corpus(3000))


@pytest.mark.parametrize("levels", [1, 2, 3, 10, 1000])
def test_max_f1_agrees_with_brute_force_when_scores_tie(dataset, levels):
    rng = np.random.default_rng(levels)
    for _ in range(40):
        size = int(rng.integers(2, 50))
        positive = rng.permutation(size) < rng.integers(1, size)
        scores = (rng.integers(0, levels, (size, 3)) - levels // 2).astype(np.float32)
        curve = Judge(dataset, np.arange(size), positive).curve(np.arange(3), scores)
        assert list(curve.max_f1) == [brute_max_f1(column, positive) for column in scores.T]
        assert list(curve.true_positives) == list((scores[positive] > 0).sum(axis=0))
        assert list(curve.false_positives) == list((scores[~positive] > 0).sum(axis=0))


@pytest.mark.parametrize(("documents", "models"), [(5, 3), (200, 16), (200, 37)])
def test_scores_are_those_of_the_weights(documents, models):
    trial, rng = trial_of(), np.random.default_rng(0)
    x, chosen = dense(trial), trial.order[:documents]
    coefficients = rng.normal(size=(documents, models)).astype(np.float32)
    scaling = Scaling(np.arange(50), rng.integers(0, models + 1, 50), 3.0)
    w = x[chosen].T @ coefficients
    w[:50] *= np.where(np.arange(models) >= scaling.first[:, None], 3.0, 1.0)
    expected = x[trial.judge.documents] @ w + 0.1 * coefficients.sum(axis=0)
    for _ in range(2):  # the second time shows that nothing was left behind
        found = trial.judge.scores(Models(chosen, coefficients, 0.1, scaling))
        assert found == pytest.approx(expected, abs=1e-4)


def test_chance_has_its_known_values(dataset):
    one_each = Judge(dataset, np.arange(2), np.array([True, False])).chance()
    assert one_each == pytest.approx((5 / 6, 1 / 6), abs=0.003)
    large = Judge(dataset, np.arange(3000), np.arange(3000) % 4 == 0).chance()
    assert large[0] == pytest.approx(2 * 0.25 / 1.25, abs=0.005)


def test_copies_of_a_text_raise_chance_because_they_score_alike():
    doubled = dataset_of(as_corpus(topic_frame(40).loc[np.repeat(range(40), 2)]))
    chance, _ = Judge(doubled, np.arange(4), np.array([True, True, False, False])).chance()
    assert chance == pytest.approx(5 / 6, abs=0.003)


def test_confusions_count_the_negatives_that_displace_positives():
    trial = trial_of()
    labels = np.array([trial.dataset.documents.labels[d][0] for d in trial.judge.documents])
    scores = positive_of(trial.dataset)[trial.judge.documents] + np.linspace(0, 0.1, len(labels))
    assert trial.judge.confusions(scores) == {}
    scores[np.flatnonzero(labels == "class2")[:3]] = 5
    assert trial.judge.confusions(scores) == {"class2": 3}
