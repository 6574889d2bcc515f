import numpy as np
import pytest

from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.influence import carrier, pearson_without_each


@pytest.mark.parametrize("seed", range(3))
def test_r_without_each_corpus_agrees_with_a_plain_loop(seed):
    rng = np.random.default_rng(seed)
    corpus = np.sort(rng.integers(0, 5, 60))
    x = 1000 * corpus + rng.normal(0, 500, 60)
    y = x / 1000 + rng.normal(size=60)
    expected = [np.corrcoef(x[corpus != k], y[corpus != k])[0, 1] for k in np.unique(corpus)]
    assert pearson_without_each(x, y, Groups(corpus)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("pooled", "without_each", "expected"),
    [
        (-0.24, [-0.3, 0.08, -0.2], 1),
        (0.8, [0.39, 0.7, 0.8], 0),
        (0.8, [0.41, 0.9, np.nan], None),
        (0.8, [0.1, 0.9], None),
    ],
)
def test_a_corpus_carries_a_figure_that_is_halved_without_it(pooled, without_each, expected):
    assert carrier(pooled, np.array(without_each)) == expected
