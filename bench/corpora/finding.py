"""One thing the audit has to say."""

from dataclasses import dataclass

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.wording import excerpt

LABEL_LEAK = "label-leak"
SOLVER_LIMIT = "solver-limit"  # found while scoring, not by the audit
EXAMPLES = 3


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
