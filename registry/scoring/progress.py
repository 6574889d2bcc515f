"""How far a scoring has come, for whoever shows it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from textgauge.bench.audit import Finding
from textgauge.bench.errors import Message

Stage = Literal["words", "embedding", "embeddings", "check", "classes"]
STAGES: dict[str, str] = {  # in order
    "words": "Scoring the whole task",
    "embedding": "Embedding the texts",
    "embeddings": "Scoring the whole task with embeddings",
    "check": "Checking the labels",
    "classes": "Scoring each class",
}
_SECONDS_FOR_A_PACE = 1.0


@dataclass(frozen=True)
class Progress:
    """Counts within one stage: of folds, texts or runs. `done` includes those found stored."""

    name: str  # that the corpus is stored under
    findings: Sequence[Finding]
    stage: Stage = "words"
    done: int = 0
    total: int = 0
    reused: int = 0
    seconds_left: float | None = None
    compiling: bool = False  # until the first runs have finished
    stored_models: tuple[str, ...] = ()  # whose whole-task scores can now be read
    download: str | None = None  # announces a model's download
    notices: tuple[Message, ...] = ()  # all so far, on what is missing from the results
    obstacle: str | None = None  # why finished runs cannot be stored just now
    save_now: Callable[[], bool] = field(default=lambda: True, repr=False)  # from any thread


class Tracker:
    """Keeps the progress, and hands it on after each change."""

    def __init__(self, progress: Progress, on_change: Callable[[Progress], None]) -> None:
        self.progress, self._on_change = progress, on_change
        self._first: tuple[float, int] | None = None

    def begin(self, stage: Stage, total: int, reused: int = 0, compiling: bool = False) -> None:
        self._first = None
        counts = {"done": reused, "total": total, "reused": reused}
        self.change(stage=stage, seconds_left=None, compiling=compiling, **counts)

    def advance(self, count: int = 1) -> None:
        done = self.progress.done + count
        self.change(done=done, seconds_left=self._seconds_left(done), compiling=False)

    def count_embedded(self, done: int, total: int) -> None:
        if self.progress.stage != "embedding":
            self.begin("embedding", total)
        self.advance(done - self.progress.done)

    def say(self, notice: str) -> None:
        self.change(notices=(*self.progress.notices, Message(notice)))

    def announce(self, download: str) -> None:
        self.change(download=download)

    def change(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)
        self._on_change(self.progress)

    def _seconds_left(self, done: int) -> float | None:
        """Timed from the first finished runs, which may have waited for the compiler."""
        now = time.monotonic()
        then, done_then = self._first = self._first or (now, done)
        if now - then < _SECONDS_FOR_A_PACE or done == done_then:
            return None
        return (now - then) * (self.progress.total - done) / (done - done_then)
