"""The step that embeds a corpus's texts."""

from collections.abc import Callable, Generator
from functools import partial

import numpy as np

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.representations.embeddings.embedders import (
    Embedder,
    GivenVectors,
    VectorCache,
    Vectors,
    choose_embedder,
)
from textgauge.bench.representations.embeddings.model_files import ModelUnavailableError
from textgauge.bench.task.building import Embedded, embed_corpus, texts_of
from textgauge.bench.task.features import Indices
from textgauge.bench.task.labelling.project import pool_corpus
from textgauge.registry.scoring.pipeline.events import Downloading, Event, Notice
from textgauge.registry.scoring.pipeline.pace import Pace
from textgauge.registry.scoring.pipeline.relay import Relay, Result
from textgauge.registry.scoring.request import ScoreRequest


class EmbeddingStep:
    """It has two parts, so that a mistaken choice of model is refused before any scoring."""

    def __init__(self, reading: Reading, request: ScoreRequest, cache: VectorCache) -> None:
        self._reading, self._request, self._cache = reading, request, cache
        self._relay = Relay()
        self._embedder: Embedder | None = None
        self._pace: Pace | None = None

    def choose_model(self) -> Generator[Event, None, None]:
        self._embedder = yield from self._relay.run(
            lambda: choose_embedder(self._request.embeddings, self._reading, self._announce)
        )

    def embed(
        self, advice: str, pool: Indices | None = None
    ) -> Generator[Event, None, Embedded | None]:
        """Without the default model work goes on. A notice gives `advice`, and then the option.

        The documents at the positions `pool` in the pool are embedded too.
        """
        corpus, request, embedder = self._reading.corpus, self._request, self._embedder
        if embedder is None or corpus.holds_embeddings:
            return None

        positions = np.empty(0, np.intp) if pool is None else pool
        protocol = request.chosen_protocol

        def embed() -> Embedded:
            return embed_corpus(
                corpus,
                protocol,
                embedder,
                limit=request.embed_limit,
                cache=self._cache,
                jobs=request.jobs or usable_cores(),
                on_progress=self._count,
                pool_texts=texts_of(pool_corpus(self._reading.pool), positions, protocol),
            )

        embedded = yield from self._run(embed, advice)
        if embedded and isinstance(embedder, GivenVectors) and embedder.pool is not None:
            return embedded._replace(pool=embedder.pool[positions])
        return embedded

    @property
    def has_model(self) -> bool:
        return self._embedder is not None and not self._reading.corpus.holds_embeddings

    def embed_project(self, pool: Indices, advice: str) -> Generator[Event, None, Vectors | None]:
        """The vectors of all labelled documents, then of those at these positions in the pool."""
        reading, request, embedder = self._reading, self._request, self._embedder
        if embedder is None or not self.has_model:
            return None
        if isinstance(embedder, GivenVectors):
            if embedder.pool is None:
                raise TextgaugeError(
                    f"The pool has no vectors. Give all {reading.pool.input_row_count:,}, one for "
                    "each row of the corpus and then of the pool's files, to ",
                    Option("embeddings"),
                    ".",
                )
            return np.vstack([embedder.vectors, embedder.pool[pool]])
        protocol, jobs = request.chosen_protocol, request.jobs or usable_cores()
        texts = texts_of(reading.corpus, np.arange(len(reading.corpus)), protocol)
        texts += texts_of(pool_corpus(reading.pool), pool, protocol)
        embed = partial(embedder.embed, texts, self._cache, jobs, self._count)
        return (yield from self._run(embed, advice))

    def _run(
        self, embed: Callable[[], Result], advice: str
    ) -> Generator[Event, None, Result | None]:
        try:
            return (yield from self._relay.run(embed))
        except ModelUnavailableError as error:
            yield Notice(Message(error.message, f" {advice} ", Option("embeddings"), "."))
            return None

    def _announce(self, download: str) -> None:
        self._relay.report(Downloading(download))

    def _count(self, done: int, total: int) -> None:
        if self._pace is None:
            self._pace = Pace("embedding", total)
            self._relay.report(self._pace.progress)
        self._relay.report(self._pace.advance(done - self._pace.progress.done))
