"""Saving a recording in the background, so that scoring never waits for the disk."""

import threading
import time
from collections.abc import Callable
from typing import Self

from textgauge.registry.db.faults import RegistryBusyError
from textgauge.registry.scoring.recording import Recording

_FIRST_WAIT = 1.0  # seconds
_SHORTEST_WAIT, _LONGEST_WAIT = 3.0, 30.0
_WAIT_PER_COST = 40  # so that writing takes about 2.5% of one core


class Autosave:
    """Saves every few seconds while the block runs, and at its end, after Ctrl-C too.

    A registry that another program holds stops nothing. `obstacle` then says who holds it, and the
    end of the block waits for as long as it takes, calling `while_waiting` now and then.
    """

    def __init__(self, recording: Recording, while_waiting: Callable[[], None]) -> None:
        self.obstacle: str | None = None
        self._recording, self._while_waiting = recording, while_waiting
        self._stopping = threading.Event()
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._work, name="autosave")

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.wait_until_saved()

    def save_now(self) -> bool:
        """Returns False if the registry is held, and the results are still waiting."""
        try:
            self._recording.save()
        except RegistryBusyError as error:
            self.obstacle = (
                f"{error.cause} Scoring goes on, and the results wait in memory until the "
                "registry is free. They are lost if scoring is ended before then."
            )
            return False
        self.obstacle = None
        return True

    def wait_until_saved(self) -> None:
        while not self.save_now():  # each try waits some seconds for the registry
            self._while_waiting()

    def raise_error(self) -> None:
        """Raise the error that has ended the saving in the background, if one has."""
        if self._error:
            raise self._error

    def _work(self) -> None:
        wait = _FIRST_WAIT
        try:
            while not self._stopping.wait(wait):
                if self._recording.has_unsaved_results():
                    started = time.monotonic()
                    saved = self.save_now()
                    cost = time.monotonic() - started if saved else 0
                    wait = min(max(_WAIT_PER_COST * cost, _SHORTEST_WAIT), _LONGEST_WAIT)
        except Exception as error:
            self._error = error
