"""Sums and means over runs of adjacent rows: a problem's splits, or a corpus's problems."""

import numpy as np
from numpy.typing import NDArray


class Groups:
    """Adjacent rows that agree in every key. Methods reduce the first axis of an array."""

    def __init__(self, *keys: NDArray) -> None:
        begins = np.zeros(len(keys[0]), bool)
        begins[:1] = True
        for key in keys:
            begins[1:] |= key[1:] != key[:-1]
        self.starts = np.flatnonzero(begins)
        self.counts = np.diff(self.starts, append=len(begins))

    def __len__(self) -> int:
        return len(self.starts)

    def first(self, rows: NDArray) -> NDArray:
        return rows[self.starts]

    def min(self, rows: NDArray) -> NDArray:
        return np.minimum.reduceat(rows, self.starts)

    def sum(self, rows: NDArray) -> NDArray:
        return np.add.reduceat(rows, self.starts, dtype=float)

    def mean(self, rows: NDArray) -> NDArray:
        return self.sum(rows) / self.counts_for(rows)

    def sd(self, rows: NDArray) -> NDArray:
        """The sample standard deviation, NaN for a single row."""
        squares = self.sum((rows - self.spread(self.mean(rows))) ** 2)
        return np.sqrt(divide(squares, self.counts_for(rows) - 1))

    def leave_one_out(self, rows: NDArray) -> NDArray:
        """For each row, the mean of the other rows in its group."""
        others = np.maximum(self.counts_for(rows) - 1, 1)
        return (self.spread(self.sum(rows)) - rows) / self.spread(others)

    def spread(self, values: NDArray) -> NDArray:
        """Repeat each group's value for its rows."""
        return np.repeat(values, self.counts, axis=0)

    def counts_for(self, values: NDArray) -> NDArray:
        """The counts, shaped to broadcast against `values`."""
        return self.counts.reshape(-1, *[1] * (values.ndim - 1))


def divide(above: NDArray, below: NDArray) -> NDArray:
    """A quotient that is NaN unless the divisor is positive."""
    return above / np.where(below > 0, below, np.nan)
