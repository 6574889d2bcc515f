"""The schema, as SQL scripts that run in order of name. A released script never changes."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.registry.db import connections, faults, files, sql

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))


def create(path: Path) -> None:
    with files.replacing(path, private=True) as draft:
        _migrate(draft)


def upgrade(path: Path, backups: Path) -> None:
    """Back the file up and bring it to this release's format."""
    with connections.connect(path) as db:
        version = format_version(db, path)
        db.execute("CHECKPOINT")
    name = f"format-{version}-{datetime.now(UTC):%Y%m%dT%H%M%S}.duckdb"
    with files.replacing(files.private_folder(backups) / name, private=True) as draft:
        shutil.copyfile(path, draft)
    with files.replacing(path) as draft:
        shutil.copyfile(path, draft)
        _migrate(draft)


def format_version(db: DuckDBPyConnection, path: Path) -> int:
    """The number of scripts that have run. Refuses a file that this release must not touch."""
    version = sql.get_meta(db, "format")
    if version is None:
        raise faults.damaged(path, "it is not a textgauge registry")
    if int(version) > len(SCRIPTS):
        raise faults.too_new(path)
    return int(version)


def is_current(db: DuckDBPyConnection, path: Path) -> bool:
    return format_version(db, path) == len(SCRIPTS)


def run_scripts(db: DuckDBPyConnection) -> None:
    """Run the scripts that the database has not had. An empty one gets them all."""
    db.execute("CREATE TABLE IF NOT EXISTS meta (key VARCHAR NOT NULL, value VARCHAR NOT NULL)")
    for script in SCRIPTS[int(sql.get_meta(db, "format") or 0) :]:
        db.execute(script.read_text(encoding="utf-8"))
    sql.set_meta(db, "format", str(len(SCRIPTS)))


def _migrate(draft: Path) -> None:
    with connections.connect(draft) as db:
        run_scripts(db)
        db.execute("CHECKPOINT")
