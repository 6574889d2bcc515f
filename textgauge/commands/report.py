"""`textgauge report`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from textgauge.commands.flags import with_flags
from textgauge.registry.queries import View
from textgauge.registry.queries.task.question import Question

_OUTPUT = (
    "FILE.html for a page, or FILE.md for a section of a data set's card, whose other text is "
    "kept. Default: CORPUS-report.html."
)
_WITH_TEXT = "Quote documents too: the suspects, the audit's examples and each class's top words."


@with_flags
def report(
    corpus: Annotated[str, Argument(metavar="CORPUS", help="The name of a scored corpus.")],
    *,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT)] = None,
    with_text: Annotated[bool, Option("--with-text", help=_WITH_TEXT)] = False,
    question: Question,
    view: Annotated[View, "protocol", "model"],
) -> None:
    """Write a corpus's results as one file to send, which needs no network and no textgauge."""
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results
    from textgauge.reports.corpus.report import Report, file_stem
    from textgauge.workflows.publishing import write_report

    results = Results(Registry(), view).asking(question)
    output = output or Path(f"{file_stem(corpus)}-report.html")
    write_report(results.registry, Report.of(results, corpus, with_text=with_text), output)
    print(f"Wrote {output}", file=sys.stderr)
