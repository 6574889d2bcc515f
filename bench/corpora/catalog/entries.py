"""The entries of the catalog, from corpora.toml and citations.bib."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.sorted_rows import NO_TEXT

DOMAINS = (
    *("conversations", "law and politics", "mail and messages", "mixed", "news", "products"),
    *("questions and commands", "reviews", "science", "social media", "software", "web pages"),
)
TASK_KINDS = (
    *("abuse", "acceptability", "emotion", "genre", "intent", "sentiment", "spam", "stance"),
    *("topic", "other"),
)
_HERE = Path(__file__).parent
_DETAILS = (
    *("title", "language", "domain", "makers", "bibtex", "terms", "source", "preparation"),
    *("stands_in_for", "publish_words", "task_kind", "family", "english_prose"),
)


@dataclass(frozen=True)
class CatalogEntry:
    name: str
    file: str  # the name of a local copy, up to its first dot
    title: str
    domain: str  # the kind of text: one of DOMAINS
    task_kind: str  # what the labels tell: one of TASK_KINDS
    family: str  # shared by corpora with texts or a task in common; by default the entry's name
    makers: str  # and who gave the labels
    cite: list[str]  # keys in citations.bib
    source: str
    preparation: str
    language: str = "English"
    prose: bool = True  # False: it comes as stems or as a matrix
    terms: str = "None seen, which does not mean that there are none"
    stands_in_for: str | None = None  # a corpus of Madani et al.
    publish_words: bool = True  # False: shared results hold none of its words
    size: list[int] | None = None  # documents and classes
    label_column: str | None = None
    by: str | None = None
    downloads: dict[str, str] = field(default_factory=dict)  # address: SHA-256, or "" if unknown
    recipe: str | None = None  # in recipes.py; without one, a local copy is needed

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(label_column=self.label_column, by=self.by)

    @property
    def english_prose(self) -> bool:
        """Whether an English embedding model applies."""
        return self.prose and self.language == "English"

    @property
    def bibtex(self) -> str:
        return "\n\n".join(_citations()[key] for key in self.cite)

    @property
    def details(self) -> dict[str, Any]:
        """What is stored with the corpus's results."""
        return {name: value for name in _DETAILS if (value := getattr(self, name)) is not None}


@cache
def catalog() -> dict[str, CatalogEntry]:
    tables = tomllib.loads((_HERE / "corpora.toml").read_text(encoding="utf-8"))
    entries = {}
    for name, own in tables.items():
        inherited = tables[own.pop("like")] if "like" in own else {}
        defaults = {"file": name, "family": name}
        entries[name] = CatalogEntry(name=name, **{**defaults, **inherited, **own})
    return entries


def size_of(reading: Reading) -> list[int]:
    """Documents and classes as their makers count them, empty documents included."""
    empty = sum(skipped.count for skipped in reading.skipped if skipped.reason == NO_TEXT)
    return [len(reading.corpus) + empty, len(reading.corpus.classes)]


def recognise(reading: Reading) -> CatalogEntry | None:
    """The entry that a corpus given by path is a copy of, going by its name and size."""
    for entry in catalog().values():
        if (entry.file, entry.by, entry.size) == (reading.name, reading.by, size_of(reading)):
            return entry
    return None


@cache
def _citations() -> dict[str, str]:
    text = (_HERE / "citations.bib").read_text(encoding="utf-8")
    return {found[1]: found[0] for found in re.finditer(r"(?ms)^@\w+\{(\w+),.*?^\}", text)}
