"""`textgauge plan`."""

from typing import Annotated

from typer import Argument, Option


def plan(
    corpus: Annotated[str, Argument(metavar="CORPUS", help="The name of a scored corpus.")],
    target: Annotated[float, Option(metavar="F1", help="The F1 to reach.")] = 0.85,
    protocol: Annotated[
        str, Option(metavar="NAME", help="The protocol whose results to use.")
    ] = "standard",
) -> None:
    """Show how many labels reach an F1, chosen actively or at random."""
    from rich.console import Console

    from textgauge.plan_report import print_plan
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results, View

    print_plan(Results(Registry(), View(protocol=protocol)), corpus, target, Console())
