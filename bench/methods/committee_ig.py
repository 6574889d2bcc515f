"""The committee takes one pass, in random order, over the features of highest information gain."""

import numpy as np

from textgauge.bench.kernels.committee import BIAS_SQUARED, teach
from textgauge.bench.kernels.lanes import aligned_zeros
from textgauge.bench.kernels.rows import Floats, Rows
from textgauge.bench.learners import committee
from textgauge.bench.learners.features import feature_curve
from textgauge.bench.study.results import Curve, Outcome
from textgauge.bench.study.splits import training_ranking
from textgauge.bench.study.trial import Trial, doublings


def run(trial: Trial) -> Outcome:
    order = trial.split.once(training_ranking).order
    y, repeats = trial.y[trial.order], trial.once(committee.draw_repeats)[trial.order]
    everyone = np.arange(len(y))

    def fit(x: Rows) -> Floats:
        return teach(x, y, repeats, everyone, aligned_zeros(x.width + 1))

    # With all the features this is the pass that gives the ceiling, so it is not made twice.
    whole, sizes = trial.once(committee.random_curve), doublings(len(order))
    parts = [whole.point(-1, len(order))]
    if len(sizes) > 1:
        parts.insert(0, feature_curve(trial, order, sizes[:-1], fit, float(BIAS_SQUARED)))
    return Outcome({"committee-ig": Curve.joined(parts)}, committee.ceiling(trial))
