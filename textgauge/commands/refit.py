"""`textgauge refit`, which fits the forecast for the package."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from textgauge.commands.score import resumable


def refit(
    corpora: Annotated[Path, Argument(metavar="CORPORA", help="The folder of corpora.")],
    scratch: Annotated[
        Path, Argument(metavar="SCRATCH", help="A folder for the work; the same one resumes it.")
    ],
    output: Annotated[Path, Option(metavar="FILE", help="The file to write.")] = Path(
        "forecast.json"
    ),
) -> None:
    """Fit the forecast on pilots of the catalog's corpora, and backtest it.

    The whole curves come from a rebuild in SCRATCH, or else from the shipped results.
    """
    with resumable():
        from textgauge.maintenance import refitting
        from textgauge.registry.db.database import Registry
        from textgauge.registry.db.outputs import check_output, write_output

        registry = Registry(scratch)
        check_output(registry, output)
        write_output(registry, output, refitting.refit(corpora, registry).encode())
    print(f"Wrote the forecast and its backtest to {output}.")
