"""Copies and near copies, and copies that stand under different labels."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.finding import EXAMPLES, Finding, example
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Message, Option
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.wording import counted

Rows = list[int]


def duplicates(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    sets = _sets(reading.corpus, terms, terms.fingerprints)
    if not sets:
        return
    documents = sum(map(len, sets))
    message = (
        f"{counted(documents - len(sets), 'document repeats', 'documents repeat')} the words of "
        "another. Copies stay on one side of every random split."
    )
    counts = {"documents": documents, "sets": len(sets), "copies": documents - len(sets)}
    shown = [f"{len(rows)} times, first at {example(reading, rows[0])}" for rows in sets[:EXAMPLES]]
    yield _with_own_split(Finding("duplicates", message, counts, shown), reading.corpus, sets)
    yield from _conflicts(reading, [rows for rows in sets if _is_mixed(reading.corpus, rows)])


def near_copies(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    corpus, fingerprints = reading.corpus, terms.fingerprints.tolist()
    sets, texts = [], []
    for rows in _sets(corpus, terms, copy_groups(corpus, terms.rules)):
        if len(different := _grouped(rows, fingerprints.__getitem__)) > 1:
            sets.append(rows)
            texts.append([copies[0] for copies in different])
    if not sets:
        return
    documents, further = sum(map(len, sets)), sum(map(len, texts)) - len(sets)
    message = (
        f"{counted(further, 'text is a near copy', 'texts are near copies')} of another, with only "
        "a few words added, dropped or changed. In textgauge's own splits, no document is judged "
        "by a classifier that saw its near copies."
    )
    counts = {"documents": documents, "sets": len(sets), "copies": further}
    shown = [
        f"{len(rows)} versions, such as {example(reading, rows[0])} and {example(reading, rows[1])}"
        for rows in sorted(texts, key=len, reverse=True)[:EXAMPLES]
    ]
    yield _with_own_split(Finding("near-copies", message, counts, shown), corpus, sets)


def _sets(corpus: Corpus, terms: TermCounts, keys: NDArray[np.uint64]) -> list[Rows]:
    """The documents of one group that share a key, the largest set first. None is wordless."""
    _, which, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    rows = np.flatnonzero((sizes[which] > 1) & (np.diff(terms.matrix.indptr) > 0)).tolist()
    sets = _grouped(rows, lambda row: (which[row], corpus.groups[row] if corpus.groups else None))
    return sorted((rows for rows in sets if len(rows) > 1), key=len, reverse=True)


def _grouped(rows: Iterable[int], key: Callable[[int], Hashable]) -> list[Rows]:
    members = defaultdict(list)
    for row in rows:
        members[key(row)].append(row)
    return list(members.values())


def _with_own_split(finding: Finding, corpus: Corpus, sets: list[Rows]) -> Finding:
    if not (parts := corpus.parts):
        return finding
    crossing = sum({parts[row] == "test" for row in rows} == {True, False} for rows in sets)
    more = f" The corpus's own split has {counted(crossing, 'text')} on both sides."
    counts = finding.counts | {"sets_across_split": crossing}
    return Finding(finding.kind, finding.message + more * bool(crossing), counts, finding.examples)


def _is_mixed(corpus: Corpus, rows: Rows) -> bool:
    return len({frozenset(corpus.labels[row]) for row in rows}) > 1


def _conflicts(reading: Reading, mixed: list[Rows]) -> Iterator[Finding]:
    """Only equal texts are beyond every classifier. "Right." and "Right?" merely share words."""
    corpus, identical, alike = reading.corpus, [], []
    for rows in mixed:
        versions = _grouped(rows, lambda row: corpus.texts and " ".join(corpus.texts[row].split()))
        identical += [same for same in versions if _is_mixed(corpus, same)]
        if not any(_is_mixed(corpus, same) for same in versions):
            alike.append(rows)
    if identical:
        documents = sum(map(len, identical))
        message = (
            f"{counted(len(identical), 'text stands', 'texts stand')} under different labels, in "
            f"{documents:,} documents. No classifier can get them all right."
        )
        if reading.text_columns and 5 * documents > len(corpus):
            cure = " If each row is one label or one vote, merge the rows of a text with "
            message = Message(message, cure, Option("id_column", reading.text_columns[-1]), ".")
        yield _conflict("conflicting-labels", message, reading, identical)
    if alike:
        message = (
            f"{sum(map(len, alike)):,} documents have the same words as one with another label. "
            "They differ only in such things as punctuation, markers, capitals or word order. "
            "The scores on words cannot tell them apart, though a model that reads those may."
        )
        yield _conflict("same-words", message, reading, alike)


def _conflict(kind: str, message: str, reading: Reading, sets: list[Rows]) -> Finding:
    labels, shown = reading.corpus.labels, []
    for first, *rest in sets[:EXAMPLES]:
        other = next(row for row in rest if set(labels[row]) != set(labels[first]))
        one = f"{reading.place(first)} [{', '.join(labels[first])}]"
        one = one if kind == "conflicting-labels" else example(reading, first)
        shown.append(f"{one} and {example(reading, other)}")
    return Finding(kind, message, {"documents": sum(map(len, sets)), "sets": len(sets)}, shown)
