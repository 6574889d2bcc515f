"""Pilots: small random samples of a corpus, each scored as if it were all that its owner had."""

from typing import NamedTuple

import numpy as np

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.building import Embedded, build_tasks
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import hashed_sample
from textgauge.bench.task.models import BOTH, MODELS, WORDS
from textgauge.bench.task.results import RANDOM, TaskKey, TaskRun

DRAWN_AMONG = 10_000  # the documents that get an embedding by default

# How many pilots of each size a corpus gives. Large ones cost most, and vary least.
_PILOTS = {
    WORDS: {125: 3, 250: 4, 500: 4, 1000: 3, 2000: 1, 4000: 1},
    BOTH: {125: 2, 250: 3, 500: 3, 1000: 2},
}
_SHUFFLED_DOCUMENTS = 250


class Draw(NamedTuple):
    documents: int
    number: int
    shuffled: bool = False  # its labels are dealt out at random, so there is nothing to learn


def draws(pool: int, model: str) -> list[Draw]:
    """Those of a corpus whose curve goes on to `pool` labels, which must be twice a pilot."""
    real = [Draw(size, k) for size, count in _PILOTS[model].items() for k in range(count)]
    every = [*real, Draw(_SHUFFLED_DOCUMENTS, 0, shuffled=True)]
    return [draw for draw in every if 2 * draw.documents <= pool]


def score_pilot(corpus: Corpus, draw: Draw, embedded: Embedded | None = None) -> TaskRun | None:
    """The pilot's random curve. None if no two classes have enough documents in it.

    `embedded` covers the DRAWN_AMONG documents. A draw has the same ones with and without it.
    """
    random = np.random.default_rng([draw.documents, draw.number])
    rows = np.sort(random.choice(_candidates(corpus), draw.documents, replace=False))
    labels = [corpus.labels[row] for row in (random.permutation(rows) if draw.shuffled else rows)]
    pilot = Corpus(
        labels,
        texts=None if corpus.texts is None else [corpus.texts[row] for row in rows],
        matrix=None if corpus.matrix is None else corpus.matrix[rows],
    )
    if embedded:
        vectors = embedded.vectors[np.searchsorted(embedded.rows, rows)]
        embedded = Embedded(np.arange(len(rows)), vectors)
    model = BOTH if embedded else WORDS
    task = build_tasks(pilot, STANDARD, MODELS[model], embedded).get("")
    key = TaskKey("", model, "", RANDOM, TASK_VERSION)
    return run_curve(task, key) if task else None


def _candidates(corpus: Corpus) -> Indices:
    """In order of fingerprint, so that the order of a file's rows changes no draw."""
    fingerprints = count_terms(corpus, STANDARD.terms).fingerprints
    rows = hashed_sample(fingerprints, DRAWN_AMONG)
    return rows[np.argsort(fingerprints[rows], kind="stable")]
