"""Documents with their words, laid out for the per-class learners' kernels."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.corpora.documents import Documents
from textgauge.bench.kernels.rows import Doubles, Indices, Rows, column_moments
from textgauge.bench.memory import usable_memory
from textgauge.bench.per_class.kernels.gain import k_log_k
from textgauge.bench.per_class.kernels.gram import Gram
from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.representations.words import weigh_words

GRAM_BUDGET_BYTES = 1_750_000_000
_REMEMBERED = 256  # results of `once`: more than the problems that are worked on at one time
_gram_lock, _once_lock = Lock(), Lock()
Result = TypeVar("Result")


@dataclass(eq=False)
class Dataset:
    """Rows stand in the order of `documents`, and features in order of their terms."""

    protocol: Protocol
    documents: Documents
    x: Rows
    vocabulary: Sequence[str]
    cluster: Indices  # shared by copies and near copies
    moments: Doubles  # count, sum and sum of squares of each feature
    has_words: bool  # false for a dense matrix
    _grams: dict[bool, Gram] = field(default_factory=dict, init=False)
    _once: dict[Hashable, tuple[Lock, list[Any]]] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.documents)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_grams": {}, "_once": {}}

    @property
    def parts(self) -> NDArray[np.str_] | None:
        """The corpus's own split, if the protocol uses it."""
        return self.documents.parts if self.protocol.own_split else None

    @property
    def approximate(self) -> bool:
        return len(self) > self.protocol.exact_up_to

    @cached_property
    def entropies(self) -> Doubles:
        """The table from which information gains are worked out."""
        return k_log_k(len(self))

    def gram(self, *, compact: bool) -> Gram:
        """Compact and full rows together take at most a quarter of the memory."""
        with _gram_lock:
            if compact not in self._grams:
                free = usable_memory() // 4 - sum(gram.kept.nbytes for gram in self._grams.values())
                budget = max(0, min(GRAM_BUDGET_BYTES, free))
                self._grams[compact] = Gram.of(self.x, budget, compact=compact)
            return self._grams[compact]

    def once(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """The first thread to ask does the work, and the others wait for its result."""
        with _once_lock:
            lock, result = self._once.setdefault(key, (Lock(), []))
            if len(self._once) > _REMEMBERED:
                del self._once[next(iter(self._once))]
        with lock:
            if not result:
                result.append(work())
        return result[0]

    def release(self) -> None:
        self._grams, self._once = {}, {}


def build_dataset(documents: Documents, counts: TermCounts, protocol: Protocol) -> Dataset:
    words = weigh_words(counts, documents.rows, protocol)
    x = Rows.of(words.matrix)
    moments = np.zeros((x.width, 3))
    column_moments(x, np.arange(len(documents)), 1.0, moments)
    return Dataset(
        protocol,
        documents,
        x,
        vocabulary=[counts.vocabulary[term] for term in words.terms.tolist()],
        cluster=np.unique(documents.copy_groups, return_inverse=True)[1],
        moments=moments,
        has_words=counts.of_words,
    )
