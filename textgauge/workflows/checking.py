"""The label check of a source, with its progress shown: the one path of the command and the API."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.errors import Option
from textgauge.bench.methods import CHECK
from textgauge.bench.task.check.checking import CheckChoices
from textgauge.bench.task.check.further import from_probabilities
from textgauge.bench.task.mistyped import mistyped_labels
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.registry.scoring.pipeline.events import LabelsChecked
from textgauge.registry.scoring.pipeline.steps import Pipeline
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.reports.check.tables import suspects_sheet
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
    probabilities: Any = None,
    naming: Callable[[Option], str] = Option.as_flag,
    quiet: bool = False,
) -> CheckReport:
    """Stores nothing. The registry only lends the vectors of texts that were scored before."""
    corpus, protocol = reading.corpus, request.chosen_protocol
    check_scorable(corpus, protocol)
    further = [] if probabilities is None else [from_probabilities(probabilities, reading)]
    cache, choices = StoredVectors(registry, None), CheckChoices(every, further)
    pipeline = Pipeline(reading, request, [CHECK], cache, check_choices=choices)
    with Display(naming, quiet) as display, closing(pipeline.run()) as events:
        for event in events:
            display.show(event)
            if isinstance(event, LabelsChecked):
                check = event.check | {"corpus": reading.name}
    return CheckReport.of(check, multi_label=corpus.multi_label, every=every)


def check_format(format: str | None, output: Path | None) -> str:
    return choose_format("The check", format, ending_of(output), CHECK_FORMATS)


def documents_file(
    report: CheckReport, reading: Reading, format: str, *, piped: bool = False
) -> Export:
    typos = mistyped_labels(reading.corpus)
    classes = [name for name in reading.corpus.classes if name not in typos]
    sheet = suspects_sheet(report.to_read, classes, "check")
    return Export(render(sheet, format, piped=piped), FORMATS[format].text)
