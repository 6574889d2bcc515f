"""Opening a DuckDB file, always with the same settings."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

STORAGE_VERSION = "v1.4.0"  # so that a newer DuckDB never writes what an older one cannot read
_CONFIG: dict[str, Any] = {
    "storage_compatibility_version": STORAGE_VERSION,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


@contextmanager
def connect(path: Path, *, read_only: bool = False) -> Iterator[DuckDBPyConnection]:
    with quiet(duckdb.connect(path, read_only=read_only, config=_CONFIG)) as db:
        if read_only:
            yield db
            return
        # DuckDB would make the log readable by everyone, whatever the file's permissions.
        log = log_of(path)
        log.touch(mode=path.stat().st_mode & 0o777)
        try:
            yield db
        finally:
            db.close()
            with suppress(FileNotFoundError):
                if log.stat().st_size == 0:
                    log.unlink()


def in_memory() -> DuckDBPyConnection:
    return quiet(duckdb.connect(config=_CONFIG))


def quiet(db: DuckDBPyConnection) -> DuckDBPyConnection:
    return db.execute("SET enable_progress_bar = false")  # it would be drawn into exported tables


def log_of(path: Path) -> Path:
    """DuckDB's write-ahead log, which holds commits that are not yet in the file itself."""
    return Path(f"{path}.wal")
