"""Which corpus a job is for. Its name alone does not tell, since another corpus may take that."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from textgauge.registry.db.sql import records
from textgauge.registry.store.names import Holder, is_scored_here


@dataclass(frozen=True)
class StoredJob:
    id: str
    name: str
    state: str
    replaces: int | None
    content_hash: str  # empty if it was queued without one, as before release 0.3.0

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")

    def may_hold(self, content_hash: str) -> bool:
        return self.content_hash in ("", content_hash)

    def adds_to(self, corpus: Holder) -> bool:
        """False for a job that is to replace the corpus, or whose name the corpus has taken."""
        if self.name != corpus.name or self.state == "done":
            return self.name == corpus.name
        if self.content_hash:
            return is_scored_here(corpus, self.content_hash)
        return self.replaces is None


def stored_jobs(db: DuckDBPyConnection) -> list[StoredJob]:
    """Newest first."""
    query = """SELECT id, name, state, replaces,
        coalesce(request ->> 'content_hash', '') AS content_hash
        FROM jobs ORDER BY submitted_at DESC"""
    return [StoredJob(**row) for row in records(db, query)]
