"""SVM uncertainty sampling with and without feature feedback (Madani et al., section 6.1).

With each query the oracle is asked about the unasked features of highest information gain on the
labelled set. It accepts those of highest gain on the whole training part, and an accepted feature
is scaled by 10 in every document.
"""

import numpy as np

from textgauge.bench.per_class.learners import full_svm, svm
from textgauge.bench.per_class.results import Outcome
from textgauge.bench.per_class.splits import training_gains
from textgauge.bench.per_class.trial import Trial

POINTS = np.array([2, 4, 8, 12, 16, 32, 42])
QUESTIONS = 10
RELEVANT = 32


def run(trial: Trial) -> Outcome:
    relevant = np.zeros(trial.dataset.x.width, np.bool_)
    relevant[trial.split.once(training_gains).order[:RELEVANT]] = True
    without = svm.sample_one_by_one(trial, POINTS, compact=True)
    helped = svm.sample_one_by_one(trial, POINTS, relevant, QUESTIONS, compact=True)
    off, on = svm.judge_sampled(trial, [without, helped])
    return Outcome(
        {"feedback-off": off, "feedback-on": on},
        full_svm.max_f1(trial.split),
        accepted_words=tuple(trial.dataset.vocabulary[feature] for feature in helped.accepted),
    )
