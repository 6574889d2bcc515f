"""The schema, as SQL scripts that run in order of name. A released script never changes."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.registry.db import connections, faults, files, sql

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))


def create(path: Path) -> None:
    with files.replacing(path) as draft, connections.connect(draft) as db:
        db.execute("CREATE TABLE meta (key VARCHAR NOT NULL, value VARCHAR NOT NULL)")
        _run_scripts(db, done=0)
        db.execute("CHECKPOINT")


def upgrade(path: Path, backups: Path) -> None:
    """Back the file up and bring it to this release's format."""
    with connections.connect(path) as db:
        version = format_version(db, path)
        db.execute("CHECKPOINT")
    backups.mkdir(exist_ok=True)
    backup = backups / f"format-{version}-{datetime.now(UTC):%Y%m%dT%H%M%S}.duckdb"
    with files.replacing(backup) as draft:
        shutil.copyfile(path, draft)
    with connections.connect(path) as db:
        _run_scripts(db, done=version)


def format_version(db: DuckDBPyConnection, path: Path) -> int:
    """The number of scripts that have run. Refuses a file that this release must not touch."""
    version = sql.get_meta(db, "format")
    if version is None:
        raise faults.damaged(path, "it is not a textgauge registry")
    if int(version) > len(SCRIPTS):
        raise faults.too_new(path)
    return int(version)


def _run_scripts(db: DuckDBPyConnection, done: int) -> None:
    for version, script in enumerate(SCRIPTS[done:], start=done + 1):
        with sql.transaction(db):
            db.execute(script.read_text(encoding="utf-8"))
            sql.set_meta(db, "format", str(version))
