"""The unit of work: the missing runs of one problem on one split."""

from importlib import import_module
from typing import NamedTuple

from bench.features.dataset import Dataset
from bench.kernels.rows import Indices
from bench.methods import METHODS
from bench.results import Run, RunKey
from bench.splits import make_split
from bench.trial import Trial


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
