"""Putting studies into the registry. Adding what is already there changes nothing.

Each function takes many studies at once, because a statement costs far more than a row does.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textgauge.registry.db.sql import identifiers, records
from textgauge.registry.store.loading import shown_methods
from textgauge.registry.store.schemas import (
    JSON_COLUMNS,
    RESULT_TABLES,
    Batch,
    CorpusRecord,
    MethodRecord,
    StudyRecord,
    WholeStudy,
)


def add_corpora(
    db: DuckDBPyConnection,
    corpora: Sequence[CorpusRecord],
    origin: str,
    replaces: int | None = None,
) -> list[int]:
    """Returns their ids."""
    ids = _new_ids(db, "corpus_ids", len(corpora))
    rows = [
        {"id": id_, "origin": origin, "replaces": replaces, **_as_row(corpus)}
        for id_, corpus in zip(ids, corpora, strict=True)
    ]
    _insert(db, "corpora", rows, key="id")
    return ids


def update_corpus(db: DuckDBPyConnection, corpus_id: int, corpus: CorpusRecord) -> None:
    row = _as_row(corpus)
    assignments = ", ".join(f"{name} = ?" for name in row)
    db.execute(f"UPDATE corpora SET {assignments} WHERE id = {corpus_id}", list(row.values()))


def open_studies(db: DuckDBPyConnection, studies: Sequence[tuple[int, StudyRecord]]) -> list[int]:
    """Make sure of each study and its problems, under the corpus of that id. Returns their ids."""
    _add_protocols(db, [study for _, study in studies])
    query = "SELECT corpus_id, protocol_key, id FROM studies"
    known = {(corpus_id, key): id_ for corpus_id, key, id_ in db.execute(query).fetchall()}
    places = [(corpus_id, study.protocol.key) for corpus_id, study in studies]
    new = [place for place in places if place not in known]
    ids = known | dict(zip(new, _new_ids(db, "study_ids", len(new)), strict=True))
    rows, problems = [], {}
    for place, (corpus_id, study) in zip(places, studies, strict=True):
        problems[ids[place]] = study.problems
        findings = {"audit": json.dumps(study.audit), "label_leak": study.label_leak}
        if place in known:  # a later release may find more
            update = "UPDATE studies SET audit = $audit, label_leak = $label_leak"
            db.execute(f"{update} WHERE id = {ids[place]}", findings)
        else:
            row = {"id": ids[place], "corpus_id": corpus_id, "protocol_key": study.protocol.key}
            rows.append(row | findings)
    _insert(db, "studies", rows, key="id")
    with incoming(db, _stacked(problems)):
        db.execute(
            """INSERT INTO problems BY NAME
            FROM incoming ANTI JOIN problems USING (study_id, name) ORDER BY study_id, name"""
        )
        if any(place in known for place in places) and any(map(len, problems.values())):
            _take_stricter_counts(db)
    return [ids[place] for place in places]


def _take_stricter_counts(db: DuckDBPyConnection) -> None:
    """A later release may find fewer different documents in a class, or too few to score it."""
    same = "p.study_id = i.study_id AND p.name = i.name"
    db.execute(
        f"""UPDATE problems p SET provisional = true FROM incoming i
        WHERE {same} AND i.provisional AND NOT p.provisional"""
    )
    before = _skipped(db)
    db.execute(
        f"""UPDATE problems p SET skip_reason = i.skip_reason FROM incoming i
        WHERE {same} AND i.skip_reason IS NOT NULL AND p.id NOT IN ({before})"""
    )
    if (skipped := _skipped(db)) != before:
        for table in ("stored_curves", "stored_runs"):
            db.execute(f"DELETE FROM {table} WHERE problem_id IN ({skipped})")


def _skipped(db: DuckDBPyConnection) -> str:
    """The ids of the problems that are not scored, as a list for SQL that is never empty.

    They are picked here, since DuckDB 1.4.0 finds no row if it filters a text that is always NULL.
    """
    rows = db.execute("SELECT id, skip_reason FROM problems ORDER BY id").fetchall()
    return ", ".join(["-1", *(str(id_) for id_, reason in rows if reason)])


def add_batches(db: DuckDBPyConnection, batches: Mapping[int, Batch]) -> None:
    """Add results to the studies of these ids."""
    for name, kind in RESULT_TABLES.items():
        tables = {id_: batch.tables[name] for id_, batch in batches.items() if name in batch.tables}
        if not tables:
            continue
        rows, key = "incoming", identifiers(kind.key)
        if kind.is_per_problem:
            rows = f"""(SELECT p.id AS problem_id, i.* EXCLUDE (problem) FROM incoming i
                JOIN problems p ON p.study_id = i.study_id AND p.name = i.problem
                WHERE p.id NOT IN ({_skipped(db)}))"""
            key = key.replace('"problem"', "problem_id")
        stored = f"FROM stored_{name} WHERE study_id IN ({', '.join(map(str, tables))})"
        with incoming(db, _stacked(tables)):
            db.execute(
                f"""INSERT INTO stored_{name} BY NAME
                FROM {rows} ANTI JOIN ({stored}) USING (study_id, {key})"""
            )
    sources = [
        vars(source) | {"study_id": study_id, "software": json.dumps(source.software)}
        for study_id, batch in batches.items()
        for source in batch.provenance
    ]
    _insert(db, "provenance", sources, key="study_id, id")


def add_finished(db: DuckDBPyConnection, studies: Sequence[tuple[int, WholeStudy]]) -> list[int]:
    """Store whole studies that were scored elsewhere, each under the corpus of that id."""
    ids = open_studies(db, [(corpus_id, whole.study) for corpus_id, whole in studies])
    by_id = {id_: whole for id_, (_, whole) in zip(ids, studies, strict=True)}
    add_batches(db, {id_: whole.batch for id_, whole in by_id.items()})
    show_methods(db, {id_: whole.study.methods for id_, whole in by_id.items()}, finished=True)
    return ids


def show_methods(
    db: DuckDBPyConnection, methods: Mapping[int, Sequence[MethodRecord]], *, finished: bool
) -> None:
    """Say what each study shows. A complete one stays as it is until an addition has finished."""
    complete = {row["id"] for row in records(db, "SELECT id FROM studies WHERE complete")}
    methods = {
        id_: _merged(shown_methods(db, id_), added) if id_ in complete else added
        for id_, added in methods.items()
        if finished or id_ not in complete
    }
    if not methods:
        return
    ids = ", ".join(map(str, methods))
    rows = [{"study_id": id_, **vars(m)} for id_, shown in methods.items() for m in shown]
    db.execute(f"DELETE FROM study_methods WHERE study_id IN ({ids})")
    _insert(db, "study_methods", rows, key="study_id, method")
    db.execute(f"UPDATE studies SET complete = {finished} WHERE id IN ({ids})")


def beyond(methods: Sequence[MethodRecord], shown: Sequence[MethodRecord]) -> list[MethodRecord]:
    """Those of `methods` that are new, of a later version, or on more splits."""
    reach = {m.method: (m.version, m.splits) for m in shown}
    return [m for m in methods if (m.version, m.splits) > reach.get(m.method, (0, 0))]


def drop_corpora(db: DuckDBPyConnection, condition: str) -> None:
    """Delete all rows of the corpora that meet an SQL condition."""
    corpora = f"SELECT id FROM corpora WHERE {condition}"
    studies = f"SELECT id FROM studies WHERE corpus_id IN ({corpora})"
    results = [f"stored_{name}" for name in RESULT_TABLES]
    for table in (*results, "provenance", "problems", "study_methods"):
        db.execute(f"DELETE FROM {table} WHERE study_id IN ({studies})")
    db.execute(f"DELETE FROM studies WHERE corpus_id IN ({corpora})")
    db.execute(f"DELETE FROM corpora WHERE {condition}")
    db.execute("DELETE FROM protocols WHERE key NOT IN (SELECT protocol_key FROM studies)")


@contextmanager
def incoming(db: DuckDBPyConnection, table: pa.Table) -> Iterator[None]:
    db.register("incoming", table)
    yield
    db.unregister("incoming")  # after an error this would only hide it behind another


def _add_protocols(db: DuckDBPyConnection, studies: Sequence[StudyRecord]) -> None:
    protocols = {study.protocol.key: study.protocol for study in studies}.values()
    rows = [vars(protocol) | {"settings": json.dumps(protocol.settings)} for protocol in protocols]
    _insert(db, "protocols", rows, key="key")
    for protocol in protocols:
        if protocol.own_stop_words:  # an earlier bundle may have come without them
            update = "UPDATE protocols SET settings = ? WHERE key = ?"
            db.execute(update, [json.dumps(protocol.settings), protocol.key])


def _merged(shown: Sequence[MethodRecord], added: Sequence[MethodRecord]) -> list[MethodRecord]:
    return list({m.method: m for m in [*shown, *beyond(added, shown)]}.values())


def _new_ids(db: DuckDBPyConnection, sequence: str, count: int) -> list[int]:
    query = f"SELECT nextval('{sequence}') FROM range({count})"
    return sorted(id_ for [id_] in db.execute(query).fetchall())


def _as_row(corpus: CorpusRecord) -> dict[str, Any]:
    return vars(corpus) | {name: json.dumps(getattr(corpus, name)) for name in JSON_COLUMNS}


def _insert(db: DuckDBPyConnection, table: str, rows: Sequence[dict[str, Any]], key: str) -> None:
    """Add the rows whose key is not in the table yet."""
    if not rows:
        return
    columns = list(rows[0])
    places = ", ".join([f"({', '.join('?' * len(columns))})"] * len(rows))
    db.execute(
        f"""INSERT INTO {table} BY NAME
        FROM (VALUES {places}) AS added({", ".join(columns)}) ANTI JOIN {table} USING ({key})""",
        [row[column] for row in rows for column in columns],
    )


def _stacked(tables: Mapping[int, pa.Table]) -> pa.Table:
    """The tables of several studies as one, with a column that says whose each row is."""
    ids = np.repeat(np.array(list(tables), np.int32), [len(table) for table in tables.values()])
    # `pa.array` would import pandas, which takes as long as storing all the shipped results.
    column = pa.Array.from_buffers(pa.int32(), len(ids), [None, pa.py_buffer(ids)])
    return pa.concat_tables(tables.values()).append_column("study_id", column)
