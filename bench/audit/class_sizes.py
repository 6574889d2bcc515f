"""Whether a corpus's classes are large enough for the methods, before any work is queued."""

from collections.abc import Collection

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import CHECK, TASK
from textgauge.bench.per_class import problems
from textgauge.bench.protocols import Protocol
from textgauge.bench.task.building import first_tasks


def check_class_sizes(corpus: Corpus, protocol: Protocol, methods: Collection[str]) -> None:
    """Raises as scoring would. Per class, scoring counts copies once, and may refuse more."""
    if TASK in methods or CHECK in methods:
        first_tasks(corpus, protocol)
        return
    needed, sizes = problems.MIN_DISTINCT, corpus.classes.values()
    if not protocol.own_split and not any(needed <= size <= len(corpus) - needed for size in sizes):
        raise TextgaugeError(
            f"No class has the {needed} documents inside it and {needed} outside that these "
            f"methods need: the largest has {max(sizes)} of {len(corpus)}. Add documents, or "
            "check which columns hold the text and the labels."
        )
