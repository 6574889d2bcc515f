"""The tree asks for the documents whose leaf estimate is nearest 0.5, with ties at random."""

from bench.learners import tree
from bench.results import Outcome
from bench.trial import Trial


def run(trial: Trial) -> Outcome:
    return Outcome({"tree-active": tree.instance_curve(trial, active=True)}, tree.ceiling(trial))
