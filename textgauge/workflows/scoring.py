"""Scoring a source: the one path of the commands and the Python API."""

from collections.abc import Callable

from textgauge.bench.errors import Option
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.projects import project_of
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import Scoring
from textgauge.workflows.progress import Display
from textgauge.workflows.sources import Source


def scoring_of(registry: Registry, source: Source, request: ScoreRequest) -> Scoring:
    """For a caller that follows the events itself."""
    command = request.command(source.arguments, source.options) if source.arguments else None
    project = project_of(source.reading, source.arguments, source.options, request)
    return Scoring(
        registry, source.reading, request, details=source.details, command=command, project=project
    )


def finish(
    scoring: Scoring, naming: Callable[[Option], str] = Option.as_flag, quiet: bool = False
) -> list[str]:
    """Run it to its end with its progress shown. Returns its notices, as `naming` words them."""
    with Display(naming, quiet) as display, scoring:
        for event in scoring:
            display.show(event)
    return display.notices
