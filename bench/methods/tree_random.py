"""The tree is given the pool in random order."""

from textgauge.bench.learners import tree
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.trial import Trial


def run(trial: Trial) -> Outcome:
    return Outcome({"tree-random": tree.instance_curve(trial, active=False)}, tree.ceiling(trial))
