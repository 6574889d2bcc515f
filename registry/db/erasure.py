"""Getting deleted text off the disk.

Deleted rows linger in the file's blocks, so the file has to be copied afresh. That cannot be part
of the deleting transaction. The transaction records what is due, and the record stays until it is
done, so the next command takes it up after a kill or a full disk.
"""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import connections, faults, files, sql

_DUE, _FILES = "scrub", "scrub files"  # keys in the table `meta`


def request(db: DuckDBPyConnection, home: Path, doomed: Iterable[Path]) -> None:
    """Record that the file is to be copied, and these parts of the data folder removed."""
    names = [*_doomed(db), *(str(path.relative_to(home)) for path in doomed)]
    sql.set_meta(db, _DUE, "due")
    sql.set_meta(db, _FILES, json.dumps(names))


def is_due(db: DuckDBPyConnection) -> bool:
    return sql.get_meta(db, _DUE) is not None


def carry_out(db: DuckDBPyConnection, path: Path, home: Path) -> None:
    """Do what is due. This closes `db`, a writing connection to `path`."""
    for name in _doomed(db):
        files.remove(home / name)
    files.remove_drafts(path)
    db.execute("CHECKPOINT")
    [[current]] = db.execute("SELECT current_database()").fetchall()
    with files.replacing(path) as draft, db:
        db.execute(f"ATTACH {sql.literal(draft)} AS fresh_copy")
        db.execute(f"COPY FROM DATABASE {sql.identifiers([current])} TO fresh_copy")
        db.execute(f"DELETE FROM fresh_copy.meta WHERE key IN ('{_DUE}', '{_FILES}')")
        db.execute("CHECKPOINT fresh_copy")


def open_and_carry_out(path: Path, home: Path) -> None:
    with explaining_failure(path), connections.connect(path) as db:
        carry_out(db, path, home)


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        with faults.explaining_faults(path):
            yield
    except TextgaugeError as error:
        raise TextgaugeError(
            "Words of a deleted corpus are still on the disk, and every textgauge command will "
            f"try again to remove them. {error}"
        ) from error


@contextmanager
def warning_of_failure() -> Iterator[None]:
    """For work that can go on although the erasure cannot."""
    try:
        yield
    except TextgaugeError as error:
        logging.getLogger(__name__).warning("Warning: %s", error)


def _doomed(db: DuckDBPyConnection) -> list[str]:
    return json.loads(sql.get_meta(db, _FILES) or "[]")
