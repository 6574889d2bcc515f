"""Feature curves: a learner on the top 2, 4, 8, ... features of some order."""

from collections.abc import Callable

import numpy as np

from textgauge.bench.kernels.rows import Floats, Indices, Rows
from textgauge.bench.per_class.judge import Models, Scaling
from textgauge.bench.per_class.kernels.narrowing import narrow, ranked_copy
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.trial import Trial


def narrowing_curve(
    trial: Trial, order: Indices, sizes: Indices, fit: Callable[[Rows], Floats], bias_squared: float
) -> Curve:
    """`fit` gets the pool in the trial's order, and gives each document's dual coefficient.

    The kept columns are not normalised again.
    """
    rank = np.empty(len(order), np.uint32)
    rank[order] = np.arange(len(order))
    x = ranked_copy(trial.dataset.x, trial.order, rank, int(sizes[-1]))
    coefficients = np.empty((len(trial.order), len(sizes)), np.float32)
    for point in reversed(range(len(sizes))):
        if sizes[point] < x.width:
            x = narrow(x, int(sizes[point]))
        coefficients[:, point] = fit(x)
    first = np.repeat(np.arange(len(sizes) + 1), np.diff(sizes, prepend=0, append=len(order)))
    scaling = Scaling(np.arange(len(order)), first[rank], 0.0, 1.0)
    scores = trial.judge.scores(Models(trial.order, coefficients, bias_squared, scaling))
    return trial.judge.curve(sizes, scores)
