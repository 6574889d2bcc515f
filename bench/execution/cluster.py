"""Run units of work on a Dask cluster. Workers only compute; results return to the caller."""

import logging
import pickle
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import version
from itertools import groupby, islice
from queue import Empty, SimpleQueue
from typing import Any

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution.threads import Done, Shared, Unit
from textgauge.bench.memory import worker_limit
from textgauge.bench.methods import METHODS

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 120  # a scheduler may be busy taking in a large matrix
_WORKER_SECONDS = 60  # how long a cluster may be without workers
_LOOK_SECONDS = 1.0  # between looks at who has joined or left
_UNITS_AHEAD = 4  # per thread of the cluster
_AGAIN = "run the command again: finished results are kept."
_OTHER_RELEASE = f"lacks this release of textgauge. Install it on every worker and {_AGAIN}"
_log = logging.getLogger(__name__)


def run_on_cluster(
    function: Callable[[Shared, Unit], Done], work: Sequence[tuple[Shared, Unit]], address: str
) -> Generator[Done, None, None]:
    with _connect(address) as client:
        from distributed import KilledWorker

        workers, waiting = _Workers(client, address), _submissions(client, function, work)
        left = len(work)
        running: set[Any] = set()
        finished: SimpleQueue[Any] = SimpleQueue()
        try:
            while left:
                room = _UNITS_AHEAD * workers.threads() - len(running)
                for future in islice(waiting, max(0, room)):
                    running.add(future)
                    future.add_done_callback(finished.put)
                try:
                    future = finished.get(timeout=_LOOK_SECONDS)
                except Empty:
                    continue
                release, done = future.result()
                if release != _release():  # it joined since the last look
                    raise TextgaugeError(f"A worker {_OTHER_RELEASE}")
                running.remove(future)
                left -= 1
                yield done
        except KilledWorker as error:
            raise TextgaugeError(
                "Several of the cluster's workers died on the same unit of work. "
                f"Give them more memory and {_AGAIN}"
            ) from error
        except Exception as error:
            # Dask reports a lost scheduler in many ways, some of them a bare Exception.
            if isinstance(error, OSError | CancelledError) or client.status != "running":
                raise TextgaugeError(
                    f"The Dask scheduler at {address} has stopped answering. Start it and {_AGAIN}"
                ) from error
            if not isinstance(error, TextgaugeError):
                workers.look()  # a stranger among the workers would be the cause
            raise


def _submissions(
    client: Any, function: Callable[[Shared, Unit], Done], work: Sequence[tuple[Shared, Unit]]
) -> Iterator[Any]:
    for _, together in groupby(work, key=lambda item: id(item[0])):
        items = list(together)
        # A task, unlike scattered data, is made again if the workers that hold it die.
        # Each worker fetches it once, and drops it after its last unit.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(pickle.loads, pickle.dumps(items[0][0]), pure=False)
        for _, unit in items:
            yield client.submit(partial(_run_unit, function, unit), shared, pure=False)


def _run_unit(
    function: Callable[[Shared, Unit], Done], unit: Unit, shared: Shared
) -> tuple[str, Done]:
    from distributed import get_worker

    worker_limit.set(get_worker().memory_manager.memory_limit)
    return _release(), function(shared, unit)


class _Workers:
    """Follows the workers as they come and go, and checks the release of each."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads: dict[str, int] = {}
        self._looked, self._alone_since = -_LOOK_SECONDS, 0.0

    def threads(self) -> int:
        if time.monotonic() - self._looked >= _LOOK_SECONDS:
            self.look()
        return sum(self._threads.values())

    def look(self) -> None:
        threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=_ANSWER_SECONDS)
        for worker in threads.keys() - self._threads.keys():
            self._check(worker)
        self._threads, self._looked = threads, time.monotonic()
        if threads:
            self._alone_since = 0.0
        elif not self._alone_since:
            self._alone_since = self._looked
            _log.warning("The cluster has no worker. Waiting %d s for one.", _WORKER_SECONDS)
        elif self._looked - self._alone_since > _WORKER_SECONDS:
            raise TextgaugeError(
                f"The scheduler at {self._address} has no worker. Start one and {_AGAIN}"
            )

    def _check(self, worker: str) -> None:
        with suppress(OSError):  # it has left again
            try:
                same = self._client.run(_release, workers=[worker]) == {worker: _release()}
            except (ImportError, AttributeError):
                same = False
            if not same:
                raise TextgaugeError(f"The worker at {worker} {_OTHER_RELEASE}")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise TextgaugeError(
            "Running on a cluster needs Dask. Install textgauge with its `cluster` extra."
        ) from error
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TextgaugeError(
            f"No Dask scheduler answers at {address}. Start one, or leave out the scheduler."
        ) from error


@cache
def _release() -> str:
    versions = {name: method.version for name, method in METHODS.items()}
    return f"{version('textgauge')} {versions}"
