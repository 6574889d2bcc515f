"""Ending a unit of work early. A thread cannot be interrupted, so long work asks now and then."""

from concurrent.futures import CancelledError
from contextvars import ContextVar
from threading import Event

# In a thread that runs units of work: an event that is set once nobody waits for their results.
stop_signal: ContextVar[Event | None] = ContextVar("stop_signal", default=None)


def raise_if_stopped() -> None:
    if (signal := stop_signal.get()) and signal.is_set():
        raise CancelledError
