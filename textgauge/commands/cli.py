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
    score,
)

COMMANDS = {
    "demo": demo.demo,
    "score": score.score,
    "inspect": inspect.inspect,
    "dashboard": dashboard.dashboard,
    "plan": plan.plan,
    "next": labelling.next_,
    "apply": labelling.apply,
    "predict": labelling.predict,
    "check": check.check,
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
    help="Measure how many labels and words a text classification corpus needs.",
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
    try:
        app()
    except TextgaugeError as error:
        print(f"Error: {error.message}", file=sys.stderr)
        sys.exit(1)
