"""What a corpus may be called, and which corpus has a name."""

import unicodedata
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.registry.db.sql import records

MAX_NAME_LENGTH = 120
REFERENCE_SUFFIX = " (reference)"  # as in the view `visible_studies`


@dataclass(frozen=True)
class Holder:
    """The user's corpus, scored here or imported, that has a name."""

    id: int
    name: str
    origin: str
    content_hash: str


def check_name(name: str) -> str:
    """The name as it is stored."""
    name = unicodedata.normalize("NFC", name.strip())
    if not name:
        raise TextgaugeError("The corpus's name is empty. Give it a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise TextgaugeError(
            f"The corpus's name has {len(name):,} characters. Use at most {MAX_NAME_LENGTH}."
        )
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in name):
        raise TextgaugeError(f"The name {name!r} holds a character that is not text. Leave it out.")
    if name.endswith(REFERENCE_SUFFIX):
        raise TextgaugeError(
            f"Names that end in {REFERENCE_SUFFIX.strip()!r} are kept for the shipped results. "
            "Choose another name."
        )
    return name


def holders(db: DuckDBPyConnection) -> dict[str, Holder]:
    """By name, oldest first. A corpus that is to replace another has no name of its own yet."""
    query = "SELECT id, name, origin, content_hash FROM corpora"
    rows = records(db, f"{query} WHERE origin <> 'reference' AND replaces IS NULL ORDER BY id")
    return {row["name"]: Holder(**row) for row in rows}


class NameInUseError(TextgaugeError):
    def __init__(self, holder: Holder) -> None:
        what = "imported results" if holder.origin == "imported" else "a different corpus"
        self.cause = f"The name {holder.name!r} is in use for {what}."
        super().__init__(
            f"{self.cause} Choose another with ",
            Option("name"),
            ", or delete that corpus and its results with ",
            Option("replace", True),
            ".",
        )


def is_scored_here(holder: Holder, content_hash: str) -> bool:
    return holder.origin == "own" and holder.content_hash == content_hash


def unknown_corpus(name: str, known: list[str]) -> TextgaugeError:
    cure = f"Use one of: {', '.join(map(repr, known))}." if known else "Score one first."
    return TextgaugeError(f"There is no corpus named {name!r}. {cure}")
