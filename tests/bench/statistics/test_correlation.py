import numpy as np
import pytest
from scipy import stats

from textgauge.bench.statistics.correlation import correlate
from textgauge.bench.statistics.groups import Groups


def pooled(x, y):
    everything = Groups(np.zeros(len(x)))
    return correlate(np.array(x, float), np.array(y, float), everything, everything)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_scipy_when_values_tie(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 6, 30)
    y = x + rng.integers(0, 9, 30)
    found, pearson, spearman = pooled(x, y), stats.pearsonr(x, y), stats.spearmanr(x, y)
    assert np.ravel(found.pearson) == pytest.approx([pearson[0], *pearson.confidence_interval()])
    assert found.pearson_p[0] == pytest.approx(pearson.pvalue)
    assert (found.spearman.value[0], found.spearman_p[0]) == pytest.approx(tuple(spearman))
    assert (found.slope[0], found.intercept[0]) == pytest.approx(np.polyfit(x, y, 1))


def test_a_gap_between_corpora_does_not_count_within_them():
    x, y = np.array([1.0, 2, 3, 11, 12, 13]), np.array([3.0, 2, 1, 13, 12, 11])
    assert pooled(x, y).pearson.value[0] > 0.9
    within = correlate(x, y, Groups(np.zeros(6)), Groups(x > 10))
    assert (within.pearson.value[0], within.spearman.value[0]) == pytest.approx((-1, -1))
    assert within.freedom[0] == 3


@pytest.mark.parametrize(
    ("x", "y"),
    [([1], [2]), ([1, 2], [2, 5]), ([0.1] * 7, range(7)), ([1, 2, 3], [0.3, 0.1 + 0.2, 0.3])],
)
def test_too_few_points_or_a_constant_is_not_defined(x, y):
    found = pooled(x, y)
    assert np.isnan([*found.pearson, *found.spearman, found.pearson_p, found.slope]).all()


@pytest.mark.parametrize("per_corpus", [4, 24])
def test_the_intervals_cover(per_corpus):
    rng, rows = np.random.default_rng(0), np.arange(24 * 3000)
    x, y = rng.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], len(rows)).T
    found = correlate(x, y, Groups(rows // 24), Groups(rows // per_corpus))
    for estimate, truth in ((found.pearson, 0.6), (found.spearman, found.spearman.value.mean())):
        assert 0.93 <= np.mean((estimate.low <= truth) & (truth <= estimate.high)) <= 0.975
