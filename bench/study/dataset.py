"""Documents with their words, laid out for the per-class learners' kernels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import numpy as np
import psutil
from numpy.typing import NDArray

from textgauge.bench.kernels.gram import Gram
from textgauge.bench.kernels.rows import Doubles, Indices, Rows, column_moments
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.representations.words import weigh_words
from textgauge.bench.study.documents import Documents
from textgauge.bench.study.protocols import Protocol

GRAM_BUDGET_BYTES = 1_750_000_000
_gram_lock = Lock()


@dataclass(eq=False)
class Dataset:
    """Rows stand in the order of `documents`, and features in order of their terms."""

    protocol: Protocol
    documents: Documents
    x: Rows
    vocabulary: Sequence[str]
    cluster: Indices  # rises with the documents; shared by those with the same terms
    moments: Doubles  # count, sum and sum of squares of each feature
    has_words: bool  # false for a dense matrix
    _gram: Gram | None = field(default=None, init=False)

    def __len__(self) -> int:
        return len(self.documents)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_gram": None}

    @property
    def parts(self) -> NDArray[np.str_] | None:
        """The corpus's own split, if the protocol uses it."""
        return self.documents.parts if self.protocol.own_split else None

    @property
    def approximate(self) -> bool:
        return len(self) > self.protocol.exact_up_to

    def gram(self) -> Gram:
        """Products with all documents, or with the first `exact_up_to`: a random sample."""
        with _gram_lock:
            if self._gram is None:
                # A sample serves only short curves, which seldom ask for the same row twice.
                budget = min(GRAM_BUDGET_BYTES, psutil.virtual_memory().total // 4)
                size = min(len(self), self.protocol.exact_up_to)
                self._gram = Gram.of(self.x, size, 0 if self.approximate else budget)
            return self._gram

    def release(self) -> None:
        self._gram = None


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
        cluster=np.unique(documents.fingerprints, return_inverse=True)[1],
        moments=moments,
        has_words=counts.of_words,
    )
