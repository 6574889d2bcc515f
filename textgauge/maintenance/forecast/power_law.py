"""The usual way to extend one learning curve, which the backtest holds the forecast against."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from textgauge.bench.task import scores
from textgauge.bench.task.results import TaskRun


def power_law(run: TaskRun, labels: NDArray) -> NDArray:
    """Macro F1 = a − b · labels^−c, by least squares with each point weighted by its labels.

    The curve must rise and cannot pass 1. Without these bounds it would be much easier to beat.
    """
    f1, shares = scores.macro_f1(run).value, run.sizes / run.sizes[-1]

    def law(numbers: NDArray, shares: NDArray) -> NDArray:
        return numbers[0] - numbers[1] * shares ** -numbers[2]

    found = least_squares(
        lambda numbers: np.sqrt(shares) * (law(numbers, shares) - f1),
        [min(f1[-1] + 0.1, 0.999), 0.1, 0.4],
        bounds=([0, 0, 0], [1, np.inf, 1.5]),
    )
    return law(found.x, labels / run.sizes[-1])
