"""The command line."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from textgauge.bench.errors import TextgaugeError
from textgauge.commands import (
    bundle,
    catalog,
    check,
    dashboard,
    demo,
    export,
    inspect,
    labelling,
    manage,
    plan,
    rebuild,
    refit,
    report,
    score,
)

# \b keeps the lines of its paragraph as they are.
_HELP = """Find how hard a text corpus is, how many labels it needs, and which are wrong.

\b
The usual steps:
  textgauge score data.csv                        rank it, get a label budget
  textgauge check data.csv -o suspects.xlsx       review the doubtful labels
  textgauge next data.csv -o batch.xlsx           label the most useful rows
  textgauge apply data.csv batch.xlsx -o new.csv  take in the answers
  textgauge report data                           write a page to send

With no data at hand, run: textgauge demo
"""
COMMANDS = {  # in the order of --help, with the usual steps first
    "score": score.score,
    "plan": plan.plan,
    "check": check.check,
    "next": labelling.next_,
    "apply": labelling.apply,
    "predict": labelling.predict,
    "report": report.report,
    "dashboard": dashboard.dashboard,
    "demo": demo.demo,
    "inspect": inspect.inspect,
    "compare": check.compare,
    "export": export.export,
    "list": manage.list_,
    "rename": manage.rename,
    "delete": manage.delete,
    "bundle": bundle.bundle,
    "import": bundle.import_,
    "catalog": catalog.catalog,
}
MAINTAINERS_COMMANDS = {"rebuild": rebuild.rebuild, "refit": refit.refit}  # not listed by --help

app = typer.Typer(
    help=_HELP,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name, command in (COMMANDS | MAINTAINERS_COMMANDS).items():
    app.command(name, hidden=name in MAINTAINERS_COMMANDS)(command)  # type: ignore[type-var]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"textgauge {version('textgauge')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Options that come before a command."""


def main() -> None:
    # Imports and tokens make millions of objects and few cycles: collecting them is wasted time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would spin, and are never used
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own keeps what is freed
    try:
        app()
    except TextgaugeError as error:
        print(f"Error: {error.message}", file=sys.stderr)
        sys.exit(1)
