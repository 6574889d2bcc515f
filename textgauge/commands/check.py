"""`textgauge check` and `textgauge compare`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import TextgaugeError
from textgauge.commands.export import print_export
from textgauge.commands.flags import CHECK_OPTIONS, AsJson, with_flags
from textgauge.commands.labelling import print_how_to_apply
from textgauge.commands.score import Corpora, Sources
from textgauge.registry.queries import View
from textgauge.registry.scoring.request import ScoreRequest

_FORMAT = "Give the table of documents as csv, json or xlsx. Default: by the file's name, else csv."
_OUTPUT = "The file to write that table to. It cannot be the corpus itself."
_FAIL = "Exit with status 1 if NEW is clearly worse, or if classes have changed places."
_JSON = "Print the whole report as JSON: the estimate, the overlaps and the documents."


@with_flags
def check(
    sources: Sources,
    *,
    every: Annotated[bool, Option("--all", help="List every document, not only suspects.")] = False,
    format: Annotated[str | None, Option("--format", metavar="NAME", help=_FORMAT)] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT)] = None,
    as_json: Annotated[bool, Option("--json", help=_JSON)] = False,
    request: Annotated[ScoreRequest, *CHECK_OPTIONS],
    options: ReadOptions,
    corpora: Corpora = None,
) -> None:
    """List the documents whose label is probably wrong, and the classes that overlap.

    It changes none of your files, and stores nothing.
    """
    from rich.console import Console

    from textgauge.bench.audit import audit
    from textgauge.registry.db.database import Registry
    from textgauge.registry.db.outputs import check_output, write_output
    from textgauge.reports.check.sections import SHOWN_SUSPECTS, check_in_brief
    from textgauge.reports.corpus.reading import what_was_read
    from textgauge.reports.terminal.as_json import check_as_json
    from textgauge.reports.terminal.sections import print_section
    from textgauge.workflows.applying import refuse_to_lose_answers
    from textgauge.workflows.checking import check_format, check_reading, documents_file
    from textgauge.workflows.sources import input_paths, read_source

    if as_json and format and not output:
        raise TextgaugeError("Only one of --json and --format can be printed. Add --output FILE.")
    prints_table = bool(format or every) and not (output or as_json)
    registry, chosen = Registry(), check_format(format, output)
    if output:
        check_output(registry, output, input_paths(sources, options, corpora, request.embeddings))
        refuse_to_lose_answers(sources, options, output)
    reading = read_source(sources, options, corpora).reading
    console = Console(stderr=prints_table)
    if not as_json:
        print_section(what_was_read(reading, audit(reading)), console)
    report = check_reading(registry, reading, request, every=every)
    if as_json:
        print(check_as_json(report))
    else:
        console.print()
        print_section(check_in_brief(report, suspects=not prints_table, unit=reading.unit), console)
    if output:
        write_output(registry, output, documents_file(report, reading, chosen).content)
        print(f"Wrote {output}", file=sys.stderr)
        if len(report.to_read) and not as_json:
            print_how_to_apply("decision", sources, reading, options, output)
    elif prints_table:
        print_export(documents_file(report, reading, chosen, piped=True))
    elif not as_json and len(report.documents) > SHOWN_SUSPECTS:
        print("\nFor the whole list, add --output suspects.xlsx or --format csv.")
    elif not as_json:
        print("\nTo rank every document by the chance that its label is wrong, add --all.")


@with_flags
def compare(
    old: Annotated[str, Argument(metavar="OLD", help="The name of a scored corpus.")],
    new: Annotated[str, Argument(metavar="NEW", help="The name of its later version.")],
    *,
    as_json: AsJson = False,
    fail_if_worse: Annotated[
        bool,
        Option(
            "--fail-if-worse",
            help=_FAIL,
        ),
    ] = False,
    view: Annotated[View, "protocol"],
) -> None:
    """Show whether a change to a corpus helped: F1, difficulty and the classes that moved."""
    from rich.console import Console

    from textgauge.bench.task.check.comparing import FAILING
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results
    from textgauge.reports.check.versions import versions_in_brief
    from textgauge.reports.terminal.as_json import versions_as_json
    from textgauge.reports.terminal.sections import print_section

    results = Results(Registry(), view)
    for name in (old, new):
        if name not in results.titles() and Path(name).is_file():
            raise TextgaugeError(
                f"{name} is a file, and compare takes the names of scored corpora. Score it first, "
                "with `textgauge score FILE --name NAME --methods check`."
            )
    report = results.compare(old, new)
    if as_json:
        print(versions_as_json(report))
    else:
        print_section(versions_in_brief(report), Console())
    if fail_if_worse and report.verdict in FAILING:
        raise Exit(1)
