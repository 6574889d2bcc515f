"""How much memory this process may use."""

from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

import psutil

# Set while a cluster's worker, which may have a limit of its own, runs a unit of work.
worker_limit: ContextVar[int | None] = ContextVar("worker_limit", default=None)
_OWN_GROUPS, _ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def usable_memory() -> int:
    """In bytes: the machine's memory, or less under a container, a job scheduler or a worker."""
    return min(filter(None, [psutil.virtual_memory().total, worker_limit.get(), *_group_limits()]))


def _group_limits() -> Iterator[int]:
    """Those of Linux's control groups, in either version. The limit of a parent group binds too."""
    for line in _OWN_GROUPS.read_text().splitlines() if _OWN_GROUPS.exists() else ():
        _, controller, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        for folder in (group, *group.parents):
            for file in ("memory.max", "memory.limit_in_bytes"):
                with suppress(OSError, ValueError):  # no such file, or "max"
                    yield int((_ALL_GROUPS / controller / folder / file).read_text())
