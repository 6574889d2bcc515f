"""The label check of a source, with its progress shown: the one path of the command and the API."""

from collections.abc import Callable
from pathlib import Path

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.errors import Option
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.task.building import tasks_on_words
from textgauge.bench.task.check.checking import check_labels
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.registry.scoring.progress import Progress, Tracker
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.task_stages import embed_texts
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.reports.formats import FORMATS, render
from textgauge.reports.tables.check import documents_table
from textgauge.workflows.exporting import Export, choose_format, ending_of
from textgauge.workflows.progress import showing_progress

CHECK_FORMATS = ("csv", "json", "xlsx")
_WORDS_ALONE = (
    "The labels are checked on words alone. Embeddings find more: check again when the hub can be "
    "reached, or give a model's folder to"
)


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
    with showing_progress(naming, quiet) as display:
        tracker = Tracker(Progress(reading.name, (), "check", total=len(corpus)), display.show)
        embedder = choose_embedder(request.embeddings, reading, tracker.announce)
        tasks, cache = tasks_on_words(corpus, protocol), StoredVectors(registry, None)
        embedded = embed_texts(corpus, request, embedder, cache, tracker, _WORDS_ALONE)
        tracker.begin("check", len(corpus))
        check = check_labels(reading, protocol, tasks, embedded, request.jobs)
    facts = {"corpus": reading.name, "embedding": embedded and embedded.name, **check.summary()}
    facts |= {"overlaps": check.overlaps, "examples": check.examples()}
    return CheckReport.of(facts, check.documents(every=every), multi_label=corpus.multi_label)


def check_format(format: str | None, output: Path | None) -> str:
    return choose_format("The check", format, ending_of(output), CHECK_FORMATS)


def documents_file(report: CheckReport, format: str) -> Export:
    return Export(render(documents_table(report.documents, "check"), format), FORMATS[format].text)
