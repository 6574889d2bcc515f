"""What was read, and the audit, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from textgauge.bench.audit import LABEL_LEAK, Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.wording import first_few
from textgauge.reports.terminal.printing import literal

_SHOWN = 10  # classes or columns


def print_reading(reading: Reading, findings: Sequence[Finding], console: Console) -> None:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(overflow="fold")
    for title, value in _facts(reading):
        grid.add_row(title, literal(value, console))
    grid.add_row()
    if not findings:
        grid.add_row("Audit", "No leaks, duplicates, empty documents or small classes were found.")
    for finding in findings:
        style = "bold red" if finding.kind == LABEL_LEAK else "yellow"
        title = finding.kind.replace("-", " ").capitalize()
        grid.add_row(Text(title, style), literal(finding.message, console))
        for example in finding.examples:
            grid.add_row("", literal(f"- {example}", console, "dim"))
    console.print(grid)


def _facts(reading: Reading) -> Iterator[tuple[str, str]]:
    summary = reading.summary()
    yield "Corpus", f"{reading.name} ({reading.format})"
    yield "Documents", f"{summary['documents']:,}"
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
    roles = (reading.split_column, reading.by, reading.id_column)
    used = {*reading.text_columns, *reading.label_columns, *roles}
    if unused := [name for name in reading.columns if name not in used]:
        yield "Not used", first_few(unused, _SHOWN)
    for note in reading.notes:
        yield "Note", note
