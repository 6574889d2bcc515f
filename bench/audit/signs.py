"""Signs of a class: things that nearly all of its documents have, and nearly no others."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.representations.terms import TermCounts

MIN_SIZE = 5  # in a smaller class, anything can be a coincidence
Item = TypeVar("Item", bound=Hashable)
_SAMPLE = 2000  # at least, and under twice as many
_SAMPLE_PER_CLASS = 10


@dataclass(frozen=True)
class Sign:
    label: str
    shown: str
    documents: int  # of the class, that have it
    term: str = ""  # by which it can be found in a text


class Sample:
    """Documents chosen by their content, so that row order cannot change a finding."""

    def __init__(self, corpus: Corpus, terms: TermCounts) -> None:
        size = max(_SAMPLE, _SAMPLE_PER_CLASS * len(corpus.classes))
        self.rows = np.argsort(terms.fingerprints, kind="stable")[:: max(1, len(corpus) // size)]
        self.labels = [corpus.labels[row] for row in self.rows]
        members, self.classes = incidence(self.labels)
        self.members = csr_array(members.T)  # classes by documents
        self.sizes = dict(zip(self.classes, np.diff(self.members.indptr).tolist(), strict=True))

    def signs(
        self, has: csr_array, recall: float, precision: float
    ) -> Iterator[tuple[str, int, int]]:
        """(class, column, documents) for each column of a 0/1 matrix that singles out a class."""
        everywhere = np.bincount(has.indices, minlength=has.shape[1])
        inside = (self.members @ has).tocoo()
        sizes = np.diff(self.members.indptr)[inside.row]
        is_sign = (
            (sizes >= MIN_SIZE)
            & (len(self.rows) - sizes >= MIN_SIZE)
            & (inside.data >= recall * sizes)
            & (inside.data >= precision * everywhere[inside.col])
        )
        for k in np.flatnonzero(is_sign):
            yield self.classes[inside.row[k]], int(inside.col[k]), int(inside.data[k])

    def is_most_of_corpus(self, signs: Sequence[Sign]) -> bool:
        """One easy class is common in honest data. Most of them at once is not."""
        marked = {sign.label for sign in signs}
        sizes = {label: size for label, size in self.sizes.items() if size >= MIN_SIZE}
        covered = sum(sizes.get(label, 0) for label in marked)
        return 2 * len(marked) > max(2, len(sizes)) and covered >= 0.6 * sum(sizes.values())


def incidence(rows: Iterable[Iterable[Item]]) -> tuple[csr_array, list[Item]]:
    """A 0/1 matrix of which row has which item, and the items."""
    ids: defaultdict[Item, int] = defaultdict(count().__next__)
    columns: list[int] = []
    ends = [0]
    for items in rows:
        columns += map(ids.__getitem__, items)
        ends.append(len(columns))
    shape = (len(ends) - 1, len(ids))
    return csr_array((np.ones(len(columns), np.int32), columns, ends), shape=shape), list(ids)
