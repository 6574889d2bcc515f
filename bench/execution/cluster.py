"""Run units of work on a Dask cluster. Workers only compute; results return to the caller."""

import pickle
import warnings
from collections.abc import Generator, Sequence
from functools import partial
from itertools import groupby, islice
from typing import Any

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution.units import Unit, run_unit
from textgauge.bench.methods import METHODS
from textgauge.bench.study.dataset import Dataset
from textgauge.bench.study.results import Run

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_UNITS_AHEAD = 4  # per thread of the cluster


def run_on_cluster(
    work: Sequence[tuple[Dataset, Unit]], address: str
) -> Generator[list[Run], None, None]:
    with _connect(address) as client:
        from distributed import KilledWorker, as_completed

        def submissions() -> Generator[Any, None, None]:
            for dataset, units in groupby(work, key=lambda item: item[0]):
                # A task, unlike scattered data, is made again if the workers that hold it die.
                # Each worker fetches it once, and drops it after its last unit.
                with warnings.catch_warnings():
                    warnings.filterwarnings("ignore", "Sending large graph")
                    shared = client.submit(pickle.loads, pickle.dumps(dataset), pure=False)
                for _, unit in units:
                    yield client.submit(partial(run_unit, unit=unit), shared, pure=False)

        waiting = submissions()
        ahead = _UNITS_AHEAD * sum(client.nthreads().values())
        running = as_completed(islice(waiting, ahead), loop=client.loop)
        try:
            for future in running:
                running.update(islice(waiting, 1))
                yield future.result()
        except KilledWorker as error:
            raise TextgaugeError(
                "Several of the cluster's workers died on the same unit of work. "
                "Give them more memory and run the command again: finished results are kept."
            ) from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise TextgaugeError(
            "Running on a cluster needs Dask. Install textgauge with its `cluster` extra."
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TextgaugeError(
            f"No Dask scheduler answers at {address}. Start one, or leave out the scheduler."
        ) from error
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        same = all(versions == _versions() for versions in client.run(_versions).values())
    except (TimeoutError, ImportError) as error:
        client.close()
        raise TextgaugeError(
            f"The scheduler at {address} has no worker with textgauge installed. Start one."
        ) from error
    if not same:
        client.close()
        raise TextgaugeError("A worker has another release of textgauge. Install this one on all.")
    return client


def _versions() -> dict[str, int]:
    return {name: method.version for name, method in METHODS.items()}
