"""The committee is given the pool in random order."""

from textgauge.bench.learners import committee
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.trial import Trial


def run(trial: Trial) -> Outcome:
    curve = trial.once(committee.random_curve)
    return Outcome({"committee-random": curve}, committee.ceiling(trial))
