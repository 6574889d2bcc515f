"""Which stored corpus a scoring adds to or replaces, though names may change while it runs."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.sql import records
from textgauge.registry.store.names import Holder, NameInUseError, holders, is_scored_here


@dataclass(frozen=True)
class Claim:
    """A name, and what it stood for when the user asked."""

    name: str
    holder: Holder | None  # the corpus that had the name then
    replace: bool  # the user agreed to give up that corpus, and no other

    @property
    def corpus_id(self) -> int | None:
        return self.holder.id if self.holder else None


@dataclass(frozen=True)
class Destination:
    corpus_id: int | None = None  # the corpus to add to, if there is one already
    replaces: int | None = None  # the corpus that goes once the scoring is complete


def claim_name(db: DuckDBPyConnection, name: str, *, replace: bool) -> Claim:
    return Claim(name, holders(db).get(name), replace)


def name_of_content(db: DuckDBPyConnection, content_hash: str, otherwise: str) -> str:
    """Content that was scored before keeps the name that it has."""
    known = [name for name, holder in holders(db).items() if is_scored_here(holder, content_hash)]
    return known[0] if known and otherwise not in known else otherwise


def find_destination(db: DuckDBPyConnection, claim: Claim, content_hash: str) -> Destination:
    """Where content goes as things stand now. Raises an error if the claim does not allow it."""
    by_name = holders(db)
    meant = next((holder for holder in by_name.values() if holder.id == claim.corpus_id), None)
    current = by_name.get(claim.name)
    for holder in (meant, current):
        if holder and is_scored_here(holder, content_hash):
            return Destination(holder.id)
    if current is None:
        # A replacement outlives the corpus that it was to replace, but an addition does not.
        if claim.holder and meant is None and is_scored_here(claim.holder, content_hash):
            raise CorpusDeletedError(claim.name)
        return Destination()
    if not (claim.replace and current == meant):
        raise NameInUseError(current)
    query = "SELECT id FROM corpora WHERE replaces = ? AND content_hash = ?"
    begun = records(db, query, current.id, content_hash)
    return Destination(begun[0]["id"] if begun else None, replaces=current.id)


class CorpusDeletedError(TextgaugeError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The corpus {name!r} was deleted while it was being scored, or another took its "
            "place. Score it again if you want it back."
        )
