"""Storing runs in the background, so that scoring never waits for the disk."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable

from textgauge.bench.study.results import Run

_FIRST_WAIT = 1.0  # seconds
_SHORTEST_WAIT, _LONGEST_WAIT = 3.0, 30.0
_WAIT_PER_COST = 40  # so that writing takes about 2.5% of one core


class BatchWriter:
    """Hands the runs added so far to `store` every few seconds, on a thread of its own."""

    def __init__(self, store: Callable[[list[Run]], None]) -> None:
        self._store = store
        self._waiting: deque[Run] = deque()
        self._stopping = threading.Event()
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._work, name="registry-writer")
        self._thread.start()

    def add(self, runs: Iterable[Run]) -> None:
        self._raise_error()
        self._waiting.extend(runs)

    def stop(self) -> list[Run]:
        """End the thread. Returns the runs that are still to be stored."""
        self._stopping.set()
        self._thread.join()
        self._raise_error()
        return self._take()

    def _work(self) -> None:
        wait = _FIRST_WAIT
        try:
            while not self._stopping.wait(wait):
                if runs := self._take():
                    started = time.monotonic()
                    self._store(runs)
                    cost = time.monotonic() - started
                    wait = min(max(_WAIT_PER_COST * cost, _SHORTEST_WAIT), _LONGEST_WAIT)
        except Exception as error:
            self._error = error

    def _take(self) -> list[Run]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def _raise_error(self) -> None:
        if self._error:
            raise self._error
