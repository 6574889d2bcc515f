"""Feature curves: a learner on the top 2, 4, 8, ... features of some order."""

from collections.abc import Callable

import numpy as np

from textgauge.bench.kernels.rows import Floats, Indices, Rows
from textgauge.bench.per_class.kernels.narrowing import narrow, ranked_copy, ranks_of
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.trial import Trial


def narrowing_curve(
    trial: Trial, order: Indices, sizes: Indices, fit_and_score: Callable[[Rows, Rows], Floats]
) -> Curve:
    """`fit_and_score` gets the pool in the trial's order, and the held-out documents to score.

    The kept columns are not normalised again.
    """
    rank, scores = ranks_of(order), []
    parts = [
        ranked_copy(trial.dataset.x, rows, rank) for rows in (trial.order, trial.judge.documents)
    ]
    for size in sizes[::-1].tolist():
        parts = [narrow(part, size) for part in parts]
        scores.append(fit_and_score(*parts))
    return trial.judge.curve(sizes, np.column_stack(scores[::-1]))
