"""A study: one corpus under one protocol. It lists problems, plans runs and carries them out."""

import logging
from collections import defaultdict
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import NamedTuple

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.documents import grouped_documents
from textgauge.bench.corpora.finding import SOLVER_LIMIT, Finding
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution.units import run_units
from textgauge.bench.kernels.lanes import LANES
from textgauge.bench.kernels.rows import Indices
from textgauge.bench.methods import METHODS, per_class
from textgauge.bench.per_class.dataset import Dataset, build_dataset
from textgauge.bench.per_class.methods.running import run_method
from textgauge.bench.per_class.problems import MIN_DISTINCT, find_problems
from textgauge.bench.per_class.results import Problem, Run, RunKey
from textgauge.bench.per_class.splits import make_split
from textgauge.bench.per_class.trial import Trial
from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.wording import quoted

_log = logging.getLogger(__name__)


class Unit(NamedTuple):
    """The missing runs of one problem on one split."""

    positives: Indices
    split: int
    keys: list[RunKey]
    siblings: tuple[int, ...]  # the splits, this among them, whose full SVMs are trained together


class Study:
    def __init__(self, corpus: Corpus, protocol: Protocol) -> None:
        check_scorable(corpus, protocol)
        self.protocol = protocol
        self.problems: list[Problem] = []
        self._scored: dict[str, tuple[Dataset, Indices]] = {}
        self.capped: dict[str, set[str]] = {}  # solvers that hit their limits, on which problems
        counts, copies = count_terms(corpus, protocol.terms), copy_groups(corpus, protocol.terms)
        for group, documents in grouped_documents(corpus, counts.fingerprints, copies).items():
            dataset = build_dataset(documents, counts, protocol)
            for problem, positives in find_problems(dataset, group):
                self.problems.append(problem)
                if problem.skip_reason is None:
                    self._scored[problem.name] = dataset, positives
        if len({problem.name for problem in self.problems}) < len(self.problems):
            raise TextgaugeError(
                "Two problems would share a name, because groups and labels contain ' / '. "
                "Rename one of the groups."
            )
        if not self._scored:
            largest = max(self.problems, key=lambda problem: problem.positives)
            raise TextgaugeError(
                "No class has enough documents for the per-class measures. "
                f"For {largest.name!r}: {largest.skip_reason}. "
                f"Add documents, so that a class has {MIN_DISTINCT} different ones inside it "
                f"and {MIN_DISTINCT} outside, where near copies count as one. Or check which "
                "columns hold the text and the labels."
            )

    def plan(self, methods: Iterable[str], splits: int) -> list[RunKey]:
        """Every per-class run of these methods. On a corpus's own split, `splits` counts starts."""
        versions = {name: METHODS[name].version for name in per_class(methods)}
        own = self.protocol.own_split
        return [
            RunKey(problem, name, version, split, start)
            for problem in self._scored
            for split in range(1 if own else splits)
            for name, version in versions.items()
            for start in range(splits if own else METHODS[name].starts)
        ]

    def run(
        self, keys: Iterable[RunKey], jobs: int | None = None, scheduler: str | None = None
    ) -> Generator[list[Run], None, None]:
        """Yield runs as they finish, problem by problem. Close the generator to stop."""
        batches = run_units(run_unit, self.units(keys), jobs, scheduler, Dataset.release)
        with closing(batches):
            for runs in batches:
                for solver in runs[0].capped:
                    if solver not in self.capped:
                        _log.warning(_cap_message(solver, [runs[0].key.problem]))
                    self.capped.setdefault(solver, set()).add(runs[0].key.problem)
                yield runs

    def units(self, keys: Iterable[RunKey]) -> list[tuple[Dataset, Unit]]:
        """The work, in the order in which to start it."""
        wanted: dict[str, dict[int, list[RunKey]]] = defaultdict(lambda: defaultdict(list))
        for key in keys:
            wanted[key.problem][key.split].append(key)
        work: list[tuple[Dataset, Unit]] = []
        held_back: list[tuple[Dataset, Unit]] = []
        for problem, splits in wanted.items():
            (dataset, positives), numbers = self._scored[problem], tuple(splits)
            for start in range(0, len(numbers), LANES):
                siblings = numbers[start : start + LANES]
                first, *rest = [
                    (dataset, Unit(positives, k, splits[k], siblings)) for k in siblings
                ]
                # The first sibling trains the SVMs of all. It starts early, so that none waits.
                same = held_back and held_back[0][0] is dataset
                work += [first, *held_back] if same else [*held_back, first]
                held_back = rest
        return work + held_back

    def findings(self) -> list[Finding]:
        """What went amiss in the runs so far, to keep beside the audit's findings."""
        return [
            Finding(SOLVER_LIMIT, _cap_message(solver, sorted(names)), {"problems": len(names)}, [])
            for solver, names in self.capped.items()
        ]


def _cap_message(solver: str, problems: list[str]) -> str:
    return (
        f"The solver of {solver} reached its limit of steps before it converged, for "
        f"{quoted(problems, 3)}. Results that rest on it may be a little off."
    )


def run_unit(dataset: Dataset, unit: Unit) -> list[Run]:
    split = make_split(dataset, unit.positives, unit.split, unit.siblings)
    trials = {start: Trial(split, start) for start in {key.start for key in unit.keys}}
    facts = len(split.pool), len(split.judge), *split.judge.chance()
    outcomes = {key: run_method(METHODS[key.method], trials[key.start]) for key in unit.keys}
    capped = tuple(sorted(split.capped))
    return [Run(key, *facts, outcome, capped) for key, outcome in outcomes.items()]
