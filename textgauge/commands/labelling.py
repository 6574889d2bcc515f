"""`textgauge next` and `textgauge predict`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.settings import arguments_for
from textgauge.bench.shell import command_line
from textgauge.commands.export import print_export
from textgauge.commands.flags import with_flags
from textgauge.commands.score import Sources
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    from textgauge.bench.corpora.reading import Reading
    from textgauge.reports.blocks import Section
    from textgauge.reports.labelling.results import Batch, PoolPredictions

_FORMAT = "csv, json, jsonl or xlsx. Default: by the file's name, else csv."
_OUTPUT = "The file to write, which cannot be an input. Default: standard output."
_ACCURACY = "Mark as accepted the surest documents, of which this share should be right."
_OF_THE_CLASSIFIER = ("embeddings", "ngrams", "stem", "stop_words", "clean", "seed", "jobs")
Format = Annotated[str | None, Option("--format", metavar="NAME", help=_FORMAT)]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT)]


@with_flags
def next_(
    sources: Sources,
    *,
    count: Annotated[int, Option(metavar="N", min=1, help="Documents to label.")] = 100,
    format: Format = None,
    output: Output = None,
    request: Annotated[ScoreRequest, *_OF_THE_CLASSIFIER, "embed_limit"],
    options: ReadOptions,
) -> None:
    """Write the documents most worth labelling next, as a sheet to fill in.

    They come from the rows without a label, and from --pool. With no labels yet, they are random.
    """
    from textgauge.registry.db.database import Registry
    from textgauge.reports.labelling.sections import batch_in_brief
    from textgauge.reports.terminal.printing import print_line
    from textgauge.workflows.labelling import next_batch, sheet_format
    from textgauge.workflows.progress import Display

    chosen = sheet_format(format, output)
    reading = _read(sources, options, request, output)
    batch = next_batch(Registry(), reading, request, count, Display())
    _deliver(batch, batch_in_brief(batch), chosen, output)
    if output and len(batch.documents):
        words = ["apply", *sources, str(output), *arguments_for(options), "--output", "NEW_FILE"]
        print_line(f"Fill in its column “label”, then run: textgauge {command_line(words)}")


@with_flags
def predict(
    sources: Sources,
    *,
    accuracy: Annotated[float, Option(metavar="SHARE", help=_ACCURACY)] = 0.95,
    format: Format = None,
    output: Output = None,
    request: Annotated[ScoreRequest, *_OF_THE_CLASSIFIER],
    options: ReadOptions,
) -> None:
    """Label the unlabelled documents, each with the chance that its label is right."""
    from textgauge.registry.db.database import Registry
    from textgauge.reports.labelling.sections import predictions_in_brief
    from textgauge.workflows import labelling
    from textgauge.workflows.progress import Display

    chosen = labelling.sheet_format(format, output)
    reading = _read(sources, options, request, output)
    predictions = labelling.predict(Registry(), reading, request, accuracy, Display())
    _deliver(predictions, predictions_in_brief(predictions), chosen, output)


def _read(
    sources: list[str], options: ReadOptions, request: ScoreRequest, output: Path | None
) -> Reading:
    from textgauge.registry.db.database import Registry
    from textgauge.registry.db.outputs import check_output
    from textgauge.workflows.sources import input_paths, read_source

    if output:
        inputs = input_paths(sources, options, None, request.embeddings, request.stop_words)
        check_output(Registry(), output, inputs)
    return read_source(sources, options, needs_labels=False).reading


def _deliver(
    result: Batch | PoolPredictions, summary: Section, format: str, output: Path | None
) -> None:
    from rich.console import Console

    from textgauge.registry.db.database import Registry
    from textgauge.registry.db.outputs import write_output
    from textgauge.reports.terminal.sections import print_section
    from textgauge.workflows.labelling import sheet_of

    if output:
        write_output(Registry(), output, sheet_of(result, format).content)
    else:
        print_export(sheet_of(result, format, piped=True))
    print_section(summary, Console(stderr=not output))
    if output:
        print(f"Wrote {output}", file=sys.stderr)
