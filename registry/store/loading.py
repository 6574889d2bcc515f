"""Reading studies back out of the registry."""

import json

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textgauge.bench.study.protocols import Protocol
from textgauge.bench.study.results import RunKey
from textgauge.registry.db.sql import records
from textgauge.registry.store.schemas import (
    CORPUS_COLUMNS,
    CURVES,
    JSON_COLUMNS,
    PROBLEMS,
    RUNS,
    Batch,
    CorpusRecord,
    MethodRecord,
    Provenance,
    StudyRecord,
)


def find_study(db: DuckDBPyConnection, corpus_id: int, protocol: Protocol) -> int | None:
    query = "SELECT id FROM studies WHERE corpus_id = ? AND protocol_key = ?"
    found = records(db, query, corpus_id, protocol.key)
    return found[0]["id"] if found else None


def shown_methods(db: DuckDBPyConnection, study_id: int) -> list[MethodRecord]:
    query = f"SELECT * EXCLUDE (study_id) FROM study_methods WHERE study_id = {study_id}"
    return [MethodRecord(**row) for row in records(db, f"{query} ORDER BY method")]


def stored_keys(db: DuckDBPyConnection, study_id: int) -> set[RunKey]:
    query = f"""SELECT p.name, method, version, split, start
        FROM stored_runs r JOIN problems p ON p.id = r.problem_id WHERE r.study_id = {study_id}"""
    return set(map(RunKey._make, db.execute(query).fetchall()))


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
        Protocol.from_settings(json.loads(study["settings"])),
        json.loads(study["audit"]),
        study["label_leak"],
        shown_methods(db, study_id),
        _fetch(db, problems, PROBLEMS),
    )


def load_batch(db: DuckDBPyConnection, study_id: int) -> Batch:
    """All that the study shows."""
    query = """SELECT p.name AS problem, r.* FROM {} r JOIN problems p ON p.id = r.problem_id
        WHERE r.study_id = {} ORDER BY {}, problem, split, start"""
    sources = records(db, f"FROM provenance WHERE study_id = {study_id} ORDER BY started_at, id")
    return Batch(
        _fetch(db, query.format("runs", study_id, "method"), RUNS),
        _fetch(db, query.format("curves", study_id, "method, curve"), CURVES),
        [
            Provenance(s["id"], str(s["started_at"]), s["command"], json.loads(s["software"]))
            for s in sources
        ],
    )


def _fetch(db: DuckDBPyConnection, query: str, schema: pa.Schema) -> pa.Table:
    return db.sql(query).to_arrow_table().select(schema.names).cast(schema)
