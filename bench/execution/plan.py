"""A study: one corpus under one protocol. It lists problems, plans runs and carries them out."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from typing import NamedTuple

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution.units import run_units
from textgauge.bench.kernels.rows import Indices
from textgauge.bench.methods import METHODS, per_class
from textgauge.bench.methods.running import run_method
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.study.dataset import Dataset, build_dataset
from textgauge.bench.study.documents import grouped_documents
from textgauge.bench.study.problems import MIN_DISTINCT, find_problems
from textgauge.bench.study.protocols import Protocol
from textgauge.bench.study.results import Problem, Run, RunKey
from textgauge.bench.study.splits import make_split
from textgauge.bench.study.trial import Trial


class Unit(NamedTuple):
    """The missing runs of one problem on one split."""

    positives: Indices
    split: int
    keys: list[RunKey]


class Study:
    def __init__(self, corpus: Corpus, protocol: Protocol) -> None:
        _check(corpus, protocol)
        self.protocol = protocol
        self.problems: list[Problem] = []
        self._scored: dict[str, tuple[Dataset, Indices]] = {}
        counts = count_terms(corpus, protocol.terms)
        for group, documents in grouped_documents(corpus, counts.fingerprints).items():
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
                f"No class can be scored. For {largest.name!r}: {largest.skip_reason}. "
                f"Add documents, so that a class has {MIN_DISTINCT} different ones inside it "
                f"and {MIN_DISTINCT} outside, or check which columns hold the text and the labels."
            )

    def version(self, method: str) -> int:
        """The version under which the method's runs on this corpus are stored."""
        return METHODS[method].version_for(any(problem.approximate for problem in self.problems))

    def plan(self, methods: Iterable[str], splits: int) -> list[RunKey]:
        """Every per-class run of these methods. On a corpus's own split, `splits` counts starts."""
        versions = {name: self.version(name) for name in per_class(methods)}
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
        together = defaultdict(list)
        for key in keys:
            together[key.problem, key.split].append(key)
        work = []
        for (problem, split), unit_keys in together.items():
            dataset, positives = self._scored[problem]
            work.append((dataset, Unit(positives, split, unit_keys)))
        return run_units(run_unit, work, jobs, scheduler, Dataset.release)


def run_unit(dataset: Dataset, unit: Unit) -> list[Run]:
    split = make_split(dataset, unit.positives, unit.split)
    trials = {start: Trial(split, start) for start in {key.start for key in unit.keys}}
    facts = len(split.pool), len(split.judge), *split.judge.chance()
    return [
        Run(key, *facts, run_method(METHODS[key.method], trials[key.start])) for key in unit.keys
    ]


def _check(corpus: Corpus, protocol: Protocol) -> None:
    if len(corpus.classes) < 2 and (not corpus.classes or all(corpus.labels)):
        found = f"only one class, {next(iter(corpus.classes))!r}" if corpus.classes else "no labels"
        raise TextgaugeError(
            f"The corpus has {found}, so there is nothing to tell apart. "
            "Add documents of another class, or choose another label column."
        )
    parts = set(corpus.parts or ())
    if protocol.own_split and not ("train" in parts and parts & {"test", "dev"}):
        raise TextgaugeError(
            f"The {protocol.base} protocol needs the corpus's own training and test parts. "
            "This one has none: add a split column, give train and test files, or use `standard`."
        )
