"""The label check of a source, with its progress shown: the one path of the command and the API."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.errors import Option
from textgauge.bench.methods import CHECK
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.registry.scoring.pipeline.events import LabelsChecked
from textgauge.registry.scoring.pipeline.steps import Pipeline
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.reports.check.tables import documents_table
from textgauge.reports.formats import FORMATS, render
from textgauge.workflows.exporting import Export, choose_format, ending_of
from textgauge.workflows.progress import Display

CHECK_FORMATS = ("csv", "json", "xlsx")


def check_reading(
    registry: Registry,
    reading: Reading,
    request: ScoreRequest,
    *,
    every: bool = False,
    naming: Callable[[Option], str] = Option.as_flag,
    quiet: bool = False,
) -> CheckReport:
    """Stores nothing. The registry only lends the vectors of texts that were scored before."""
    corpus, protocol = reading.corpus, request.chosen_protocol
    check_scorable(corpus, protocol)
    pipeline = Pipeline(reading, request, [CHECK], StoredVectors(registry, None))
    with Display(naming, quiet) as display, closing(pipeline.run()) as events:
        for event in events:
            display.show(event)
            if isinstance(event, LabelsChecked):
                check, embedded = event.check, event.embedded
    facts = {"corpus": reading.name, "embedding": embedded and embedded.name, **check.summary()}
    facts |= {"overlaps": check.overlaps, "examples": check.examples()}
    return CheckReport.of(facts, check.documents(every=every), multi_label=corpus.multi_label)


def check_format(format: str | None, output: Path | None) -> str:
    return choose_format("The check", format, ending_of(output), CHECK_FORMATS)


def documents_file(report: CheckReport, format: str) -> Export:
    return Export(render(documents_table(report.documents, "check"), format), FORMATS[format].text)
