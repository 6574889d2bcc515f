"""Putting studies into the registry. Adding what is already there changes nothing."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textgauge.registry.db.sql import records
from textgauge.registry.store.loading import find_study, shown_methods
from textgauge.registry.store.schemas import (
    CORPUS_COLUMNS,
    JSON_COLUMNS,
    Batch,
    CorpusRecord,
    MethodRecord,
    StudyRecord,
)

_RUN_KEY = "problem_id, method, version, split, start"


def save_corpus(db: DuckDBPyConnection, corpus: CorpusRecord, origin: str) -> int:
    """Add the corpus, or describe anew the one of that name and origin. Returns its id."""
    values = [
        json.dumps(value) if name in JSON_COLUMNS else value for name, value in vars(corpus).items()
    ]
    assignments = ", ".join(f"{name} = ?" for name in CORPUS_COLUMNS)
    found = records(db, "SELECT id FROM corpora WHERE name = ? AND origin = ?", corpus.name, origin)
    if found:
        db.execute(f"UPDATE corpora SET {assignments} WHERE id = ?", [*values, found[0]["id"]])
        return found[0]["id"]
    insert = f"""INSERT INTO corpora (origin, {", ".join(CORPUS_COLUMNS)})
        VALUES (?{", ?" * len(values)}) RETURNING id"""
    return records(db, insert, origin, *values)[0]["id"]


def open_study(db: DuckDBPyConnection, corpus_id: int, study: StudyRecord) -> int:
    """Make sure of the study and its problems. Returns its id."""
    protocol = study.protocol
    study_id = find_study(db, corpus_id, protocol)
    if study_id is None:
        db.execute(
            "INSERT INTO protocols SELECT $1, $2, $3 WHERE $1 NOT IN (SELECT key FROM protocols)",
            [protocol.key, protocol.name, json.dumps(protocol.settings)],
        )
        insert = """INSERT INTO studies (corpus_id, protocol_key, audit, label_leak)
            VALUES (?, ?, ?, ?) RETURNING id"""
        values = (corpus_id, protocol.key, json.dumps(study.audit), study.label_leak)
        study_id = records(db, insert, *values)[0]["id"]
    else:  # a later release may find more
        update = "UPDATE studies SET audit = ?, label_leak = ? WHERE id = ?"
        db.execute(update, [json.dumps(study.audit), study.label_leak, study_id])
    with incoming(db, study.problems):
        db.execute(
            f"""INSERT INTO problems BY NAME SELECT {study_id} AS study_id, * FROM incoming
            WHERE name NOT IN (SELECT name FROM problems WHERE study_id = {study_id})
            ORDER BY name"""
        )
    return study_id


def add_batch(db: DuckDBPyConnection, study_id: int, batch: Batch) -> None:
    for table, rows in (("stored_runs", batch.runs), ("stored_curves", batch.curves)):
        with incoming(db, rows):
            db.execute(
                f"""INSERT INTO {table} BY NAME
                FROM (
                    SELECT p.study_id, p.id AS problem_id, i.* EXCLUDE (problem)
                    FROM incoming i JOIN problems p ON p.name = i.problem
                    WHERE p.study_id = {study_id}
                ) ANTI JOIN (FROM {table} WHERE study_id = {study_id}) USING ({_RUN_KEY})"""
            )
    for source in batch.provenance:
        db.execute(
            """INSERT INTO provenance SELECT $1, $2, $3, $4, $5
            WHERE $2 NOT IN (SELECT id FROM provenance WHERE study_id = $1)""",
            [study_id, source.id, source.started_at, source.command, json.dumps(source.software)],
        )


def add_finished(db: DuckDBPyConnection, study: StudyRecord, batch: Batch, origin: str) -> int:
    """Store a whole study that was scored elsewhere. Returns its id."""
    study_id = open_study(db, save_corpus(db, study.corpus, origin), study)
    add_batch(db, study_id, batch)
    show_methods(db, study_id, study.methods, finished=True)
    return study_id


def show_methods(
    db: DuckDBPyConnection, study_id: int, methods: Sequence[MethodRecord], *, finished: bool
) -> None:
    """Say what the study shows. A complete one stays as it is until an addition has finished."""
    if records(db, f"SELECT complete FROM studies WHERE id = {study_id}")[0]["complete"]:
        if not finished:
            return
        shown = shown_methods(db, study_id)
        methods = [*{m.method: m for m in [*shown, *beyond(methods, shown)]}.values()]
    db.execute(f"DELETE FROM study_methods WHERE study_id = {study_id}")
    rows = ", ".join([f"({study_id}, ?, ?, ?, ?)"] * len(methods))
    db.execute(f"INSERT INTO study_methods VALUES {rows}", [v for m in methods for v in astuple(m)])
    db.execute(f"UPDATE studies SET complete = {finished} WHERE id = {study_id}")


def beyond(methods: Sequence[MethodRecord], shown: Sequence[MethodRecord]) -> list[MethodRecord]:
    """Those of `methods` that are new, of a later version, or on more splits."""
    reach = {m.method: (m.version, m.splits) for m in shown}
    return [m for m in methods if (m.version, m.splits) > reach.get(m.method, (0, 0))]


@contextmanager
def incoming(db: DuckDBPyConnection, table: pa.Table) -> Iterator[None]:
    db.register("incoming", table)
    yield
    db.unregister("incoming")  # after an error this would only hide it behind another
