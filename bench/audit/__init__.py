"""What to know about a corpus before trusting its scores."""

from textgauge.bench.audit import contents, copies, leaks
from textgauge.bench.corpora.finding import LABEL_LEAK, Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.protocols import STANDARD, TermRules
from textgauge.bench.representations.terms import count_terms

__all__ = ["LABEL_LEAK", "Finding", "audit"]

_CHECKS = (
    leaks.in_text,
    leaks.in_headers,
    contents.unseen_labels,
    contents.mistyped,
    copies.duplicates,
    copies.near_copies,
    contents.empty_documents,
    contents.small_classes,
    contents.odd_labels,
    contents.stray_label_counts,
    contents.garbled_text,
)


def audit(reading: Reading, rules: TermRules = STANDARD.terms) -> list[Finding]:
    """Findings on the corpus as these rules would score it, the gravest first."""
    terms = count_terms(reading.corpus, rules)
    return [finding for check in _CHECKS for finding in check(reading, terms)]
