"""What was read from a user's files, and what the audit found in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from textgauge.bench.audit import LABEL_LEAK, Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.wording import first_few
from textgauge.reports.blocks import Fact, Facts, Section

_SHOWN = 10  # classes or columns
_ALL_CLEAR = "No leaks, duplicates, empty documents or small classes were found."


def what_was_read(reading: Reading, findings: Sequence[Finding]) -> Section:
    facts = [Fact(title, words) for title, words in _facts(reading)]
    return [Facts(facts + _findings(map(asdict, findings), with_text=True))]


def audit_findings(findings: Iterable[Mapping[str, Any]], *, with_text: bool = False) -> Section:
    """From findings as they are stored. Their examples quote documents, and need `with_text`."""
    return [Facts(_findings(findings, with_text))]


def _findings(findings: Iterable[Mapping[str, Any]], with_text: bool) -> list[Fact]:
    facts = [
        Fact(
            finding["kind"].replace("-", " ").capitalize(),
            finding["message"],
            (with_text and finding.get("examples")) or (),
            "bad" if finding["kind"] == LABEL_LEAK else "warning",
        )
        for finding in findings
    ]
    return facts or [Fact("Audit", _ALL_CLEAR, tone="good")]


def _facts(reading: Reading) -> Iterator[tuple[str, str]]:
    summary = reading.summary()
    yield "Corpus", f"{reading.name} ({reading.format})"
    yield "Documents", f"{summary['documents']:,}"
    if reading.pool:
        yield "Unlabelled", f"{len(reading.pool):,}, kept as the pool"
    for skipped in reading.skipped:
        more = "; ..." if skipped.count > len(skipped.places) else ""
        yield (
            "Skipped",
            f"{skipped.count:,} with {skipped.reason}: {'; '.join(skipped.places)}{more}",
        )
    classes = sorted(summary["classes"].items(), key=lambda item: -item[1])
    kind = ", several to a document" if summary["multi_label"] else ""
    sizes = first_few([f"{label} ({count:,})" for label, count in classes], _SHOWN)
    yield "Classes", f"{len(classes):,}{kind}: {sizes}"
    if (matrix := reading.corpus.matrix) is not None:
        yield "Features", f"{matrix.shape[1]:,}"
    else:
        yield "Text from", " + ".join(reading.text_columns)
    yield "Labels from", first_few(reading.label_columns, _SHOWN)
    if reading.split_column:
        parts = ", ".join(f"{part} {count:,}" for part, count in summary["parts"].items())
        yield "Split from", f"{reading.split_column} ({parts})"
    if reading.by:
        yield "Groups from", f"{reading.by} ({summary['groups']:,})"
    if reading.id_column:
        yield "Ids from", reading.id_column
    if reading.predictions:
        yield "Predictions from", first_few(list(reading.predictions), _SHOWN)
    roles = (reading.split_column, reading.by, reading.id_column, *reading.predictions)
    used = {*reading.text_columns, *reading.label_columns, *roles}
    if unused := [name for name in reading.columns if name not in used]:
        yield "Not used", first_few(unused, _SHOWN)
    for note in reading.notes:
        yield "Note", note
