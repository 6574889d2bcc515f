"""Run units of work on this machine's cores."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from threading import Event
from typing import TypeVar

from textgauge.bench.execution.stopping import stop_signal

Shared = TypeVar("Shared")
Unit = TypeVar("Unit")
Done = TypeVar("Done")
_UNITS_AHEAD = 16  # per thread: enough to keep working while the caller stores results


def run_on_threads(
    function: Callable[[Shared, Unit], Done],
    work: Sequence[tuple[Shared, Unit]],
    jobs: int,
    release: Callable[[Shared], None],
) -> Generator[Done, None, None]:
    waiting, left = iter(work), Counter(id(shared) for shared, _ in work)
    running: dict[Future[Done], Shared] = {}
    stopped = Event()
    executor = ThreadPoolExecutor(jobs, initializer=stop_signal.set, initargs=(stopped,))
    try:
        while True:
            for shared, unit in islice(waiting, _UNITS_AHEAD * jobs - len(running)):
                running[executor.submit(function, shared, unit)] = shared
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                shared = running.pop(future)
                left[id(shared)] -= 1
                if not left[id(shared)]:
                    release(shared)
                yield future.result()
    finally:
        stopped.set()
        executor.shutdown(wait=False, cancel_futures=True)
