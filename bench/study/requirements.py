"""What a corpus needs before anything can be scored. These checks are quick."""

from collections.abc import Collection

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.study import problems
from textgauge.bench.study.protocols import Protocol
from textgauge.bench.task import task
from textgauge.bench.task.results import TASK


def check_scorable(corpus: Corpus, protocol: Protocol) -> None:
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


def check_class_sizes(corpus: Corpus, protocol: Protocol, methods: Collection[str]) -> None:
    """Refuse what is surely too small. Scoring counts copies once, and so may yet refuse more."""
    needed = task.MIN_DISTINCT if TASK in methods else problems.MIN_DISTINCT
    largest = max(corpus.classes.values())
    if largest < needed and (TASK in methods or not protocol.own_split):
        raise TextgaugeError(
            f"No class has the {needed} documents that these methods need: the largest has "
            f"{largest}. Add documents, or check which columns hold the text and the labels."
        )
