"""Intervals cover about 95% of the time, in seeded simulations with a known truth."""

import numpy as np
import pytest
from scipy import stats

from textgauge.bench.per_class.scores.complexity import complexity
from textgauge.bench.per_class.scores.shares import shares
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import difference, mean_interval, mean_of, ratio

STUDIES = 4000
STEPS = np.arange(1, 13)


def runs_of(length, count=STUDIES):
    return Groups(np.arange(count * length) // length)


def coverage(estimate, truth):
    return np.mean((estimate.low <= truth + 1e-9) & (truth - 1e-9 <= estimate.high))


def simulate(splits, slowness, noise, count=STUDIES):
    """Curves that near a ceiling of 0.9. A split's luck moves all its points, and its ceiling."""
    rng, rows = np.random.default_rng(0), count * splits
    luck = rng.normal(0, noise, rows)
    scatter = rng.normal(0, noise, (rows, len(STEPS))) * np.linspace(2, 0.5, len(STEPS))
    curves = 0.9 - 0.8 * np.exp(-STEPS / slowness) + luck[:, None] + scatter
    ceiling = 0.9 + luck + rng.normal(0, noise / 2, rows)
    sizes = np.tile(2.0**STEPS, (count, 1))
    return complexity(sizes, shares(runs_of(splits, count), curves, ceiling), 0.95)


@pytest.mark.parametrize("splits", [5, 10, 30])
@pytest.mark.parametrize("slowness", [1.5, 2.4, 3.2])
def test_each_measure_of_a_problem(splits, slowness):
    truth, found = simulate(1, slowness, 0, 1), simulate(splits, slowness, 0.03)
    needed, profile, size, combined = (coverage(found[k], truth[k].value) for k in range(4))
    assert 0.93 <= profile <= 0.97
    assert 0.93 <= needed <= 0.99
    assert min(size, combined) >= 0.94  # whole numbers, which cannot be covered more exactly


@pytest.mark.parametrize("problems", [1, 4, 20])
def test_the_mean_of_a_corpus(problems):
    truth, found = simulate(1, 2.4, 0, 1), simulate(10, 2.4, 0.03, 1000 * problems)
    corpora = runs_of(problems, 1000)
    needed = mean_of(corpora, found.needed.map(np.log2))
    assert coverage(needed, np.log2(truth.needed.value)) >= 0.93
    alone = np.log2(found.needed.high / found.needed.low).mean()
    assert np.mean(needed.high - needed.low) < 1.25 * alone / np.sqrt(problems)
    assert 0.92 <= coverage(mean_of(corpora, found.profile), truth.profile.value) <= 0.985


def test_a_mean_a_difference_and_a_ratio():
    rng = np.random.default_rng(1)
    a, b = (mean_interval(runs_of(10), rng.normal(m, 0.1, STUDIES * 10)) for m in (0.6, 0.4))
    assert 0.94 <= coverage(a, 0.6) <= 0.96
    assert 0.94 <= coverage(difference(a, b), 0.2) <= 0.98
    assert 0.94 <= coverage(ratio(a, b), 1.5) <= 0.98


def test_no_interval_under_five_splits():
    found = mean_interval(Groups(np.repeat([0, 1, 2], [1, 4, 5])), np.arange(10.0))
    assert list(found.value) == [0, 2.5, 7]
    assert list(np.isnan(found.low)) == [True, True, False]


def test_the_interval_of_a_mean_agrees_with_scipy():
    values = np.random.default_rng(2).random(7)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert np.ravel(mean_interval(runs_of(7, 1), values)[1:]) == pytest.approx(tuple(expected))
