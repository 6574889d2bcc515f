"""Saving a recording in the background, so that scoring never waits for the disk."""

import logging
import threading
import time

from textgauge.registry.db.faults import RegistryBusyError
from textgauge.registry.scoring.recording import Recording

_FIRST_WAIT = 1.0  # seconds
_SHORTEST_WAIT, _LONGEST_WAIT = 3.0, 30.0
_WAIT_PER_COST = 40  # so that writing takes about 2.5% of one core
_log = logging.getLogger(__name__)


class Autosave:
    """Saves every few seconds between `start` and `stop`.

    A registry that another program holds stops nothing. `obstacle` then says who holds it.
    """

    def __init__(self, recording: Recording) -> None:
        self.obstacle: str | None = None
        self._recording = recording
        self._stopping = threading.Event()
        self._saved_at = float("-inf")
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._work, name="autosave")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Save what is left, waiting for the registry for as long as it takes."""
        self._stopping.set()
        self._thread.join()
        if not self.save_now():
            _log.warning(self.obstacle)
            while not self.save_now():
                pass  # each try waits some seconds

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
        self.obstacle, self._saved_at = None, time.monotonic()
        return True

    def raise_error(self) -> None:
        """Raise the error that has ended the saving in the background, if one has."""
        if self._error:
            raise self._error

    def _work(self) -> None:
        wait = pause = _FIRST_WAIT
        try:
            while not self._stopping.wait(pause):
                started = time.monotonic()
                if (pause := self._saved_at + wait - started) > 0:  # the scoring has just saved
                    continue
                if self._recording.has_unsaved_results():
                    saved = self.save_now()
                    cost = time.monotonic() - started if saved else 0
                    wait = min(max(_WAIT_PER_COST * cost, _SHORTEST_WAIT), _LONGEST_WAIT)
                pause = wait
        except Exception as error:
            self._error = error
