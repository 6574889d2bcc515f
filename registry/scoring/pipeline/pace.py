"""Counting a stage's work, and estimating the time that it has left."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from textgauge.registry.scoring.pipeline.events import Progress, Stage

_SECONDS_FOR_A_PACE = 1.0


class Pace:
    """`efforts` has the work of each step that is not `reused`, if steps differ much."""

    def __init__(
        self,
        stage: Stage,
        total: int,
        reused: int = 0,
        compiling: bool = False,
        efforts: Sequence[int] = (),
    ) -> None:
        self.progress = Progress(stage, total, reused, reused, compiling=compiling)
        self._work = [0, *accumulate(efforts)] if efforts else range(total - reused + 1)
        self._first: tuple[float, int] | None = None

    def advance(self, count: int = 1) -> Progress:
        done = self.progress.done + count
        left = self._seconds_left(done)
        self.progress = replace(self.progress, done=done, seconds_left=left, compiling=False)
        return self.progress

    def _seconds_left(self, done: int) -> float | None:
        """Timed from the first finished runs, which may have waited for the compiler."""
        now, work = time.monotonic(), self._work[done - self.progress.reused]
        then, work_then = self._first = self._first or (now, work)
        if now - then < _SECONDS_FOR_A_PACE or work == work_then:
            return None
        return (now - then) * (self._work[-1] - work) / (work - work_then)
