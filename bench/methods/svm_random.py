"""The SVM is given the pool in random order."""

from textgauge.bench.learners import svm
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.trial import LABEL_CAP, Trial


def run(trial: Trial) -> Outcome:
    curve = svm.curve_in_batches(trial, trial.label_counts(LABEL_CAP), active=False)
    return Outcome({"svm-random": curve}, svm.ceiling(trial))
