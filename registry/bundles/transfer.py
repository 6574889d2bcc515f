"""Bundles: finished results in one file, for another registry to import."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

import duckdb
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles.archive import (
    BundledStudy,
    damaged_bundle,
    read_archive,
    write_archive,
)
from textgauge.registry.bundles.sharing import shareable
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.store import loading, saving
from textgauge.registry.store.names import Holder, check_name, holders, unknown_corpus


def write_bundle(
    registry: Registry,
    names: Sequence[str],
    path: Path,
    *,
    words: bool = False,
    protocol: str | None = None,
) -> None:
    """Bundle corpora under one protocol, or all. `words` adds each problem's telling words."""
    with registry.read() as db:
        chosen = [id_ for name in dict.fromkeys(names) for id_ in _studies(db, name, protocol)]
        entries = [shareable(db, study_id, words=words) for study_id in chosen]
    try:
        write_archive(path, entries)
    except OSError as error:
        raise TextgaugeError(
            f"The bundle cannot be written to {path}: {error.strerror}. Choose another place."
        ) from error


def import_bundle(
    registry: Registry, source: Path | IO[bytes], *, name: str | None = None
) -> list[str]:
    """Add all of a bundle or none of it. Returns the corpora that gained anything."""
    if isinstance(source, Path) and not source.is_file():
        raise TextgaugeError(f"There is no file {source}. Check the bundle's path.")
    entries = read_archive(source)
    if name is not None:
        if len({entry.study.corpus.content_hash for entry in entries}) > 1:
            raise TextgaugeError("This bundle holds several corpora. Import it without a name.")
        name = check_name(name)
    with registry.read() as db:
        entries = [entry for entry in entries if _is_news(db, entry)]
    if not entries:
        return []
    try:
        with registry.write() as db:
            return list(dict.fromkeys([_import(db, entry, name) for entry in entries]))
    except (duckdb.DataError, duckdb.IntegrityError) as error:
        raise damaged_bundle(error) from error


def _studies(db: DuckDBPyConnection, name: str, protocol: str | None) -> list[int]:
    visible = records(db, "SELECT study_id, corpus, protocol, complete FROM visible_studies")
    named = sorted((s for s in visible if s["corpus"] == name), key=lambda s: s["protocol"])
    if not named:
        raise unknown_corpus(name, sorted({study["corpus"] for study in visible}))
    chosen = [study for study in named if protocol in (None, study["protocol"])]
    if not chosen:
        known = ", ".join(study["protocol"] for study in named)
        raise TextgaugeError(f"{name!r} has no results under {protocol!r}. Use one of: {known}.")
    for study in chosen:
        if not study["complete"]:
            raise TextgaugeError(
                f"{name!r} is only partly scored under {study['protocol']!r}. "
                "Score it again to finish it, or choose another protocol."
            )
    return [study["study_id"] for study in chosen]


def _same_content(db: DuckDBPyConnection, entry: BundledStudy) -> list[Holder]:
    return [h for h in holders(db).values() if h.content_hash == entry.study.corpus.content_hash]


def _is_news(db: DuckDBPyConnection, entry: BundledStudy) -> bool:
    """False if the user already has all these results, scored here or imported."""
    study = entry.study
    brings_words = len(pc.list_flatten(study.problems["top_words"])) > 0
    query = """SELECT s.id, bool_or(len(top_words) > 0) AS has_words
        FROM studies s JOIN problems p ON p.study_id = s.id
        WHERE corpus_id = ? AND protocol_key = ? AND complete GROUP BY s.id"""
    return not any(
        not saving.beyond(study.methods, loading.shown_methods(db, found["id"]))
        and (found["has_words"] or not brings_words)
        for holder in _same_content(db, entry)
        for found in records(db, query, holder.id, study.protocol.key)
    )


def _import(db: DuckDBPyConnection, entry: BundledStudy, name: str | None) -> str:
    earlier = [holder for holder in _same_content(db, entry) if holder.origin == "imported"]
    name = earlier[0].name if earlier else name or entry.study.corpus.name
    if not earlier and name in holders(db):
        raise TextgaugeError(
            f"The name {name!r} is in use, so nothing was imported. "
            "Import the bundle under another name (--name), or rename your corpus first."
        )
    study = replace(entry.study, corpus=replace(entry.study.corpus, name=name))
    study_id = saving.add_finished(db, study, entry.batch, "imported")
    if earlier:
        _fill_in_words(db, study_id, entry)
    return name


def _fill_in_words(db: DuckDBPyConnection, study_id: int, entry: BundledStudy) -> None:
    """For results that first came without their words."""
    with saving.incoming(db, entry.study.problems):
        db.execute(
            f"""UPDATE problems p SET top_words = i.top_words FROM incoming i
            WHERE p.study_id = {study_id} AND p.name = i.name AND len(p.top_words) = 0"""
        )
    with saving.incoming(db, entry.batch.runs):
        db.execute(
            f"""UPDATE stored_runs r SET accepted_words = i.accepted_words
            FROM incoming i JOIN problems p ON p.name = i.problem AND p.study_id = {study_id}
            WHERE (r.problem_id, r.method, r.version, r.split, r.start)
                = (p.id, i.method, i.version, i.split, i.start)
                AND len(r.accepted_words) = 0 AND len(i.accepted_words) > 0"""
        )
