"""The tree asks for the documents whose leaf estimate is nearest 0.5, with ties at random."""

from textgauge.bench.learners import tree
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.trial import Trial


def run(trial: Trial) -> Outcome:
    return Outcome({"tree-active": tree.instance_curve(trial, active=True)}, tree.ceiling(trial))
