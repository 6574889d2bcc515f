"""The next batch and the predictions: the one path of the commands, the API and the page."""

from pathlib import Path

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.pipeline.labelling import choose_batch, predict_labels
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.vector_cache import LastVectors
from textgauge.reports.formats.sheets import SHEET_FORMATS, Blank, render_sheet
from textgauge.reports.labelling.results import (
    Batch,
    PoolPredictions,
    batch_frame,
    prediction_frame,
)
from textgauge.workflows.exporting import Export, choose_format, ending_of
from textgauge.workflows.progress import Display


def next_batch(
    registry: Registry, reading: Reading, request: ScoreRequest, count: int, display: Display
) -> Batch:
    if count < 1:
        raise TextgaugeError(f"A batch of {count} is empty. Raise ", Option("count"), ".")
    steps = choose_batch(reading, request, LastVectors(registry, "next"), count)
    positions, project = display.follow(steps)
    corpus, task = reading.corpus, project.task
    return Batch(
        batch_frame(reading, positions.tolist()),
        asked_for=count,
        labelled=len(corpus),
        pool=len(reading.pool),
        classes=task.classes if task else list(corpus.classes),
        multi_label=task.multi_label if task else corpus.multi_label,
        model=task.model.name if task else None,
    )


def predict(
    registry: Registry, reading: Reading, request: ScoreRequest, accuracy: float, display: Display
) -> PoolPredictions:
    if not 0 < accuracy < 1:
        raise TextgaugeError(
            f"{accuracy:g} is not a share of right labels. Give a number between 0 and 1, such as "
            "0.95, to ",
            Option("accuracy"),
            ".",
        )
    steps = predict_labels(reading, request, LastVectors(registry, "predict"))
    predicted, project = display.follow(steps)
    task = project.task
    assert task is not None
    frame = prediction_frame(reading, predicted, accuracy, multi_label=task.multi_label)
    return PoolPredictions(frame, len(task), accuracy, task.multi_label, task.model.name)


def sheet_format(format: str | None, output: Path | None) -> str:
    return choose_format("A sheet", format, ending_of(output), SHEET_FORMATS)


def sheet_of(result: Batch | PoolPredictions, format: str, *, piped: bool = False) -> Export:
    name, blank = "predictions", None
    if isinstance(result, Batch):
        name, blank = "batch", Blank("label", result.classes, result.multi_label)
    return Export(
        render_sheet(name, result.documents, format, blank, piped=piped), format != "xlsx"
    )
