"""What was read from a user's files, and what the audit found in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from textgauge.bench.audit import LABEL_LEAK, Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.wording import counted, first_few, listed, quoted
from textgauge.reports.blocks import Fact, Facts, Point, Section, Tone

_SHOWN = 10  # classes or columns
_GRAVE = (LABEL_LEAK, "unseen-labels", "odd-labels")  # kinds of finding
_HARMLESS = ("label-leak-removed", "easy-class")
_MANY = 0.2  # of the documents
_ALL_CLEAR = "No leaks, duplicates, empty documents or small classes were found."


def what_was_read(reading: Reading, findings: Sequence[Finding]) -> Section:
    facts = [Fact(title, words) for title, words in _facts(reading)]
    return [Facts(facts + _findings(map(asdict, findings), with_text=True))]


def reading_point(reading: Reading) -> Point:
    """For one screen."""
    summary = reading.summary()
    classes = counted(len(summary["classes"]), "class", "classes")
    kind = ", several to a document" if summary["multi_label"] else ""
    pool = f", and {len(reading.pool):,} unlabelled" if reading.pool else ""
    sentences = [f"{counted(summary['documents'], 'document')} in {classes}{kind}{pool}."]
    if reading.text_columns and reading.label_columns:
        text, labels = (quoted(c, 3) for c in (reading.text_columns, reading.label_columns))
        sentences.append(f"Text from {text}, labels from {labels}.")
    if skipped := [f"{each.count:,} with {each.reason}" for each in reading.skipped]:
        sentences.append(f"Skipped: {listed(skipped)}.")
    return Point("Read", sentences)


def audit_points(reading: Reading, findings: Sequence[Finding], room: int) -> list[Point]:
    """Each grave finding in full, and the others by name.

    A note tells how the file was understood, so it is in full too while `room` characters last.
    """
    grave = [finding for finding in findings if _is_grave(finding, len(reading.corpus))]
    points = [Point("Warning", [finding.message], tone=_tone(finding.kind)) for finding in grave]
    room -= sum(len(finding.message) for finding in grave)
    lengths = accumulate(map(len, reading.notes))
    notes = [note for note, length in zip(reading.notes, lengths, strict=True) if length <= room]
    names = [_title(finding.kind).lower() for finding in findings if finding not in grave]
    if unsaid := len(reading.notes) - len(notes):
        names.append(counted(unsaid, "note") + " on the reading")
    found = f"See --details for {listed(list(dict.fromkeys(names)))}." if names else ""
    return [Point("Note", notes), *points, Point("Audit", [found])]


def _is_grave(finding: Finding, documents: int) -> bool:
    """It puts every score in doubt, or it bears on many of the documents."""
    counts = finding.counts
    share = counts.get("copies", counts.get("documents", 0)) / counts.get("checked", documents)
    return finding.kind in _GRAVE or (finding.kind not in _HARMLESS and share >= _MANY)


def _title(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


def _tone(kind: str) -> Tone:
    return "bad" if kind == LABEL_LEAK else "warning"


def audit_findings(findings: Iterable[Mapping[str, Any]], *, with_text: bool = False) -> Section:
    """From findings as they are stored. Their examples quote documents, and need `with_text`."""
    return [Facts(_findings(findings, with_text))]


def _findings(findings: Iterable[Mapping[str, Any]], with_text: bool) -> list[Fact]:
    facts = [
        Fact(
            _title(finding["kind"]),
            finding["message"],
            (with_text and finding.get("examples")) or (),
            _tone(finding["kind"]),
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
