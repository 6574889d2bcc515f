"""Reading a data folder that cannot be written to."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.registry.bundles import reference
from textgauge.registry.db import connections, erasure, migrations, sql


def is_read_only(home: Path, path: Path) -> bool:
    return home.is_dir() and any(p.exists() and not os.access(p, os.W_OK) for p in (home, path))


@contextmanager
def connect(path: Path) -> Iterator[DuckDBPyConnection]:
    """The file if it is up to date, and otherwise a copy in memory that has been made so."""
    if path.exists():
        with connections.connect(path, read_only=True) as db:
            if erasure.is_due(db):
                _warn_of_erasure(path)
            if migrations.is_current(db, path) and reference.is_loaded(db):
                yield db
                return
    changed = [p.stat().st_mtime_ns for p in (path, connections.log_of(path)) if p.exists()]
    copy = _copy_in_memory(path, (*changed, reference.stamp()))
    with connections.quiet(copy.cursor()) as db:
        yield db


@lru_cache(1)
def _copy_in_memory(path: Path, state: object) -> DuckDBPyConnection:
    db = connections.in_memory()
    if path.exists():
        db.execute(f"ATTACH {sql.literal(path)} AS stored (READ_ONLY)")
        db.execute("COPY FROM DATABASE stored TO memory; DETACH stored")
    migrations.run_scripts(db)
    if not reference.is_loaded(db):
        reference.load(db)
    return db


@cache
def _warn_of_erasure(path: Path) -> None:
    logging.getLogger(__name__).warning(
        "Warning: Words of a deleted corpus are still in %s, which is read-only. Any textgauge "
        "command that may write to it will remove them.",
        path,
    )
