"""One scoring's record in the registry: what it finds stored, and what it adds."""

import json
import platform
import secrets
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from textgauge.bench.corpora.finding import SOLVER_LIMIT
from textgauge.bench.methods import METHODS
from textgauge.bench.per_class.results import Run
from textgauge.registry.db import erasure, files
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.scoring.destination import Claim, CorpusDeletedError, find_destination
from textgauge.registry.store import loading, names, replacements, saving
from textgauge.registry.store.removal import erase_corpora
from textgauge.registry.store.schemas import (
    RESULT_TABLES,
    Batch,
    Provenance,
    StudyRecord,
    run_tables,
)


class Recording:
    """Results wait in memory until a `save` succeeds.

    Nothing is written before the first results, so a scoring that cannot start changes nothing.
    """

    def __init__(
        self, registry: Registry, study: StudyRecord, claim: Claim, command: str | None
    ) -> None:
        self.provenance = _provenance(command)
        self._registry, self._study, self._claim = registry, study, claim
        self._study_id: int | None = None  # once this recording has written to it
        self._runs: deque[Run] = deque()
        self._batches: deque[Batch] = deque()
        self._borrowed: Batch | None = None
        self._finished = self._finish_saved = False
        self._saving = threading.Lock()
        with registry.read() as db:
            destination = find_destination(db, claim, study.corpus.content_hash)
            self._corpus_id = destination.corpus_id
            self._stored = self._find_stored(db)
            self._held = ExitStack()
            if (old := destination.replaces) is not None:
                content = study.corpus.content_hash
                self._held.callback(replacements.mark_being_scored(registry, old, content).release)
        # Until a replacement is complete, its name shows the results of the old corpus.
        self.is_shown = destination.replaces is None

    @property
    def name(self) -> str:
        return self._study.corpus.name

    @property
    def is_borrowing(self) -> bool:
        """Whether its stored results are copies, from the same content under another name."""
        return self._borrowed is not None

    def stored_keys(self, table: str) -> set[tuple[Any, ...]]:
        """The keys of the rows of a result table that need not be computed again."""
        return self._stored[table]

    def stored_rows(self, table: str) -> pa.Table:
        """Those of the `stored_keys` that are shown, with all their columns."""
        if self._borrowed:
            return self._borrowed.tables[table]
        with self._registry.read() as db:
            key = self._study.protocol.key
            study_id = self._corpus_id and loading.find_study(db, self._corpus_id, key)
            return loading.shown_rows(db, table, study_id or 0)

    def add_runs(self, runs: Iterable[Run]) -> None:
        self._runs.extend(runs)

    def add(self, table: str, rows: pa.Table) -> None:
        """Add rows for any of `RESULT_TABLES`."""
        self._batches.append(Batch({table: rows}, [self.provenance]))

    def restate(self, **changes: Any) -> None:
        """Change the study's problems, methods or audit. The next `save` of results stores them."""
        with self._saving:
            self._study, self._study_id = replace(self._study, **changes), None

    def make_readable(self) -> None:
        """The next `save` shows the study, even if all its results so far are reused ones."""
        if self._study_id is None:
            self._batches.append(Batch({}, []))

    def has_unsaved_results(self) -> bool:
        return bool(self._runs or self._batches)

    def finish(self) -> None:
        """All results have been added: the next `save` makes the study complete."""
        self._finished = True

    def close(self) -> None:
        """The scoring has ended, so a replacement that is unfinished now counts as stopped."""
        self._held.close()

    def save(self) -> None:
        """Store all that is waiting, in one transaction. After an error it is still waiting."""
        with self._saving:
            finished = self._finished  # read first, so that it covers no run added after it
            self._batch_the_runs()
            batches = list(self._batches)
            if not batches and finished == self._finish_saved:
                return
            try:
                erased = self._write(batches, finished)
            except CorpusDeletedError:
                # This scoring may have filled the cache again since.
                files.remove(self._registry.caches / self._study.corpus.content_hash)
                raise
            for _ in batches:
                self._batches.popleft()
            self._finish_saved = finished
            if erased:
                with erasure.warning_of_failure():
                    self._registry.finish_erasing()

    def _batch_the_runs(self) -> None:
        if runs := list(self._runs.copy()):
            tables = run_tables(runs, self._study.protocol, self.provenance)
            self._batches.append(Batch(tables, [self.provenance]))
            for _ in runs:
                self._runs.popleft()

    def _find_stored(self, db: DuckDBPyConnection) -> dict[str, set[tuple[Any, ...]]]:
        protocol, content = self._study.protocol.key, self._study.corpus.content_hash
        if self._corpus_id and (study_id := loading.find_study(db, self._corpus_id, protocol)):
            return {table: loading.stored_keys(db, table, study_id) for table in RESULT_TABLES}
        # The same content under a second name needs no second training.
        for twin in names.holders(db).values():
            if names.is_scored_here(twin, content) and (
                study_id := loading.find_study(db, twin.id, protocol)
            ):
                self._borrowed = batch = loading.load_batch(db, study_id)
                return {name: kind.keys(batch.tables[name]) for name, kind in RESULT_TABLES.items()}
        return {table: set() for table in RESULT_TABLES}

    def _write(self, batches: list[Batch], finished: bool) -> bool:
        """Returns whether another corpus was erased."""
        with self._registry.write() as db:
            corpus_id = self._corpus_id or self._add_corpus(db)
            replaces = self._follow(db, corpus_id)
            study_id = self._study_id or self._open_study(db, corpus_id)
            for batch in batches:
                saving.add_batches(db, {study_id: batch})
            if finished or self._study_id is None:
                saving.show_methods(db, {study_id: self._study.methods}, finished=finished)
            if finished:
                self._credit_the_command(db, study_id)
            if finished and replaces is not None:
                db.execute(f"UPDATE corpora SET replaces = NULL WHERE id = {corpus_id}")
                erase_corpora(self._registry, db, f"id = {replaces}")
            erased = replaces is not None and erasure.is_due(db)
        self._corpus_id, self._study_id = corpus_id, study_id
        self.is_shown = finished or replaces is None
        return erased

    def _credit_the_command(self, db: DuckDBPyConnection, study_id: int) -> None:
        """Other embeddings change the results, though the method's version stays the same."""
        query = "FROM task_runs WHERE study_id = ? AND provenance_id = ? AND embedding <> ''"
        if records(db, f"SELECT 1 {query}", study_id, self.provenance.id):
            methods = [m.method for m in self._study.methods if not METHODS[m.method].per_class]
            db.execute(
                "UPDATE study_methods SET command = ? WHERE study_id = ? AND method IN ?",
                [self.provenance.command, study_id, methods],
            )

    def _add_corpus(self, db: DuckDBPyConnection) -> int:
        destination = find_destination(db, self._claim, self._study.corpus.content_hash)
        if destination.corpus_id is not None:
            return destination.corpus_id
        if destination.replaces is not None:  # an unfinished successor gives way to this one
            erase_corpora(self._registry, db, f"replaces = {destination.replaces}")
        return saving.add_corpora(db, [self._study.corpus], "own", destination.replaces)[0]

    def _follow(self, db: DuckDBPyConnection, corpus_id: int) -> int | None:
        """Keep up with a rename or a deletion. Returns the corpus that is still to be replaced."""
        found = records(db, f"SELECT name, replaces FROM corpora WHERE id = {corpus_id}")
        if not found:
            raise CorpusDeletedError(self.name)
        self._describe(name=found[0]["name"])
        return found[0]["replaces"]

    def _open_study(self, db: DuckDBPyConnection, corpus_id: int) -> int:
        old, new = loading.load_corpus(db, corpus_id), self._study.corpus
        self._describe(
            details=old.details | new.details,
            language=new.language or old.language,
            domain=new.domain or old.domain,
        )
        saving.update_corpus(db, corpus_id, self._study.corpus)
        [study_id] = saving.open_studies(db, [(corpus_id, self._with_old_limits(db, corpus_id))])
        if self._borrowed:
            saving.add_batches(db, {study_id: self._borrowed})
        return study_id

    def _with_old_limits(self, db: DuckDBPyConnection, corpus_id: int) -> StudyRecord:
        """The audit is made anew, but a solver's limit holds as long as its runs are reused."""
        study = self._study
        query = "SELECT audit FROM studies WHERE corpus_id = ? AND protocol_key = ?"
        found = records(db, query, corpus_id, study.protocol.key)
        old = json.loads(found[0]["audit"]) if found else []
        limits = [each for each in old if each["kind"] == SOLVER_LIMIT and each not in study.audit]
        return replace(study, audit=[*study.audit, *limits])

    def _describe(self, **changes: Any) -> None:
        self._study = replace(self._study, corpus=replace(self._study.corpus, **changes))


def _provenance(command: str | None) -> Provenance:
    packages = ("textgauge", "numpy", "numba", "scipy", "scikit-learn")
    software = {name: version(name) for name in packages} | {
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }
    return Provenance(secrets.token_hex(8), f"{datetime.now(UTC):%F %T}", command, software)
