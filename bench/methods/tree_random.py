"""The tree is given the pool in random order."""

from bench.learners import tree
from bench.results import Outcome
from bench.trial import Trial


def run(trial: Trial) -> Outcome:
    return Outcome({"tree-random": tree.instance_curve(trial, active=False)}, tree.ceiling(trial))
