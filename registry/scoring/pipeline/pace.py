"""Counting a stage's work, and estimating the time that it has left."""

import time
from dataclasses import replace

from textgauge.registry.scoring.pipeline.events import Progress, Stage

_SECONDS_FOR_A_PACE = 1.0


class Pace:
    def __init__(self, stage: Stage, total: int, reused: int = 0, compiling: bool = False) -> None:
        self.progress = Progress(stage, total, reused, reused, compiling=compiling)
        self._first: tuple[float, int] | None = None

    def advance(self, count: int = 1) -> Progress:
        done = self.progress.done + count
        left = self._seconds_left(done)
        self.progress = replace(self.progress, done=done, seconds_left=left, compiling=False)
        return self.progress

    def _seconds_left(self, done: int) -> float | None:
        """Timed from the first finished runs, which may have waited for the compiler."""
        now = time.monotonic()
        then, done_then = self._first = self._first or (now, done)
        if now - then < _SECONDS_FOR_A_PACE or done == done_then:
            return None
        return (now - then) * (self.progress.total - done) / (done - done_then)
