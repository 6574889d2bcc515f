"""A corpus's documents, or one group of them, apart from any way of representing them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.corpora.corpus import Corpus

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Documents:
    """They stand in order of their fingerprints, so the order of a file's rows changes nothing."""

    rows: NDArray[np.int64]  # where each one stands in the corpus
    labels: Sequence[tuple[str, ...]]
    parts: NDArray[np.str_] | None  # the corpus's own split
    fingerprints: NDArray[np.uint64]  # equal for copies: documents with the same terms
    copy_groups: NDArray[np.uint64]  # equal for copies, and for near copies if those were sought

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, chosen: NDArray[np.intp]) -> "Documents":
        """Those at these positions, which must rise."""
        labels = [self.labels[position] for position in chosen.tolist()]
        parts = None if self.parts is None else self.parts[chosen]
        keys = self.fingerprints[chosen], self.copy_groups[chosen]
        return Documents(self.rows[chosen], labels, parts, *keys)


def grouped_documents(
    corpus: Corpus, fingerprints: NDArray[np.uint64], copy_groups: NDArray[np.uint64] | None = None
) -> dict[str | None, Documents]:
    """The documents of each group, in order of name. A corpus without groups has one, None."""
    prints, labels, parts = fingerprints.tolist(), corpus.labels, corpus.parts

    def place(row: int) -> tuple[int, list[str], str]:
        return prints[row], sorted(labels[row]), parts[row] if parts else ""

    members = defaultdict(list)
    for row in sorted(range(len(corpus)), key=place):
        members[corpus.groups[row] if corpus.groups else None].append(row)
    return {
        group: Documents(
            np.array(rows),
            [labels[row] for row in rows],
            np.array([parts[row] for row in rows]) if parts else None,
            fingerprints[rows],
            (fingerprints if copy_groups is None else copy_groups)[rows],
        )
        for group, rows in sorted(members.items())
    }


def own_parts(parts: NDArray[np.str_]) -> tuple[Mask, Mask]:
    """The training and held-out documents. "dev" is held out only where there is no "test"."""
    test = parts == "test"
    return parts == "train", test if test.any() else parts == "dev"
