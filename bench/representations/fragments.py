"""Texts as runs of 4 and 7 bytes, which catch word endings, misspellings and short phrases."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.representations.words import weigh_words

LENGTHS = (4, 7)
_HASH_BITS = 20
_BYTES_IN_ALL = 16_000_000  # in a large corpus, less is read of each text
_FEWEST_BYTES, _MOST_BYTES = 60, 1000
_TEXTS_AT_ONCE = 2000


def weigh_fragments(texts: Sequence[str]) -> sparse.csr_array:
    """The tf-idf of the fragments at the start of each text."""
    limit = min(max(_BYTES_IN_ALL // len(texts), _FEWEST_BYTES), _MOST_BYTES)
    firsts = range(0, len(texts), _TEXTS_AT_ONCE)
    counts = sparse.vstack([_count(texts[k : k + _TEXTS_AT_ONCE], limit) for k in firsts], "csr")
    unnamed = TermCounts(counts, (), np.empty(0, np.uint64))
    return weigh_words(unnamed, np.arange(len(texts)), STANDARD).matrix


def _count(texts: Sequence[str], limit: int) -> sparse.csr_array:
    starts = [" ".join(text[: 2 * limit].lower().split()) for text in texts]
    pieces = [b" " + start.encode(errors="replace")[:limit] + b" " for start in starts]
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), [len(piece) for piece in pieces])
    padded = b"".join([*pieces, bytes(8)])
    eight_bytes = np.ndarray(len(owner), "<u8", padded, strides=(1,))  # from each position
    rows, columns = [], []
    for length in LENGTHS:
        inside = np.flatnonzero(owner[: 1 - length] == owner[length - 1 :])
        fragments = eight_bytes[inside] & np.uint64(256**length - 1)
        hashes = (fragments * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _HASH_BITS)
        rows.append(owner[inside])
        columns.append(hashes.astype(np.int32))
    places = np.concatenate(rows), np.concatenate(columns)
    ones = np.ones(len(places[0]), np.int16)
    return sparse.csr_array((ones, places), shape=(len(texts), 2**_HASH_BITS))
