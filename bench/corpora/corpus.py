"""A labelled corpus in memory, whatever file it came from."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PAIR_BREAK = "\n‖\n"  # between the halves of a sentence pair


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents as `texts`, or as the rows of `matrix`. All sequences run in step.

    Texts are as the file has them: cleaning belongs to the protocol.
    """

    labels: Sequence[tuple[str, ...]]
    texts: Sequence[str] | None = None
    matrix: csr_array | None = None  # sorted indices, no stored zeros, no empty columns
    feature_names: Sequence[str] | None = None  # one for each column of `matrix`
    parts: Sequence[str] | None = None  # the corpus's own split: "train", "dev" or "test"
    groups: Sequence[str] | None = None  # each group is scored by itself

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Sequence[int]) -> Corpus:
        """These documents as a corpus of their own. A matrix keeps all its columns."""

        def taken(values: Sequence[Any] | None) -> Any:
            return None if values is None else [values[row] for row in rows]

        matrix = None if self.matrix is None else self.matrix[list(rows)]
        labels, texts, parts, groups = map(
            taken, (self.labels, self.texts, self.parts, self.groups)
        )
        return Corpus(labels, texts, matrix, self.feature_names, parts, groups)

    @cached_property
    def derived(self) -> dict[type, Any]:
        """Keeps what is slow to make from the documents, such as their terms, by its type."""
        return {}

    @cached_property
    def classes(self) -> dict[str, int]:
        """Documents per label, in order of name."""
        return dict(sorted(Counter(label for row in self.labels for label in row).items()))

    @cached_property
    def multi_label(self) -> bool:
        return any(len(row) > 1 for row in self.labels)

    @cached_property
    def holds_pairs(self) -> bool:
        """Whether every text is a pair, whose halves each have words of their own."""
        return bool(self.texts) and all(PAIR_BREAK in text for text in self.texts or ())

    @property
    def holds_embeddings(self) -> bool:
        """Whether the matrix is dense. Its columns are then not words, which most texts lack."""
        return self.matrix is not None and 2 * self.matrix.nnz > len(self) * self.matrix.shape[1]

    @cached_property
    def content_hash(self) -> str:
        """The same for the same documents, in any row order and from any file format."""
        unset = [None] * len(self)
        roles = zip(self.labels, self.parts or unset, self.groups or unset, strict=True)
        digests = [
            hashlib.sha256(json.dumps([sorted(labels), part, group]).encode() + content).digest()
            for (labels, part, group), content in zip(roles, self._contents(), strict=True)
        ]
        return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:32]

    def _contents(self) -> Iterator[bytes]:
        if self.matrix is None:
            for text in self.texts or ():
                yield text.replace("\r\n", "\n").strip().encode(errors="replace")
            return
        columns, values = self.matrix.indices.astype("<i8"), self.matrix.data.astype("<f4")
        for start, end in zip(self.matrix.indptr, self.matrix.indptr[1:], strict=False):
            yield columns[start:end].tobytes() + values[start:end].tobytes()
