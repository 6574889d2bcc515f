"""Samples of real corpora with known wrong labels, for the benchmarks of `check` and `compare`."""

import zlib
from typing import NamedTuple

import numpy as np
import pandas as pd

from tests.checking import check_of
from tests.conftest import SHARED
from tests.speed.task_accuracy import read
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.task.building import Embedded, embed_corpus
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.vector_cache import StoredVectors

# The check was designed without these, English and not.
FRESH = """annomi_therapist app_reviews cancer_hallmarks congress_bills environmental_claims
    health_advice jira_issue_types manifestos_uk mrda_acts mwpd_products pricerunner_titles
    promise_requirements screening_ace vetclaims_roles""".split()  # noqa: SIM905
OTHER_LANGUAGES = """argument_stance_sv armanemo_fa cricket_bn economic_headlines_nl facebook_cs
    facebook_he hatebr_pt multiemotions_it student_feedback_vi truevoice_th
    unfair_tos_pl""".split()  # noqa: SIM905
FLIPPED = 0.05


class Sample(NamedTuple):
    texts: np.ndarray
    labels: np.ndarray
    vectors: np.ndarray | None

    def take(self, rows):
        return Sample(*(None if each is None else each[rows] for each in self))

    def relabelled(self, labels):
        return self._replace(labels=labels)

    def check(self, **how):
        rows = np.arange(len(self.texts))
        embedded = None if self.vectors is None else Embedded(rows, self.vectors)
        source = list(self.texts), list(self.labels)
        return check_of(source, embedded, ReadOptions(exact_labels=True), **how)


def shuffled(name, scratch):
    """The corpus's documents that have one label, in a fixed random order."""
    path = SHARED / "fresh" / f"{name}.parquet"
    sample = _sample(read_corpus(path) if path.exists() else read(name), scratch)
    return sample.take(np.random.default_rng(zlib.crc32(name.encode())).permutation(len(sample[0])))


def real_errors(scratch):
    """Issues with the type that their tracker gives, and the type that researchers gave them."""
    frame = pd.read_parquet(SHARED / "fresh" / "extras" / "errors_jira.parquet")
    reading = read_corpus(frame[["text", "label"]])
    sample, wrong = _sample(reading, scratch), frame["wrong"].to_numpy(bool)[reading.input_rows]
    other = np.where(sample.labels == "bug", "not_bug", "bug")
    return sample, np.where(wrong, other, sample.labels).astype(object)


def _sample(reading, scratch):
    """With the default model's vectors, if it is English."""
    corpus, cache = reading.corpus, StoredVectors(Registry(scratch), None)
    rows, vectors = np.arange(len(corpus)), None
    if reading.name not in OTHER_LANGUAGES:
        model = choose_embedder("default", reading)
        embedded = embed_corpus(corpus, STANDARD, model, limit=10_000, cache=cache, jobs=1)
        rows, vectors = embedded.rows, np.float32(embedded.vectors)
    texts = np.array([corpus.texts[row] for row in rows], object)
    labels = np.array([", ".join(corpus.labels[row]) for row in rows], object)
    return Sample(texts, labels, vectors).take([len(corpus.labels[row]) == 1 for row in rows])


def flip(labels, seed, vectors=None):
    """5% of the labels changed: to any other class, or to the one with the nearest mean vector."""
    rng, (names, number) = np.random.default_rng(seed), np.unique(labels, return_inverse=True)
    rows = rng.choice(len(labels), round(FLIPPED * len(labels)), replace=False)
    if vectors is None:
        number[rows] = (number[rows] + rng.integers(1, len(names), len(rows))) % len(names)
    else:
        means = np.array([vectors[number == k].mean(axis=0) for k in range(len(names))])
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        number[rows] = (means @ means.T - 9 * np.eye(len(names))).argmax(axis=1)[number[rows]]
    return names[number]
