"""The committee is given the pool in random order."""

from bench.learners import committee
from bench.results import Outcome
from bench.trial import Trial


def run(trial: Trial) -> Outcome:
    curve = trial.once(committee.random_curve)
    return Outcome({"committee-random": curve}, committee.ceiling(trial))
