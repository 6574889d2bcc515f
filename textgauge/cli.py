"""The command line."""

import pkgutil
import sys
from importlib import import_module

import typer

from bench.errors import TextgaugeError
from textgauge import commands

app = typer.Typer(
    help="Measure how many labels and words a text classification corpus needs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def root() -> None:
    pass


for module in pkgutil.iter_modules(commands.__path__):
    for name, command in getattr(
        import_module(f"{commands.__name__}.{module.name}"), "COMMANDS", {}
    ).items():
        app.command(name)(command)


def main() -> None:
    try:
        app()
    except TextgaugeError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
