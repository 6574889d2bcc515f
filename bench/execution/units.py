"""The unit of work: the missing runs of one problem on one split."""

from importlib import import_module
from typing import NamedTuple

from textgauge.bench.kernels.rows import Indices
from textgauge.bench.methods import METHODS
from textgauge.bench.study.dataset import Dataset
from textgauge.bench.study.results import Run, RunKey
from textgauge.bench.study.splits import make_split
from textgauge.bench.study.trial import Trial


class Unit(NamedTuple):
    positives: Indices
    split: int
    keys: list[RunKey]


def run_unit(dataset: Dataset, unit: Unit) -> list[Run]:
    split = make_split(dataset, unit.positives, unit.split)
    trials = {start: Trial(split, start) for start in {key.start for key in unit.keys}}
    facts = len(split.pool), len(split.judge), *split.judge.chance()
    return [
        Run(key, *facts, import_module(METHODS[key.method].module).run(trials[key.start]))
        for key in unit.keys
    ]
