"""The SVM asks for the label of the pool document nearest its hyperplane."""

from textgauge.bench.learners import svm
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.trial import LABEL_CAP, Trial


def run(trial: Trial) -> Outcome:
    sizes = trial.label_counts(LABEL_CAP)
    if trial.dataset.protocol.own_split:
        curve = svm.curve_in_batches(trial, sizes, active=True)
    else:
        curve = svm.sample_one_by_one(trial, sizes).curve
    return Outcome({"svm-active": curve}, svm.ceiling(trial))
