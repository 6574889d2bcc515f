"""Groups of near copies: retweets, quotations, or a text with a word more or less.

Two texts are near copies if one has nearly all the terms of the other, and the cosine of their
terms, weighted by idf, is at least 0.7. Comparing all pairs would take quadratic time, so MinHash
proposes a few likely partners for each text, and only those are compared.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import TermRules
from textgauge.bench.representations.hashing import scramble
from textgauge.bench.representations.terms import TermCounts, count_terms

Indices = NDArray[np.intp]


class _Likeness(NamedTuple):
    """What two texts need in order to be near copies."""

    cosines: tuple[float, ...]  # a group that is too loose or large is formed again under the next
    shared_terms: int
    agreeing_hashes: int


# People often hit on the same word or two by themselves. But where so many of the longer texts are
# copies, a short text that resembles another is most likely a copy too.
_STRICT, _LENIENT = _Likeness((0.7, 0.85, 0.95), 3, 5), _Likeness((0.5, 0.7, 0.85, 0.95), 1, 3)
_MANY_COPIES, _TERMS_OF_LONGER_TEXTS = 0.4, 5
_WEIGHT_OF_COMMON_TERMS = np.log(5)  # those in a fifth of the texts, as "RT" may be, add no length
_LEAST_SHARED = 0.85  # of the shorter text's terms, not counting those that no other text has
_LEAST_MEAN_COSINE = 0.5  # in a looser group, a chain of small steps joins unrelated texts
# A larger group is a template that new documents will follow too, so it is fair to learn it.
_LARGEST_SHARE, _NEVER_TOO_LARGE = 0.05, 5
_UNIQUE_TERM_WEIGHT = 0.5  # handles, links and serial numbers say little about a text
_HASHES = 16
_CELLS_AT_ONCE = 4_000_000


class _Found(NamedTuple):
    rules: TermRules
    keys: NDArray[np.uint64]


def copy_groups(corpus: Corpus, rules: TermRules = TermRules()) -> NDArray[np.uint64]:
    """A key for each document, which it shares with its copies and near copies.

    The key is the lowest fingerprint among them. So it depends on no label and no order of rows,
    and a document without near copies keeps its key when other rows come or go. Each group of a
    grouped corpus is searched by itself. A dense matrix has no terms, and so only exact copies.
    """
    kept = corpus.derived.get(_Found)
    if kept is None or kept.rules != rules:
        counts = count_terms(corpus, rules)
        keys = counts.fingerprints.copy()
        for rows in _rows_by_group(corpus) if counts.of_words else ():
            keys[rows] = _keys(counts, rows)
        kept = corpus.derived[_Found] = _Found(rules, keys)
    return kept.keys


def _rows_by_group(corpus: Corpus) -> list[Indices]:
    if not corpus.groups:
        return [np.arange(len(corpus))]
    members = defaultdict(list)
    for row, group in enumerate(corpus.groups):
        members[group].append(row)
    return [np.array(rows) for rows in members.values()]


def _keys(counts: TermCounts, rows: Indices) -> NDArray[np.uint64]:
    fingerprints, first, text_of_row = np.unique(
        counts.fingerprints[rows], return_index=True, return_inverse=True
    )
    vectors, terms, weights = _unit_vectors(counts.matrix[rows[first]])
    names = [counts.vocabulary[term] for term in terms.tolist()]
    leaders = _leaders(vectors, _likely_pairs(vectors, weights, names, _STRICT), _STRICT)
    lengths = (vectors > 0) @ (weights > _WEIGHT_OF_COMMON_TERMS).astype(np.int32)
    of_longer = leaders[lengths >= _TERMS_OF_LONGER_TEXTS]
    if len(np.unique(of_longer)) < (1 - _MANY_COPIES) * len(of_longer):
        leaders = _leaders(vectors, _likely_pairs(vectors, weights, names, _LENIENT), _LENIENT)
    return fingerprints[leaders][text_of_row]


def _unit_vectors(counts: sparse.csr_array) -> tuple[sparse.csr_array, Indices, NDArray]:
    """Each text's vector, less the terms that no other has; and the terms kept, with weights.

    A term that every text has weighs almost nothing, so a common footer makes no near copies.
    """
    frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = np.log((counts.shape[0] + 1) / np.maximum(frequencies, 1)).astype(np.float32)
    weights[frequencies == 1] *= _UNIQUE_TERM_WEIGHT
    vectors = sparse.csr_array(
        (weights[counts.indices], counts.indices, counts.indptr), counts.shape
    )
    vectors.data /= np.repeat(np.sqrt(vectors @ weights), np.diff(vectors.indptr))
    shared = np.flatnonzero(frequencies > 1)
    return vectors[:, shared], shared, weights[shared]


def _likely_pairs(
    vectors: sparse.csr_array, weights: NDArray, names: Sequence[str], likeness: _Likeness
) -> Indices:
    """Two rows of texts, with at most a few pairs for each text and hash.

    Each hash draws one of a text's terms, the heavier ones more often. Two texts draw the same
    term about as often as their weights overlap. Sorting by three draws brings such texts together.
    """
    texts = np.flatnonzero(np.diff(vectors.indptr))
    if not len(texts):
        return np.empty((2, 0), np.intp)
    seeds = np.array([zlib.crc32(name.encode()) for name in names], np.uint64)
    draws = np.empty((_HASHES, len(texts)), np.uint32)
    for number in range(_HASHES):
        uniform = (scramble(seeds, number) + 1.0) / 2.0**64
        # Positive floats sort as their bits do, and the bits serve as the name of the term.
        waits = np.abs(np.log(uniform) / weights**2).astype(np.float32).view(np.uint32)
        draws[number] = np.minimum.reduceat(waits[vectors.indices], vectors.indptr[texts])
    by_text, found = np.ascontiguousarray(draws.T), []
    for number in range(_HASHES):
        one, two, three = (draws[number - back].astype(np.uint64) for back in range(3))
        bucket = scramble(one << np.uint64(32) | two) >> np.uint64(16)
        order = np.argsort(bucket << np.uint64(16) | three & np.uint64(0xFFFF), kind="stable")
        for step in (1, 2):
            places = np.flatnonzero(bucket[order[step:]] == bucket[order[:-step]])
            a, b = order[places], order[places + step]
            agree = (by_text[a] == by_text[b]).sum(axis=1) >= likeness.agreeing_hashes
            found.append((np.minimum(a, b) * len(texts) + np.maximum(a, b))[agree])
    pairs = np.sort(np.concatenate(found))
    return texts[np.array(np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(texts)))]


def _cosines(vectors: sparse.csr_array, pairs: Indices, fewest_shared: int) -> NDArray:
    """0 for a pair in which each text has too many terms of its own, as a paraphrase has."""
    lengths = np.diff(vectors.indptr)[pairs]
    ends = np.flatnonzero(np.diff(np.cumsum(lengths.sum(axis=0)) // _CELLS_AT_ONCE)) + 1
    cosines, shared = [], []
    for a, b in np.split(pairs, ends, axis=1):
        products = vectors[a] * vectors[b]
        cosines.append(products.sum(axis=1))
        shared.append(np.diff(products.indptr))
    needed = np.maximum(_LEAST_SHARED * lengths.min(axis=0), fewest_shared)
    return np.concatenate(cosines) * (np.concatenate(shared) >= needed)


def _leaders(vectors: sparse.csr_array, pairs: Indices, likeness: _Likeness) -> Indices:
    """The first text of each text's group."""
    count, cosines = vectors.shape[0], _cosines(vectors, pairs, likeness.shared_terms)
    leaders, largest = np.arange(count), max(_NEVER_TOO_LARGE, _LARGEST_SHARE * count)
    for least in likeness.cosines:
        pairs, cosines = pairs[:, cosines >= least], cosines[cosines >= least]
        proposed = _connected(count, pairs)
        sizes = np.bincount(proposed, minlength=count)
        is_tight = _mean_cosines(vectors, proposed, sizes) >= _LEAST_MEAN_COSINE
        accepted = (is_tight & (sizes <= largest))[proposed]
        leaders[accepted] = proposed[accepted]
        pairs, cosines = pairs[:, ~accepted[pairs[0]]], cosines[~accepted[pairs[0]]]
    return leaders


def _connected(count: int, pairs: Indices) -> Indices:
    """The first text that a path of pairs leads to. SciPy's graph module is slow to import."""
    first = np.arange(count)
    while ((ends := first[pairs])[0] != ends[1]).any():
        np.minimum.at(first, ends.max(axis=0), ends.min(axis=0))
        while not np.array_equal(further := first[first], first):
            first = further
    return first


def _mean_cosines(vectors: sparse.csr_array, leaders: Indices, sizes: Indices) -> NDArray:
    """Over all pairs in each leader's group, from the sum of its vectors. 0 for a single text."""
    members = np.flatnonzero(sizes[leaders] > 1)
    joining = sparse.csr_array(
        (np.ones(len(members), np.float32), (leaders[members], np.arange(len(members)))),
        (len(leaders), len(members)),
    )
    own = vectors[members]
    products = (joining @ own).power(2).sum(axis=1) - joining @ own.power(2).sum(axis=1)
    return products / np.maximum(sizes * (sizes - 1), 1)
