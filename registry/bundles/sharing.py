"""What of a study may leave the machine: no documents, no paths, and words only if allowed."""

import re
import shlex
from dataclasses import replace
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textgauge.registry.store import check_rows, learner_rows, loading
from textgauge.registry.store.schemas import Batch, WholeStudy

_FOLDERS = re.compile(r"^(--[\w-]+=)?(?:~|\.\.?|[A-Za-z]:)?[/\\](?:.*[/\\])?(?=[^/\\])")


def shareable(db: DuckDBPyConnection, study_id: int, *, words: bool) -> WholeStudy:
    study, batch = loading.load_study(db, study_id), loading.load_batch(db, study_id)
    corpus = study.corpus
    study = replace(
        study,
        corpus=replace(corpus, reading=_without_places(corpus.reading) | {"name": corpus.name}),
        audit=[finding | {"examples": []} for finding in study.audit],
        methods=[replace(m, command=_without_folders(m.command)) for m in study.methods],
    )
    sources = [replace(s, command=_without_folders(s.command)) for s in batch.provenance]
    tables = dict(batch.tables)
    for rows in (check_rows, learner_rows):
        tables[rows.TABLE] = _emptied(tables[rows.TABLE], **rows.PRIVATE)
    if not (words and corpus.details.get("publish_words", True)):
        problems = _emptied(study.problems, top_words=[])
        study = replace(study, protocol=study.protocol.without_stop_words(), problems=problems)
        tables["runs"] = _emptied(tables["runs"], accepted_words=[])
    return WholeStudy(study, Batch(tables, sources))


def _without_places(reading: dict[str, Any]) -> dict[str, Any]:
    """Notes and places name the user's files, and unused columns are nobody else's business."""
    skipped = [rows | {"places": []} for rows in reading.get("skipped_rows", [])]
    return reading | {"columns": [], "notes": [], "skipped_rows": skipped}


def _without_folders(command: str | None) -> str | None:
    return command and shlex.join(_FOLDERS.sub(r"\1", word) for word in shlex.split(command))


def _emptied(table: pa.Table, **blanks: Any) -> pa.Table:
    for column, blank in blanks.items():
        cells = pa.array([blank] * len(table), table[column].type)
        table = table.set_column(table.column_names.index(column), column, cells)
    return table
