"""A corpus as tasks, one for each group, under one model."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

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
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.principal_axes import PrincipalAxes
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.representations.words import weigh_words
from textgauge.bench.task.features import Features, Indices
from textgauge.bench.task.folds import hashed_sample
from textgauge.bench.task.mistyped import mistyped_labels
from textgauge.bench.task.models import Input, Model, models_for
from textgauge.bench.task.task import MIN_DISTINCT, Task, make_task


class Embedded(NamedTuple):
    rows: Indices  # of the corpus, rising
    vectors: Vectors
    name: str = ""  # of the model, with its revision
    pool: Vectors | None = None  # of a sample of the documents without labels

    def among(self, rows: Indices) -> "Embedded":
        """For `Corpus.take` of these rows, which must rise."""
        kept = np.isin(self.rows, rows)
        return Embedded(np.searchsorted(rows, self.rows[kept]), self.vectors[kept], self.name)


def embed_corpus(
    corpus: Corpus,
    protocol: Protocol,
    embedder: Embedder,
    *,
    limit: int,
    cache: VectorCache,
    jobs: int,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    pool_texts: Sequence[str] = (),
) -> Embedded:
    """A model embeds a random sample of at most `limit` documents. Given vectors are all used."""
    if isinstance(embedder, GivenVectors):
        return Embedded(np.arange(len(corpus)), embedder.vectors, embedder.name)
    rows = hashed_sample(count_terms(corpus, protocol.terms).fingerprints, limit)
    texts = [*texts_of(corpus, rows, protocol), *pool_texts]
    vectors, pool = np.split(embedder.embed(texts, cache, jobs, on_progress), [len(rows)])
    return Embedded(rows, vectors, embedder.name, pool if pool_texts else None)


def inputs_of(corpus: Corpus, embedded: Embedded | None = None) -> set[Input]:
    """What a model can be shown of these documents."""
    if corpus.holds_embeddings:
        return {"vectors"}
    offered: dict[Input, object] = {"words": True, "texts": corpus.texts, "embeddings": embedded}
    return {name for name, present in offered.items() if present}


def first_tasks(corpus: Corpus, protocol: Protocol) -> dict[str, Task]:
    """Under the model that ranks the corpus. One with nothing to tell apart is an error."""
    if tasks := build_tasks(corpus, protocol, models_for(inputs_of(corpus))[0]):
        return tasks
    raise TextgaugeError(
        f"No two classes have {MIN_DISTINCT} different documents each, where near copies count "
        "as one. Add documents, or check which columns hold the text and the labels."
    )


def build_tasks(
    corpus: Corpus, protocol: Protocol, model: Model, embedded: Embedded | None = None
) -> dict[str, Task]:
    """By group, "" in a corpus without groups. A group with nothing to tell apart is missing."""
    counts, tasks = count_terms(corpus, protocol.terms), {}
    copies, mistyped = copy_groups(corpus, protocol.terms), mistyped_labels(corpus, protocol.terms)
    for group, documents in grouped_documents(corpus, counts.fingerprints, copies).items():
        words = vectors = texts = None
        if "words" in model.inputs:
            words = weigh_words(counts, documents.rows, protocol).matrix
        if "vectors" in model.inputs:
            vectors = counts.matrix[documents.rows].toarray()
        if "embeddings" in model.inputs and embedded:
            chosen = np.flatnonzero(np.isin(documents.rows, embedded.rows))
            documents, words = documents.take(chosen), None if words is None else words[chosen]
            vectors = embedded.vectors[np.searchsorted(embedded.rows, documents.rows)]
        if "texts" in model.inputs:
            texts = np.array(texts_of(corpus, documents.rows, protocol), np.object_)
        features_of = partial(as_features, words, vectors, texts)
        if task := make_task(documents, model, features_of, protocol.seed, mistyped):
            tasks[group or ""] = task
    return tasks


def texts_of(corpus: Corpus, rows: Indices, protocol: Protocol) -> list[str]:
    """As the protocol cleans them. A corpus that came as a matrix has none."""
    every = corpus.texts
    texts = [every[row] for row in rows.tolist()] if every else []
    return list(map(clean_text, texts)) if protocol.terms.clean else texts


def as_features(
    words: sparse.csr_array | None, vectors: NDArray | None, texts: NDArray | None, kept: Indices
) -> Features:
    """The `kept` rows of whichever inputs a model has."""
    words, vectors, texts = (
        None if part is None else part[kept] for part in (words, vectors, texts)
    )
    embeddings = None if vectors is None else PrincipalAxes.fit(vectors).transform(vectors)
    return Features.of(words, embeddings, texts)
