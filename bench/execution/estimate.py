"""A rough forecast of scoring time, from sizes alone. It is meant to be right within threefold."""

from collections import Counter
from collections.abc import Iterable

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.kernels.compiling import is_cached
from textgauge.bench.study.problems import MIN_DISTINCT

_START_SECONDS, _COMPILE_SECONDS = 3.0, 25.0
_CHARACTERS_PER_ENTRY = 11  # of the matrix, in English prose
_ENTRIES_PER_DOCUMENT = 25  # what a document costs however short it is

# CPU seconds for one problem and split: a fixed part, and a part per million entries.
_COSTS = {
    "svm-full": (0.002, 0.02),
    "committee-active": (0.001, 0.02),
    "committee-random": (0.001, 0.008),
    "committee-ig": (0.002, 0.03),
    "feedback": (0.01, 0.02),
    "svm-active": (0.03, 0.04),
    "svm-random": (0.005, 0.003),
    "svm-lars": (0.3, 0.5),
    "tree-active": (0.8, 0.8),
    "tree-random": (0.08, 0.1),
}


def estimate_seconds(corpus: Corpus, methods: Iterable[str], splits: int) -> float:
    """Wall time on all of this machine's cores."""
    groups = corpus.groups or [""] * len(corpus)
    sizes = Counter(
        (group, label) for group, row in zip(groups, corpus.labels, strict=True) for label in row
    )
    classes = Counter(group for (group, _), size in sizes.items() if size >= MIN_DISTINCT)
    problems = sum(1 if n == 2 and not corpus.multi_label else n for n in classes.values())
    if corpus.matrix is None:
        entries = sum(map(len, corpus.texts or ())) / _CHARACTERS_PER_ENTRY
    else:
        entries = corpus.matrix.nnz
    millions = (entries + _ENTRIES_PER_DOCUMENT * len(corpus)) / 1e6
    each = sum(_COSTS[m][0] + _COSTS[m][1] * millions / len(set(groups)) for m in methods)
    start = _START_SECONDS + (0 if is_cached() else _COMPILE_SECONDS)
    return start + millions + problems * splits * each / usable_cores()
