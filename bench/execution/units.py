"""Run units of work, `function(shared, unit)`, on this machine's threads or on a cluster."""

from collections.abc import Callable, Generator, Sequence

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution.cluster import run_on_cluster
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.execution.threads import Done, Shared, Unit, run_on_threads


def run_units(
    function: Callable[[Shared, Unit], Done],
    work: Sequence[tuple[Shared, Unit]],
    jobs: int | None = None,
    scheduler: str | None = None,
    release: Callable[[Shared], None] = lambda shared: None,
) -> Generator[Done, None, None]:
    """Yield each unit's result as it finishes. Close the generator to stop.

    Units that share data should stand together in `work`: a cluster is then sent that data once.
    For a cluster, `function` must be importable and the rest picklable. `release` is called on
    this machine's shared data after its last unit.
    """
    if jobs is not None and jobs < 1:
        raise TextgaugeError(f"{jobs} jobs cannot do the work. Use 1 or more.")
    if scheduler and work:
        return run_on_cluster(function, work, scheduler)
    return run_on_threads(function, work, jobs or usable_cores(), release)
