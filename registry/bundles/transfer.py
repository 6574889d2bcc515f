"""Bundles: finished results in one file, for another registry to import."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import duckdb
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.registry.bundles.archive import archive_bytes, damaged_bundle, read_archive
from textgauge.registry.bundles.sharing import shareable
from textgauge.registry.db.database import Registry
from textgauge.registry.db.outputs import write_output
from textgauge.registry.db.sql import records
from textgauge.registry.store import loading, saving
from textgauge.registry.store.names import Holder, check_name, holders, unknown_corpus
from textgauge.registry.store.schemas import RESULT_TABLES, RUNS_OF_THE_TASK, WholeStudy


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
        chosen = _studies(db, names, protocol)
        if partly := [study for study in chosen if not study["complete"]]:
            raise TextgaugeError(
                f"{partly[0]['corpus']!r} is only partly scored under {partly[0]['protocol']!r}. "
                "Score it again to finish it, or choose another protocol."
            )
        entries = [shareable(db, study["study_id"], words=words) for study in chosen]
    write_output(registry, path, archive_bytes(entries))


def bundle_what_is_complete(
    registry: Registry, names: Sequence[str], *, words: bool = False
) -> bytes:
    """A bundle of these corpora under every protocol, without the studies in `partly_scored`."""
    with registry.read() as db:
        chosen = [study for study in _studies(db, names) if study["complete"]]
        entries = [shareable(db, study["study_id"], words=words) for study in chosen]
    if not entries:
        raise TextgaugeError("None of these corpora is completely scored. Finish one first.")
    return archive_bytes(entries)


def partly_scored(registry: Registry, names: Sequence[str]) -> list[tuple[str, str]]:
    """The corpus and protocol of each study that cannot go into a bundle yet."""
    with registry.read() as db:
        return [(s["corpus"], s["protocol"]) for s in _studies(db, names) if not s["complete"]]


def import_bundle(
    registry: Registry, source: Path | IO[bytes], *, name: str | None = None
) -> list[str]:
    """Add all of a bundle or none of it. Returns the corpora that gained anything.

    `name` is for the bundle's one corpus, or for the one whose name is in use. If several names are
    in use, it is added to each: `reviews (name)`.
    """
    if isinstance(source, Path) and not source.is_file():
        raise TextgaugeError(f"There is no file {source}. Check the bundle's path.")
    entries = read_archive(source)
    name = None if name is None else check_name(name)
    with registry.read() as db:
        entries = [entry for entry in entries if _is_news(db, entry)]
    if not entries:
        return []
    try:
        with registry.write() as db:
            new_names = _new_names(db, entries, name)
            return list(dict.fromkeys([_import(db, entry, new_names) for entry in entries]))
    except (duckdb.DataError, duckdb.IntegrityError, duckdb.ProgrammingError) as error:
        raise damaged_bundle(error) from error


def _studies(
    db: DuckDBPyConnection, names: Sequence[str], protocol: str | None = None
) -> list[dict[str, Any]]:
    query = "SELECT study_id, corpus, protocol, complete FROM visible_studies ORDER BY protocol"
    visible, chosen = records(db, query), []
    for name in dict.fromkeys(names):
        named = [study for study in visible if study["corpus"] == name]
        if not named:
            raise unknown_corpus(name, sorted({study["corpus"] for study in visible}))
        protocols = [study["protocol"] for study in named]
        if protocol not in (None, *protocols):
            raise TextgaugeError(
                f"{name!r} has no results under {protocol!r}. Use one of: {', '.join(protocols)}."
            )
        chosen += [study for study in named if protocol in (None, study["protocol"])]
    return chosen


def _same_content(db: DuckDBPyConnection, entry: WholeStudy) -> list[Holder]:
    return [h for h in holders(db).values() if h.content_hash == entry.study.corpus.content_hash]


def _is_news(db: DuckDBPyConnection, entry: WholeStudy) -> bool:
    """False if the user already has all these results, scored here or imported."""
    study = entry.study
    brings_words = len(pc.list_flatten(study.problems["top_words"])) > 0
    tables = entry.batch.tables
    keys = {
        name: RESULT_TABLES[name].keys(tables[name]) for name in tables.keys() & RUNS_OF_THE_TASK
    }
    query = """SELECT s.id, bool_or(len(top_words) > 0) AS has_words
        FROM studies s LEFT JOIN problems p ON p.study_id = s.id
        WHERE corpus_id = ? AND protocol_key = ? AND complete GROUP BY s.id"""
    return not any(
        not saving.beyond(study.methods, loading.shown_methods(db, found["id"]))
        and (found["has_words"] or not brings_words)
        and all(keys[name] <= loading.stored_keys(db, name, found["id"]) for name in keys)
        for holder in _same_content(db, entry)
        for found in records(db, query, holder.id, study.protocol.key)
    )


def _imported_before(db: DuckDBPyConnection, entry: WholeStudy) -> Holder | None:
    return next((h for h in _same_content(db, entry) if h.origin == "imported"), None)


def _new_names(
    db: DuckDBPyConnection, entries: Sequence[WholeStudy], given: str | None
) -> dict[str, str]:
    """The name that each corpus gets here, by content hash. One imported before keeps its own."""
    names: dict[str, str] = {}
    for entry in entries:
        if not _imported_before(db, entry):
            names.setdefault(entry.study.corpus.content_hash, entry.study.corpus.name)
    taken = holders(db)
    if given is not None and names:
        renamed = [content for content, name in names.items() if name in taken or len(names) == 1]
        if not renamed:
            raise TextgaugeError(
                "This bundle holds several corpora, and none of their names is in use. "
                "Import it without a name."
            )
        for content in renamed:
            names[content] = check_name(f"{names[content]} ({given})") if renamed[1:] else given
    wanted = list(names.values())
    if in_use := [name for name in names.values() if name in taken or wanted.count(name) > 1]:
        raise _names_in_use(list(dict.fromkeys(in_use)))
    return names


def _names_in_use(names: list[str]) -> TextgaugeError:
    if len(names) == 1:
        cause = f"The name {names[0]!r} is in use, so nothing was imported. Give another with "
        return TextgaugeError(cause, Option("name"), ", or rename your corpus first.")
    return TextgaugeError(
        f"The names {', '.join(map(repr, names))} are in use, so nothing was imported. With ",
        Option("name"),
        f", give a word to add to each, as in {f'{names[0]} (theirs)'!r}; or rename yours first.",
    )


def _import(db: DuckDBPyConnection, entry: WholeStudy, new_names: dict[str, str]) -> str:
    corpus, earlier = entry.study.corpus, _imported_before(db, entry)
    corpus = replace(corpus, name=earlier.name if earlier else new_names[corpus.content_hash])
    if earlier:
        saving.update_corpus(db, earlier.id, corpus)
        [study_id] = saving.add_finished(db, [(earlier.id, entry)])
        _fill_in_words(db, study_id, entry)
    else:
        [corpus_id] = saving.add_corpora(db, [corpus], "imported")
        saving.add_finished(db, [(corpus_id, entry)])
    return corpus.name


def _fill_in_words(db: DuckDBPyConnection, study_id: int, entry: WholeStudy) -> None:
    """For results that first came without their words."""
    with saving.incoming(db, entry.study.problems):
        db.execute(
            f"""UPDATE problems p SET top_words = i.top_words FROM incoming i
            WHERE p.study_id = {study_id} AND p.name = i.name AND len(p.top_words) = 0"""
        )
    with saving.incoming(db, entry.batch.tables["runs"]):
        db.execute(
            f"""UPDATE stored_runs r SET accepted_words = i.accepted_words
            FROM incoming i JOIN problems p ON p.name = i.problem AND p.study_id = {study_id}
            WHERE (r.problem_id, r.method, r.version, r.split, r.start)
                = (p.id, i.method, i.version, i.split, i.start)
                AND len(r.accepted_words) = 0 AND len(i.accepted_words) > 0"""
        )
