"""Whether a corpus's classes are large enough for the methods, before any work is queued."""

from collections.abc import Collection

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import TASK
from textgauge.bench.per_class import problems
from textgauge.bench.protocols import Protocol
from textgauge.bench.task import task


def check_class_sizes(corpus: Corpus, protocol: Protocol, methods: Collection[str]) -> None:
    """Refuse what is surely too small. Scoring counts copies once, and so may yet refuse more."""
    needed = task.MIN_DISTINCT if TASK in methods else problems.MIN_DISTINCT
    largest = max(corpus.classes.values())
    if largest < needed and (TASK in methods or not protocol.own_split):
        raise TextgaugeError(
            f"No class has the {needed} documents that these methods need: the largest has "
            f"{largest}. Add documents, or check which columns hold the text and the labels."
        )
