"""The step that embeds a corpus's texts."""

from collections.abc import Generator

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Message, Option
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.representations.embeddings.embedders import (
    Embedder,
    VectorCache,
    choose_embedder,
)
from textgauge.bench.representations.embeddings.model_files import ModelUnavailableError
from textgauge.bench.task.building import Embedded, embed_corpus
from textgauge.registry.scoring.pipeline.events import Downloading, Event, Notice
from textgauge.registry.scoring.pipeline.pace import Pace
from textgauge.registry.scoring.pipeline.relay import Relay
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

    def embed(self, advice: str) -> Generator[Event, None, Embedded | None]:
        """Without the default model work goes on. A notice gives `advice`, and then the option."""
        corpus, request, embedder = self._reading.corpus, self._request, self._embedder
        if embedder is None or corpus.holds_embeddings:
            return None

        def embed() -> Embedded:
            return embed_corpus(
                corpus,
                request.chosen_protocol,
                embedder,
                limit=request.embed_limit,
                cache=self._cache,
                jobs=request.jobs or usable_cores(),
                on_progress=self._count,
            )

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
