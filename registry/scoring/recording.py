"""One sitting's work on a study: what it finds stored, and what it adds."""

import platform
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.study.results import Run, RunKey
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.store import loading, names, saving
from textgauge.registry.store.removal import erase_corpus
from textgauge.registry.store.schemas import Batch, Provenance, StudyRecord, make_batch

PATIENCE = 30.0  # seconds that finished runs wait for another program to let go of the file


class Recording:
    """Nothing is written before the first results, so a run that cannot start changes nothing."""

    def __init__(
        self, registry: Registry, study: StudyRecord, *, named: bool, replacing: bool
    ) -> None:
        """Unless `named`, content that was scored before keeps the name that it has."""
        self._registry, self._study, self._replacing = registry, study, replacing
        self._provenance = _provenance(study.methods[0].command)
        self._study_id: int | None = None
        self._opened = False
        self._borrowed: Batch | None = None
        self.stored: set[RunKey] = set()
        with registry.read() as db:
            self._look_up(db, named)

    @property
    def name(self) -> str:
        return self._study.corpus.name

    def store(self, runs: Sequence[Run], *, finished: bool = False) -> None:
        batch = make_batch(runs, self._study.protocol, self._provenance) if runs else None
        with self._registry.write(patience=PATIENCE) as db:
            if self._study_id is not None:
                self._follow(db, self._study_id)
            study_id = self._study_id if self._opened and self._study_id else self._open(db)
            if batch:
                saving.add_batch(db, study_id, batch)
            if finished or not self._opened:
                saving.show_methods(db, study_id, self._study.methods, finished=finished)
        self._study_id, self._opened = study_id, True

    def _look_up(self, db: DuckDBPyConnection, named: bool) -> None:
        content = self._study.corpus.content_hash
        twins = [h for h in names.holders(db).values() if names.is_scored_here(h, content)]
        if not named and twins and self.name not in [twin.name for twin in twins]:
            self._describe(name=twins[0].name)
        names.holder_for_scoring(db, self.name, content, replace=self._replacing)
        for twin in sorted(twins, key=lambda twin: twin.name != self.name):
            study_id = loading.find_study(db, twin.id, self._study.protocol)
            if study_id is None:
                continue
            if twin.name == self.name:
                self._study_id, self.stored = study_id, loading.stored_keys(db, study_id)
            else:  # the same content under a second name needs no second training
                self._borrowed = loading.load_batch(db, study_id)
                columns = self._borrowed.runs.select(RunKey._fields).to_pydict().values()
                self.stored = set(map(RunKey, *columns))
            return

    def _follow(self, db: DuckDBPyConnection, study_id: int) -> None:
        """Keep up with a corpus that is renamed or deleted meanwhile."""
        query = "SELECT name FROM corpora c JOIN studies s ON s.corpus_id = c.id WHERE s.id = ?"
        found = records(db, query, study_id)
        if not found:
            raise TextgaugeError(
                f"The corpus {self.name!r} was deleted while it was being scored. "
                "Score it again if you want it back."
            )
        self._describe(name=found[0]["name"])

    def _open(self, db: DuckDBPyConnection) -> int:
        new = self._study.corpus
        holder = names.holder_for_scoring(db, new.name, new.content_hash, replace=self._replacing)
        if holder and names.is_scored_here(holder, new.content_hash):
            old = loading.load_corpus(db, holder.id)
            self._describe(
                details=old.details | new.details,
                language=new.language or old.language,
                domain=new.domain or old.domain,
            )
        elif holder:
            erase_corpus(db, holder.id, self._registry.backups)
        corpus_id = saving.save_corpus(db, self._study.corpus, "own")
        study_id = saving.open_study(db, corpus_id, self._study)
        if self._borrowed:
            saving.add_batch(db, study_id, self._borrowed)
        return study_id

    def _describe(self, **changes: Any) -> None:
        self._study = replace(self._study, corpus=replace(self._study.corpus, **changes))


def _provenance(command: str | None) -> Provenance:
    packages = ("textgauge", "numpy", "numba", "scipy", "scikit-learn")
    software = {name: version(name) for name in packages} | {
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }
    return Provenance(secrets.token_hex(8), f"{datetime.now(UTC):%F %T}", command, software)
