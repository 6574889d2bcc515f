"""`textgauge next`, `apply` and `predict`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.settings import arguments_for
from textgauge.bench.shell import command_line
from textgauge.commands.export import print_export
from textgauge.commands.flags import NEXT_OPTIONS, PREDICT_OPTIONS, AsJson, with_flags
from textgauge.commands.score import Sources
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    from textgauge.bench.corpora.reading import Reading
    from textgauge.reports.blocks import Section
    from textgauge.reports.labelling.results import Batch, PoolPredictions

_FORMAT = "csv, json, jsonl or xlsx. Default: by the file's name, else csv."
_OUTPUT = "The file to write, which cannot be an input. Default: standard output."
_ACCURACY = "Mark as accepted the surest documents, of which this share should be right."
_SOURCE = "The corpus that the sheets were made from."
_SHEETS = "Filled-in batches of `next` and suspects of `check`, or an annotation tool's exports."
_NEW_FILE = "The new file, with the corpus's own ending, or else .csv. It cannot be an input."
_ALSO = "Another file of the corpus, such as its test part."
Format = Annotated[str | None, Option("--format", metavar="NAME", help=_FORMAT)]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT)]


@with_flags
def next_(
    sources: Sources,
    *,
    count: Annotated[int, Option(metavar="N", min=1, help="Documents to label.")] = 100,
    format: Format = None,
    output: Output = None,
    request: Annotated[ScoreRequest, *NEXT_OPTIONS],
    options: ReadOptions,
) -> None:
    """Write the documents most worth labelling next, as a sheet to fill in.

    They come from the rows without a label, and from --pool. With no labels yet, they are random.
    """
    from textgauge.registry.db.database import Registry
    from textgauge.reports.labelling.sections import batch_in_brief
    from textgauge.workflows.labelling import next_batch, sheet_format
    from textgauge.workflows.progress import Display

    chosen = sheet_format(format, output)
    reading = _read(sources, options, request, output)
    batch = next_batch(Registry(), reading, request, count, Display())
    _deliver(batch, batch_in_brief(batch), chosen, output)
    if output and len(batch.documents):
        print_how_to_apply("label", sources, reading, options, output)


@with_flags
def apply(
    source: Annotated[str, Argument(metavar="PATH", help=_SOURCE)],
    sheets: Annotated[list[str], Argument(metavar="SHEET...", help=_SHEETS)],
    *,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help=_NEW_FILE)],
    also: Annotated[list[str] | None, Option(metavar="PATH", help=_ALSO)] = None,
    as_json: AsJson = False,
    options: ReadOptions,
) -> None:
    """Join filled-in sheets to their corpus, and write the result as a new file.

    It matches by text, and lists the answers that it could not use. No input is changed.
    """
    from rich.console import Console

    from textgauge.registry.db.database import Registry
    from textgauge.reports.labelling.sections import applied_in_brief
    from textgauge.reports.terminal.as_json import applied_as_json
    from textgauge.reports.terminal.sections import print_section
    from textgauge.workflows.applying import apply_to_file, following_name

    applied = apply_to_file(Registry(), [source, *(also or ())], sheets, options, output)
    if as_json:
        print(applied_as_json(applied))
        return
    print_section(applied_in_brief(applied), Console())
    print(f"Wrote {output}", file=sys.stderr)
    reading = [str(output), *arguments_for(applied.options)]
    _print_hint("To see how good a classifier is now", "score", *reading)
    if applied.summary["unlabelled"]:
        last = next((Path(s) for s in reversed(sheets) if "batch" in Path(s).name), Path("batch"))
        ending = last.suffix if last.suffix in (".csv", ".json", ".jsonl") else ".xlsx"
        batch = following_name(last.with_suffix(ending))
        _print_hint("For the next batch", "next", *reading, "--output", str(batch))


def print_how_to_apply(
    column: str, sources: list[str], reading: Reading, options: ReadOptions, sheet: Path
) -> None:
    from textgauge.workflows.applying import name_for_result

    if (result := name_for_result(sources, reading, options)) is None:
        return
    first, *others = sources
    words = [first, str(sheet), *(word for other in others for word in ("--also", other))]
    words += [*arguments_for(options), "--output", str(result)]
    _print_hint(f"Fill in its column “{column}”, then run", "apply", *words)


def _print_hint(purpose: str, *words: str) -> None:
    from textgauge.reports.terminal.printing import print_line

    print_line(f"{purpose}: textgauge {command_line(words)}")


@with_flags
def predict(
    sources: Sources,
    *,
    accuracy: Annotated[float, Option(metavar="SHARE", help=_ACCURACY)] = 0.95,
    format: Format = None,
    output: Output = None,
    request: Annotated[ScoreRequest, *PREDICT_OPTIONS],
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
    from textgauge.workflows.applying import refuse_to_lose_answers
    from textgauge.workflows.sources import input_paths, read_source

    if output:
        inputs = input_paths(sources, options, None, request.embeddings, request.stop_words)
        check_output(Registry(), output, inputs)
        refuse_to_lose_answers(sources, options, output)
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
