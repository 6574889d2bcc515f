"""`textgauge plan`."""

from typing import Annotated

from typer import Argument, Option

from textgauge.commands.flags import with_flags
from textgauge.registry.queries.question import Question


@with_flags
def plan(
    corpus: Annotated[str, Argument(metavar="CORPUS", help="The name of a scored corpus.")],
    *,
    question: Question,
    as_json: Annotated[bool, Option("--json", help="Print the plan as JSON.")] = False,
    protocol: Annotated[
        str, Option(metavar="NAME", help="The protocol whose results to use.")
    ] = "standard",
) -> None:
    """Forecast how many more labels reach a macro F1, or what a budget of labels gives."""
    from rich.console import Console

    from textgauge.plan_report import plan_as_json, print_plan
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results, View

    results = Results(Registry(), View(protocol=protocol)).asking(question)
    if as_json:
        print(plan_as_json(results, corpus))
    else:
        print_plan(results, corpus, Console())
