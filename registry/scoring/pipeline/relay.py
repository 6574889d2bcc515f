"""Yielding events from inside a call that can only report to a callback, such as a download."""

from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from textgauge.registry.scoring.pipeline.events import Event

Result = TypeVar("Result")
_SECONDS_TO_TIDY_UP = 3  # after Ctrl-C. A download reports nothing, and is not waited for


class Relay:
    def __init__(self) -> None:
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._stopped = False

    def report(self, event: Event) -> None:
        """For the call that `run` makes. It ends that call once nobody listens any more."""
        if self._stopped:
            raise CancelledError
        self._events.put(event)

    def run(self, call: Callable[[], Result]) -> Generator[Event, None, Result]:
        outcome: Future[Result] = Future()

        def work() -> None:
            try:
                outcome.set_result(call())
            except BaseException as error:
                outcome.set_exception(error)
            self._events.put(None)

        (thread := Thread(target=work, daemon=True)).start()
        try:
            yield from iter(self._events.get, None)
        except BaseException:
            self._stopped = True
            thread.join(_SECONDS_TO_TIDY_UP)
            raise
        return outcome.result()
