"""A rough forecast of scoring time, from sizes alone. It is meant to be right within threefold."""

from collections import Counter
from collections.abc import Iterable

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.kernels.compiling import is_cached
from textgauge.bench.methods import METHODS
from textgauge.bench.per_class.problems import MIN_DISTINCT

_START_SECONDS, _COMPILE_SECONDS = 3.0, 25.0
_CHARACTERS_PER_ENTRY = 11  # of the matrix, in English prose
_ENTRIES_PER_DOCUMENT = 25  # what a document costs however short it is
_MOST_CHARACTERS_EMBEDDED = 550  # of a text: about 128 tokens
_CHARACTERS_EMBEDDED_PER_SECOND = 35_000  # on one core
_MULTILINGUAL_IS_SLOWER_BY = 8  # on a processor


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
    chosen = [METHODS[name] for name in methods]
    if corpus.holds_embeddings:
        chosen = [method for method in chosen if not method.needs_words]
    group_count = len(set(groups))
    work = sum(
        (method.cost.fixed + method.cost.per_million * millions / group_count)
        * (problems * splits if method.per_class else group_count)
        for method in chosen
    )
    compiles = any(method.per_class for method in chosen) and not is_cached()
    return _START_SECONDS + compiles * _COMPILE_SECONDS + millions + work / usable_cores()


def estimate_embedding_seconds(corpus: Corpus, limit: int, *, multilingual: bool) -> float:
    """For the English model or the multilingual one, without its download."""
    characters = sum(min(len(text), _MOST_CHARACTERS_EMBEDDED) for text in corpus.texts or ())
    share = min(1, limit / len(corpus))
    seconds = share * characters / _CHARACTERS_EMBEDDED_PER_SECOND / usable_cores()
    return seconds * _MULTILINGUAL_IS_SLOWER_BY if multilingual else seconds
