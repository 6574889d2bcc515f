"""Pilots: small random samples of a corpus, each scored as if it were all that its owner had."""

from collections.abc import Sequence
from dataclasses import replace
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
from textgauge.bench.task.labelling.measuring import judge_on_pool
from textgauge.bench.task.labelling.pool_sample import sample_of
from textgauge.bench.task.labelling.project import Project
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.models import BOTH, MODELS, WORDS
from textgauge.bench.task.results import RANDOM, TaskKey, TaskRun
from textgauge.maintenance.forecast.projects import label_by_margin

DRAWN_AMONG = 10_000  # the documents that get an embedding by default

# How many pilots of each size a corpus gives. Large ones cost most, and vary least.
_PILOTS = {
    WORDS: {125: 3, 250: 4, 500: 4, 1000: 3, 2000: 1, 4000: 1},
    BOTH: {125: 1, 250: 2, 500: 1},
}
_SHUFFLED_DOCUMENTS = 250
# How many of them are scored with their pool too, and how far one goes on with chosen labels.
_WITH_POOL = {WORDS: {125: 1, 250: 3, 500: 2, 1000: 1, 2000: 1}, BOTH: {125: 1, 250: 2, 500: 1}}
_CHOSEN_UP_TO = {WORDS: (500, 1000, 2000), BOTH: (500, 1000)}


class Draw(NamedTuple):
    documents: int
    number: int
    shuffled: bool = False  # its labels are dealt out at random, so there is nothing to learn


_FIRST_OF_A_PROJECT = Draw(250, 0)


def draws(pool: int, model: str) -> list[Draw]:
    """Those of a corpus whose curve goes on to `pool` labels, which must be twice a pilot."""
    real = [Draw(size, k) for size, count in _PILOTS[model].items() for k in range(count)]
    every = [*real, Draw(_SHUFFLED_DOCUMENTS, 0, shuffled=True)] if model == WORDS else real
    return [draw for draw in every if 2 * draw.documents <= pool]


def stops_with_pool(draw: Draw, pool: int, model: str) -> list[int]:
    """The numbers of labels at which a draw is scored with its pool. Past its own, it chooses."""
    if draw.shuffled or draw.number >= _WITH_POOL[model].get(draw.documents, 0):
        return []
    chosen = _CHOSEN_UP_TO[model] if draw == _FIRST_OF_A_PROJECT else ()
    return [draw.documents, *(stop for stop in chosen if 4 * stop <= pool)]


class Population:
    """The documents of a corpus that pilots are drawn among.

    `embedded` covers the DRAWN_AMONG documents. A draw has the same ones with and without it.
    """

    def __init__(self, corpus: Corpus, embedded: Embedded | None = None) -> None:
        fingerprints = count_terms(corpus, STANDARD.terms).fingerprints
        rows = hashed_sample(fingerprints, DRAWN_AMONG)
        self._corpus = replace(corpus.take(rows.tolist()), parts=None)
        self._embedded = embedded and embedded.among(rows)
        # In order of fingerprint, so that the order of a file's rows changes no draw.
        self._candidates = np.argsort(fingerprints[rows], kind="stable")
        # No rank is waiting, so the compiled solver serves throughout.
        self._model = replace(MODELS[BOTH if embedded else WORDS], uncompiled=None)

    def curve(self, draw: Draw) -> TaskRun | None:
        """The pilot's random curve. None if no two classes have enough documents in it."""
        random = np.random.default_rng([draw.documents, draw.number])
        rows = self._drawn(draw, random)
        pilot = self._corpus.take(rows.tolist())
        if draw.shuffled:
            pilot = replace(
                pilot, labels=self._corpus.take(random.permutation(rows).tolist()).labels
            )
        embedded = self._embedded and self._embedded.among(rows)
        task = build_tasks(pilot, STANDARD, self._model, embedded).get("")
        key = TaskKey("", self._model.name, "", RANDOM, TASK_VERSION)
        return run_curve(task, key) if task else None

    def todays(self, draw: Draw, stops: Sequence[int]) -> list[Today]:
        """At each of `stops_with_pool`, with all other documents as the pool."""
        first = self._drawn(draw, np.random.default_rng([draw.documents, draw.number]))
        states = [first]
        if len(stops) > 1:
            whole = build_tasks(self._corpus, STANDARD, self._model, self._embedded)[""]
            states += label_by_margin(whole, first, stops[1:])
        return [self._today(np.sort(rows), draw.documents) for rows in states]

    def _drawn(self, draw: Draw, random: np.random.Generator) -> Indices:
        return np.sort(random.choice(self._candidates, draw.documents, replace=False))

    def _today(self, rows: Indices, random_labels: int) -> Today:
        corpus, rest = self._corpus, np.setdiff1d(self._candidates, rows)
        sample = rest[sample_of(corpus.take(rest.tolist()))]
        pool = replace(corpus.take(sample.tolist()), labels=[()] * len(sample))
        vectors = self._embedded.vectors[np.concatenate([rows, sample])] if self._embedded else None
        chosen = len(rows) > random_labels
        known = Today(len(rows), chosen, random_labels * chosen, len(rest))
        return judge_on_pool(Project(corpus.take(rows.tolist()), pool, STANDARD, vectors), known, 1)
