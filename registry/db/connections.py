"""Opening a DuckDB file, always with the same settings."""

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


def connect(path: Path, *, read_only: bool = False) -> DuckDBPyConnection:
    db = duckdb.connect(path, read_only=read_only, config=_CONFIG)
    db.execute("SET enable_progress_bar = false")  # it would be drawn into exported tables
    return db


def log_of(path: Path) -> Path:
    """DuckDB's write-ahead log, which holds commits that are not yet in the file itself."""
    return Path(f"{path}.wal")
