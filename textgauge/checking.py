"""The label check of a source, with its progress shown: the one path of the command and the API."""

from collections.abc import Callable
from pathlib import Path

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Message, Option
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.representations.embeddings.embedders import Embedder, choose_embedder
from textgauge.bench.representations.embeddings.model_files import ModelUnavailableError
from textgauge.bench.study.requirements import check_scorable
from textgauge.bench.task.building import Embedded, embed_corpus, tasks_on_words
from textgauge.bench.task.check.checking import check_labels
from textgauge.dashboard.report.formats import FORMATS, render
from textgauge.dashboard.report.tables.check import documents_table
from textgauge.exporting import Export, table_format
from textgauge.progress import showing_progress
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.checks import CheckReport
from textgauge.registry.scoring.progress import Progress, Tracker
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.vector_cache import StoredVectors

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
    with showing_progress(naming, quiet) as display:
        tracker = Tracker(Progress(reading.name, (), "check", total=len(corpus)), display.show)
        embedder = choose_embedder(request.embeddings, reading, tracker.announce)
        tasks, embedded = tasks_on_words(corpus, protocol), None
        if embedder and not corpus.holds_embeddings:
            embedded = _embed(registry, reading, request, embedder, tracker)
        tracker.begin("check", len(corpus))
        check = check_labels(reading, protocol, tasks, embedded, request.jobs)
    facts = {"corpus": reading.name, "embedding": embedded and embedded.name, **check.summary()}
    facts |= {"overlaps": check.overlaps, "examples": check.examples()}
    return CheckReport.of(facts, check.documents(every=every), multi_label=corpus.multi_label)


def check_format(format: str | None, output: Path | None) -> str:
    return table_format("The check", format, output, CHECK_FORMATS)


def documents_file(report: CheckReport, format: str) -> Export:
    return Export(render(documents_table(report.documents, "check"), format), FORMATS[format].text)


def _embed(
    registry: Registry,
    reading: Reading,
    request: ScoreRequest,
    embedder: Embedder,
    tracker: Tracker,
) -> Embedded | None:
    try:
        return embed_corpus(
            reading.corpus,
            request.chosen_protocol,
            embedder,
            limit=request.embed_limit,
            cache=StoredVectors(registry, None),
            jobs=request.jobs or usable_cores(),
            on_progress=tracker.count_embedded,
        )
    except ModelUnavailableError as error:
        tracker.say(
            Message(
                error.message,
                " The labels are checked on words alone. Embeddings find more: check again when "
                "the hub can be reached, or give a model's folder to ",
                Option("embeddings"),
                ".",
            )
        )
        return None
