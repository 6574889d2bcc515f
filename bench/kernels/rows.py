"""A sparse matrix as bare arrays, and loops over its rows."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.lanes import LANES, load, prefetch, spread, store

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Indices = NDArray[np.int64]
Signs = NDArray[np.int8]
Index = int | np.integer[Any]
Number = float | np.float32
ONE, TWO, THREE, FOUR = (np.uint64(k) for k in range(1, 5))  # a plain 1 would make an index signed


class Rows(NamedTuple):
    """Compressed rows. Indices are unsigned, which spares numba a test for negative ones."""

    starts: NDArray[np.uint64]
    columns: NDArray[np.uint32]
    values: Floats
    width: int

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Rows":
        columns = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
        values = matrix.data.astype(np.float32, copy=False)
        return cls(matrix.indptr.astype(np.uint64), columns, values, int(matrix.shape[1]))

    @classmethod
    def blank(cls, rows: int, entries: int, width: int) -> "Rows":
        """Room for a kernel to fill, with some to spare for writes that it then takes back."""
        room = entries + LANES
        columns, values = np.empty(room, np.uint32), np.empty(room, np.float32)
        return cls(np.zeros(rows + 1, np.uint64), columns, values, width)

    def to_scipy(self) -> sparse.csr_array:
        end = int(self.starts[-1])
        parts = self.values[:end], self.columns[:end].view(np.int32), self.starts.astype(np.int32)
        return sparse.csr_array(parts, shape=(len(self.starts) - 1, self.width))


@inlined
def fetch_row(x: Rows, row: Index) -> None:
    """Start to load a row that is about to be visited out of order."""
    start = np.int64(x.starts[row])
    for k in range(start, min(np.int64(x.starts[row + 1]), start + 16 * LANES), LANES):
        prefetch(x.columns, k)
        prefetch(x.values, k)


@inlined
def fetch_ahead(x: Rows, rows: Indices, i: int) -> None:
    """Start to load the row after next, unless it comes in order: the processor sees to those."""
    if i + 2 < len(rows) and rows[i + 2] != rows[i + 1] + 1:
        fetch_row(x, rows[i + 2])


@inlined
def dot(x: Rows, row: Index, w: Floats) -> np.float32:
    """x[row] . w, in four sums so that the additions overlap."""
    k, end = x.starts[row], x.starts[row + 1]
    a = b = c = d = np.float32(0)
    while k + THREE < end:
        a += x.values[k] * w[x.columns[k]]
        b += x.values[k + ONE] * w[x.columns[k + ONE]]
        c += x.values[k + TWO] * w[x.columns[k + TWO]]
        d += x.values[k + THREE] * w[x.columns[k + THREE]]
        k += FOUR
    while k < end:
        a += x.values[k] * w[x.columns[k]]
        k += ONE
    return (a + b) + (c + d)


@inlined
def four_columns(x: Rows, k: np.uint64) -> tuple[Any, Any, Any, Any]:
    """Loops that write to a row's columns read these first.

    Many virtual machines let no read pass a write to an address that is not yet known, and then
    one entry at a time takes twice as long.
    """
    return x.columns[k], x.columns[k + ONE], x.columns[k + TWO], x.columns[k + THREE]


@inlined
def add(x: Rows, row: Index, factor: Number, w: Floats) -> None:
    """w += factor * x[row]"""
    k, end, scale = x.starts[row], x.starts[row + 1], np.float32(factor)
    while k + THREE < end:
        a, b, c, d = four_columns(x, k)
        w[a] += scale * x.values[k]
        w[b] += scale * x.values[k + ONE]
        w[c] += scale * x.values[k + TWO]
        w[d] += scale * x.values[k + THREE]
        k += FOUR
    for rest in range(k, end):
        w[x.columns[rest]] += scale * x.values[rest]


@inlined
def squared_norm(x: Rows, row: Index) -> np.float32:
    k, end = x.starts[row], x.starts[row + 1]
    a = b = np.float32(0)
    while k + ONE < end:
        a += x.values[k] * x.values[k]
        b += x.values[k + ONE] * x.values[k + ONE]
        k += TWO
    return a + b + x.values[k] * x.values[k] if k < end else a + b


@inlined
def dot_lanes(x: Rows, row: Index, weights: Floats) -> Any:
    """x[row] @ weights, for weights of shape (width, LANES)."""
    k, end = x.starts[row], x.starts[row + 1]
    a = b = spread(0)
    while k + ONE < end:
        a = a + spread(x.values[k]) * load(weights, x.columns[k] * LANES)
        b = b + spread(x.values[k + ONE]) * load(weights, x.columns[k + ONE] * LANES)
        k += TWO
    if k < end:
        a = a + spread(x.values[k]) * load(weights, x.columns[k] * LANES)
    return a + b


@inlined
def add_lanes(x: Rows, row: Index, factors: Any, weights: Floats) -> None:
    """weights += outer(x[row], factors)"""
    k, end = x.starts[row], x.starts[row + 1]
    while k + THREE < end:
        a, b, c, d = four_columns(x, k)
        _add_to_lanes(weights, a, spread(x.values[k]) * factors)
        _add_to_lanes(weights, b, spread(x.values[k + ONE]) * factors)
        _add_to_lanes(weights, c, spread(x.values[k + TWO]) * factors)
        _add_to_lanes(weights, d, spread(x.values[k + THREE]) * factors)
        k += FOUR
    for rest in range(k, end):
        _add_to_lanes(weights, x.columns[rest], spread(x.values[rest]) * factors)


@inlined
def _add_to_lanes(weights: Floats, row: Index, lanes: Any) -> None:
    store(weights, row * LANES, load(weights, row * LANES) + lanes)


@kernel
def dot_rows(x: Rows, rows: Indices, w: Floats) -> Floats:
    """x[rows] @ w"""
    out = np.empty(len(rows), np.float32)
    for i, row in enumerate(rows):
        fetch_ahead(x, rows, i)
        out[i] = dot(x, row, w)
    return out


@kernel
def add_rows(x: Rows, rows: Indices, factors: Floats, w: Floats) -> None:
    """w += factors @ x[rows]"""
    for i, row in enumerate(rows):
        if factors[i] != 0:
            add(x, row, factors[i], w)


@kernel
def column_moments(x: Rows, rows: Indices, sign: float, moments: Doubles) -> None:
    """Add, or take away, the rows' count, sum and sum of squares in each row of `moments`."""
    for row in rows:
        for k in range(x.starts[row], x.starts[row + 1]):
            column, value = x.columns[k], np.float64(x.values[k])
            moments[column, 0] += sign
            moments[column, 1] += sign * value
            moments[column, 2] += sign * value * value
