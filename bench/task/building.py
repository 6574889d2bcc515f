"""A corpus as tasks, one for each group, under one model."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from textgauge.bench.corpora.cleaning import clean_text
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.documents import grouped_documents
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.embeddings.embedders import (
    Embedder,
    GivenVectors,
    VectorCache,
    Vectors,
)
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.representations.words import weigh_words
from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import hashed_sample
from textgauge.bench.task.task import MIN_DISTINCT, Task, make_task


class Embedded(NamedTuple):
    rows: Indices  # of the corpus, rising
    vectors: Vectors
    name: str = ""  # of the model, with its revision


def embed_corpus(
    corpus: Corpus,
    protocol: Protocol,
    embedder: Embedder,
    *,
    limit: int,
    cache: VectorCache,
    jobs: int,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Embedded:
    """A model embeds a random sample of at most `limit` documents. Given vectors are all used."""
    if isinstance(embedder, GivenVectors):
        return Embedded(np.arange(len(corpus)), embedder.vectors, embedder.name)
    rows, every = (
        hashed_sample(count_terms(corpus, protocol.terms).fingerprints, limit),
        corpus.texts,
    )
    texts = [every[row] for row in rows.tolist()] if every else []
    cleaned = list(map(clean_text, texts)) if protocol.terms.clean else texts
    return Embedded(rows, embedder.embed(cleaned, cache, jobs, on_progress), embedder.name)


def tasks_on_words(corpus: Corpus, protocol: Protocol) -> dict[str, Task]:
    """As `build_tasks`, but a corpus with nothing to tell apart is an error."""
    if tasks := build_tasks(corpus, protocol):
        return tasks
    raise TextgaugeError(
        f"No two classes have {MIN_DISTINCT} different documents each. Add documents, "
        "or check which columns hold the text and the labels."
    )


def build_tasks(
    corpus: Corpus, protocol: Protocol, embedded: Embedded | None = None
) -> dict[str, Task]:
    """By group, "" in a corpus without groups. A group with nothing to tell apart is missing."""
    counts, tasks = count_terms(corpus, protocol.terms), {}
    for group, documents in grouped_documents(corpus, counts.fingerprints).items():
        if corpus.holds_embeddings:
            words, vectors = None, counts.matrix[documents.rows].toarray()
        else:
            words, vectors = weigh_words(counts, documents.rows, protocol).matrix, None
            if embedded:
                chosen = np.flatnonzero(np.isin(documents.rows, embedded.rows))
                documents, words = documents.take(chosen), words[chosen]
                vectors = embedded.vectors[np.searchsorted(embedded.rows, documents.rows)]
        if task := make_task(documents, words, vectors, protocol.seed):
            tasks[group or ""] = task
    return tasks
