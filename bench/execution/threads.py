"""Run units of work on this machine's cores."""

from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from textgauge.bench.execution.units import Unit, run_unit
from textgauge.bench.study.dataset import Dataset
from textgauge.bench.study.results import Run

_UNITS_AHEAD = 16  # per thread: enough to keep working while the caller stores results


def run_on_threads(
    work: Sequence[tuple[Dataset, Unit]], jobs: int
) -> Generator[list[Run], None, None]:
    waiting, left = iter(work), Counter(dataset for dataset, _ in work)
    running: dict[Future[list[Run]], Dataset] = {}
    executor = ThreadPoolExecutor(jobs)
    try:
        while True:
            for dataset, unit in islice(waiting, _UNITS_AHEAD * jobs - len(running)):
                running[executor.submit(run_unit, dataset, unit)] = dataset
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                dataset = running.pop(future)
                left[dataset] -= 1
                if not left[dataset]:
                    dataset.release()
                yield future.result()
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
