"""Reading studies back out of the registry."""

import json
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textgauge.registry.db.sql import identifiers, records
from textgauge.registry.store.schemas import (
    CORPUS_COLUMNS,
    JSON_COLUMNS,
    PROBLEMS,
    RESULT_TABLES,
    Batch,
    CorpusRecord,
    MethodRecord,
    ProtocolRecord,
    Provenance,
    StudyRecord,
)


def find_study(db: DuckDBPyConnection, corpus_id: int, protocol_key: str) -> int | None:
    query = "SELECT id FROM studies WHERE corpus_id = ? AND protocol_key = ?"
    found = records(db, query, corpus_id, protocol_key)
    return found[0]["id"] if found else None


def shown_methods(db: DuckDBPyConnection, study_id: int) -> list[MethodRecord]:
    query = f"SELECT * EXCLUDE (study_id) FROM study_methods WHERE study_id = {study_id}"
    return [MethodRecord(**row) for row in records(db, f"{query} ORDER BY method")]


def stored_keys(db: DuckDBPyConnection, table: str, study_id: int) -> set[tuple[Any, ...]]:
    """The keys of a study's rows in one of `RESULT_TABLES`, shown or not."""
    kind = RESULT_TABLES[table]
    rows = _rows_of_study(f"stored_{table}", kind.is_per_problem, study_id)
    return set(db.execute(f"SELECT {identifiers(kind.key)} FROM ({rows})").fetchall())


def shown_rows(db: DuckDBPyConnection, table: str, study_id: int) -> pa.Table:
    kind = RESULT_TABLES[table]
    rows = _rows_of_study(table, kind.is_per_problem, study_id)
    return _fetch(db, f"FROM ({rows}) ORDER BY {identifiers(kind.key)}", kind.schema)


def load_corpus(db: DuckDBPyConnection, corpus_id: int) -> CorpusRecord:
    [row] = records(db, f"SELECT {', '.join(CORPUS_COLUMNS)} FROM corpora WHERE id = {corpus_id}")
    return CorpusRecord(**{**row, **{name: json.loads(row[name]) for name in JSON_COLUMNS}})


def load_study(db: DuckDBPyConnection, study_id: int) -> StudyRecord:
    [study] = records(
        db, f"FROM studies s JOIN protocols p ON p.key = s.protocol_key WHERE s.id = {study_id}"
    )
    problems = f"FROM problems WHERE study_id = {study_id} ORDER BY name"
    return StudyRecord(
        load_corpus(db, study["corpus_id"]),
        ProtocolRecord(study["key"], study["name"], json.loads(study["settings"])),
        json.loads(study["audit"]),
        study["label_leak"],
        shown_methods(db, study_id),
        _fetch(db, problems, PROBLEMS),
    )


def load_batch(db: DuckDBPyConnection, study_id: int) -> Batch:
    """All that the study shows."""
    tables = {name: shown_rows(db, name, study_id) for name in RESULT_TABLES}
    sources = records(db, f"FROM provenance WHERE study_id = {study_id} ORDER BY started_at, id")
    return Batch(
        tables,
        [
            Provenance(s["id"], str(s["started_at"]), s["command"], json.loads(s["software"]))
            for s in sources
        ],
    )


def _rows_of_study(table: str, per_problem: bool, study_id: int) -> str:
    if not per_problem:
        return f"FROM {table} WHERE study_id = {study_id}"
    return f"""SELECT p.name AS problem, r.* FROM {table} r JOIN problems p ON p.id = r.problem_id
        WHERE r.study_id = {study_id}"""


def _fetch(db: DuckDBPyConnection, query: str, schema: pa.Schema) -> pa.Table:
    return db.sql(query).to_arrow_table().select(schema.names).cast(schema)
