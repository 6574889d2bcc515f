"""One thing the audit has to say."""

from dataclasses import dataclass

from bench.corpora.reading import Reading

LABEL_LEAK = "label-leak"
EXAMPLES = 3
_EXCERPT = 80


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    counts: dict[str, int]
    examples: list[str]  # the only field that may hold text of the documents


def example(reading: Reading, document: int) -> str:
    """Where a document is, its labels, and how it begins."""
    corpus = reading.corpus
    shown = f"{reading.place(document)} [{', '.join(corpus.labels[document])}]"
    return f"{shown}: {excerpt(corpus.texts[document])}" if corpus.texts else shown


def excerpt(text: str) -> str:
    line = " ".join(text[: 10 * _EXCERPT].split())
    return line if len(line) <= _EXCERPT else line[:_EXCERPT] + "…"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
