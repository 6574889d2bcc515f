"""`textgauge plan`."""

from typing import Annotated

from typer import Argument

from textgauge.commands.flags import AsJson, with_flags
from textgauge.registry.queries import View
from textgauge.registry.queries.task.question import Question


@with_flags
def plan(
    corpus: Annotated[str, Argument(metavar="CORPUS", help="The name of a scored corpus.")],
    *,
    question: Question,
    as_json: AsJson = False,
    view: Annotated[View, "protocol"],
) -> None:
    """Forecast how many more labels reach a macro F1, or what a budget of labels gives."""
    from rich.console import Console

    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results
    from textgauge.reports.plan.sections import plan_in_brief
    from textgauge.reports.terminal.as_json import plan_as_json
    from textgauge.reports.terminal.sections import print_section

    results = Results(Registry(), view).asking(question)
    if as_json:
        print(plan_as_json(results, corpus))
    else:
        print_section(plan_in_brief(results, corpus), Console())
