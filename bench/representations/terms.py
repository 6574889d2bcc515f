"""Count the terms of every document.

Texts are cut into chunks at ASCII separators, which Arrow does quickly, and only distinct chunks
go through the tokenizer: counts = (documents x chunks) @ (chunks x terms).
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.cleaning import clean_text
from textgauge.bench.corpora.corpus import PAIR_BREAK, Corpus
from textgauge.bench.protocols import TermRules
from textgauge.bench.representations.tokens import tokenizer

_BATCH_BYTES = 16_000_000
_WORD_BYTES = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)


@dataclass(frozen=True)
class TermCounts:
    matrix: sparse.csr_array  # documents in the corpus's order, by terms in sorted order
    vocabulary: Sequence[str]
    fingerprints: NDArray[np.uint64]  # equal for documents with the same terms
    of_words: bool = True  # false for a dense matrix
    rules: TermRules = TermRules()  # by which the texts, if any, became terms


def count_terms(corpus: Corpus, rules: TermRules = TermRules()) -> TermCounts:
    """The corpus's counts. It keeps the last ones, so that audit and study share one pass."""
    kept = corpus.derived.get(TermCounts)
    if kept is None or kept.rules != rules:
        kept = corpus.derived[TermCounts] = _count(corpus, rules)
    return kept


def holds_counts(matrix: sparse.csr_array) -> bool:
    """Whether the values are counts, and not weights that someone has already computed."""
    values = matrix.data
    return values.dtype.kind in "iub" or bool(np.all((values >= 1) & (values == np.rint(values))))


def _count(corpus: Corpus, rules: TermRules) -> TermCounts:
    if corpus.matrix is None:
        texts = corpus.texts or ()
        matrix, vocabulary = (_count_pairs if corpus.holds_pairs else _count_texts)(texts, rules)
        return TermCounts(matrix, vocabulary, _fingerprints(matrix, vocabulary), rules=rules)
    # Columns go by position, so that numbering features from 0 or from 1 changes nothing.
    positions = [str(column) for column in range(corpus.matrix.shape[1])]
    names = positions if corpus.feature_names is None else corpus.feature_names
    fingerprints = _fingerprints(corpus.matrix, positions)
    return TermCounts(corpus.matrix, names, fingerprints, not corpus.holds_embeddings, rules)


def _count_pairs(texts: Iterable[str], rules: TermRules) -> tuple[sparse.csr_array, list[str]]:
    """A word in the second half of a pair is another term than the same word in the first."""
    firsts, seconds = zip(*(text.split(PAIR_BREAK, 1) for text in texts), strict=True)
    first, first_terms = _count_texts(firsts, rules)
    second, second_terms = _count_texts(seconds, rules)
    terms = [*first_terms, *(f"{term} (second)" for term in second_terms)]
    order = sorted(range(len(terms)), key=terms.__getitem__)
    matrix = sparse.hstack([first, second], format="csr")[:, order]
    matrix.sort_indices()
    return matrix, sorted(terms)


def _count_texts(texts: Iterable[str], rules: TermRules) -> tuple[sparse.csr_array, list[str]]:
    texts = map(clean_text, texts) if rules.clean else texts
    batches = [_count_batch(batch, rules) for batch in _batches(texts, rules)]
    found = pa.chunked_array([terms for _, terms in batches])
    vocabulary = pc.unique(found).sort()
    position = pc.index_in(found, vocabulary).to_numpy()
    for block, terms in batches:
        block.resize((block.shape[0], len(vocabulary)))
        block.indices, position = position[block.indices], position[len(terms) :]
        block.has_sorted_indices = False
        block.sort_indices()
    return sparse.vstack([block for block, _ in batches], format="csr"), vocabulary.to_pylist()


def _count_batch(batch: list[bytes], rules: TermRules) -> tuple[sparse.csr_array, pa.Array]:
    """The batch's counts, and the term of each column."""
    lengths, chunk_ids, chunks = _chunk(batch, rules)
    # With no further rules, a run of ASCII letters and digits is a term as it stands.
    plain = rules == TermRules(clean=rules.clean)
    finished = pc.and_(pc.ascii_is_alnum(chunks), plain)
    split = list(map(tokenizer(rules), chunks.filter(pc.invert(finished)).to_pylist()))
    rest = pa.array(chain.from_iterable(split), pa.large_string())
    terms = pa.concat_arrays([chunks.filter(finished), rest]).dictionary_encode()
    sizes = np.ones(len(chunks), np.int32)
    sizes[len(chunks) - len(split) :] = list(map(len, split))
    chunk_terms = _ones(sizes, terms.indices.to_numpy(), len(terms.dictionary))
    row = np.argsort(np.argsort(~finished.to_numpy(zero_copy_only=False), kind="stable"))
    counts = _ones(lengths, row.astype(np.int32)[chunk_ids], len(chunks)) @ chunk_terms
    return counts, terms.dictionary


def _batches(texts: Iterable[str], rules: TermRules) -> Iterator[list[bytes]]:
    table = None if rules.tokens == "whitespace" else _WORD_BYTES
    batch: list[bytes] = []
    size = 0
    for text in texts:
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(text.encode(errors="replace").translate(table))
        size += len(text)
    yield batch


def _chunk(
    batch: list[bytes], rules: TermRules
) -> tuple[NDArray[np.int32], NDArray[np.int32], pa.Array]:
    """Chunks per text, the id of each chunk, and the distinct chunks."""
    chunks = pa.array(batch, pa.large_binary()).view(pa.large_string())
    lengths = np.ones(len(batch), np.int32)
    if rules.ngrams == 1:  # n-grams reach across separators, so there a text is one chunk
        pieces = pc.ascii_split_whitespace(chunks)
        lengths, chunks = pc.list_value_length(pieces).to_numpy(), pieces.flatten()
    encoded = chunks.dictionary_encode()
    return lengths, encoded.indices.to_numpy(), encoded.dictionary


def _ones(lengths: NDArray[np.int32], columns: NDArray[np.int32], width: int) -> sparse.csr_array:
    starts = np.insert(np.cumsum(lengths, dtype=np.int32), 0, 0)
    ones = np.ones(len(columns), np.int32)
    return sparse.csr_array((ones, columns, starts), shape=(len(lengths), width))


def _fingerprints(matrix: sparse.csr_array, names: Sequence[str]) -> NDArray[np.uint64]:
    """The sum, modulo 2^64, of each value times a hash of its term."""
    digests = b"".join([blake2b(name.encode(), digest_size=8).digest() for name in names])
    values = matrix.data if holds_counts(matrix) else matrix.data.astype("<f4").view("<u4")
    whole = sparse.csr_array(
        (values.astype(np.uint64), matrix.indices, matrix.indptr), matrix.shape
    )
    return whole @ np.frombuffer(digests, "<u8")
