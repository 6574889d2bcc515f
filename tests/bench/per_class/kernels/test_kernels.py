import numpy as np
import pytest
from scipy import sparse

from textgauge.bench.kernels.lanes import LANES, aligned_zeros
from textgauge.bench.kernels.rows import Rows, add_rows
from textgauge.bench.per_class.kernels.judging import add_models
from textgauge.bench.per_class.kernels.narrowing import narrow, ranked_copy, ranks_of


def ragged(rng, width=40):
    """Rows of every length from empty to full, so that each ends anywhere in a vector."""
    shape = rng.integers(1, 30), width
    values = rng.random(shape, np.float32) * (rng.random(shape) < rng.random((shape[0], 1)) ** 2)
    return values, Rows.of(sparse.csr_array(values))


@pytest.mark.parametrize("seed", range(30))
def test_a_ranked_copy_narrows_to_the_columns_of_highest_rank(seed):
    rng = np.random.default_rng(seed)
    values, x = ragged(rng)
    rows, order = rng.permutation(len(values)), rng.permutation(x.width)
    copy = ranked_copy(x, rows, ranks_of(order))
    for width in (40, int(rng.integers(33, 40)), 32, 9, 8, 1, 0):
        copy = narrow(copy, width)
        assert copy.to_scipy().toarray().tolist() == values[rows][:, order[:width]].tolist()


@pytest.mark.parametrize("seed", range(10))
def test_rows_are_added_as_a_matrix_product_would(seed):
    rng = np.random.default_rng(seed)
    values, x = ragged(rng)
    rows, factors = rng.permutation(len(values)), rng.random((len(values), LANES), np.float32)
    lanes, single = aligned_zeros(x.width), np.zeros(x.width, np.float32)
    add_models(x, rows, factors, lanes)
    add_rows(x, rows, factors[:, 0].copy(), single)
    assert lanes == pytest.approx(values[rows].T @ factors, rel=1e-5)
    assert single.tolist() == lanes[:, 0].tolist()
