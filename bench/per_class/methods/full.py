"""The SVM on all training documents and features, and the cheap proxies for difficulty.

Outlier count: features whose information gain is over 3 standard deviations above the mean.
Fisher ratio: the largest (mu_1 - mu_2)^2 / (sigma_1^2 + sigma_2^2) among features that vary.
"""

import numpy as np

from textgauge.bench.per_class.kernels.gain import max_fisher_ratio
from textgauge.bench.per_class.learners import full_svm
from textgauge.bench.per_class.results import Outcome
from textgauge.bench.per_class.splits import training_gains
from textgauge.bench.per_class.trial import Trial


def run(trial: Trial) -> Outcome:
    fit, ranking = trial.split.once(full_svm.fit_full), trial.split.once(training_gains)
    gains, fisher_ratio = ranking.gains.astype(np.float64), max_fisher_ratio(*ranking.moments)
    outliers = int(np.count_nonzero(gains > gains.mean() + 3 * gains.std()))
    return Outcome(
        {"svm-full": fit.curve},
        full_svm.max_f1(trial.split),
        support_vectors=fit.support_vectors,
        outlier_count=outliers if trial.dataset.has_words else None,
        fisher_ratio=fisher_ratio if fisher_ratio >= 0 else None,
        confused_with=trial.judge.confusions(fit.scores),
    )
