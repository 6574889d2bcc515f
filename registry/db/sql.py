"""Small tools for statements on an open connection."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection


@contextmanager
def transaction(db: DuckDBPyConnection) -> Iterator[None]:
    db.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):  # the first error is the one to report
            db.rollback()
        raise
    db.commit()


def get_meta(db: DuckDBPyConnection, key: str) -> str | None:
    try:
        return dict(db.execute("SELECT key, value FROM meta").fetchall()).get(key)
    except (duckdb.CatalogException, duckdb.BinderException):
        return None


def set_meta(db: DuckDBPyConnection, key: str, value: str | None) -> None:
    db.execute(f"DELETE FROM meta WHERE key = {literal(key)}")
    if value is not None:
        db.execute(f"INSERT INTO meta VALUES ({literal(key)}, {literal(value)})")


def literal(value: object) -> str:
    """Text quoted for SQL, for statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def identifiers(names: Iterable[str]) -> str:
    """Names quoted for SQL, with commas between."""
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def records(db: DuckDBPyConnection, query: str, *parameters: object) -> list[dict[str, Any]]:
    rows = db.execute(query, parameters).fetchall()
    names = [column[0] for column in db.description]
    return [dict(zip(names, row, strict=True)) for row in rows]
