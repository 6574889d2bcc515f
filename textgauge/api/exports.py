"""Tables, figures and the paper kit, as the Python API gives them."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, Unpack

from textgauge.api.frames import results
from textgauge.api.keywords import VIEW, StrPath, ViewChoices, keywords_of, takes
from textgauge.registry.queries.task.question import Question
from textgauge.reports.choices import FileChoices, TableChoices
from textgauge.workflows.exporting import make_export


class ExportChoices(ViewChoices, total=False):
    """The types of FileChoices, TableChoices and Question, for type checkers and editors."""

    format: str | None
    width: int
    columns: str | Sequence[str]
    problems: str | Sequence[str]
    learnable: bool
    sort: str | None
    descending: bool
    top: int | None
    digits: int | None
    spread: str | None
    caption: str | None
    label: str | None
    target: float | None
    budget: int | None
    price: float | None


@takes(keywords_of(FileChoices) | keywords_of(TableChoices) | keywords_of(Question) | VIEW)
def export(
    name: str, output: StrPath | None = None, **choices: Unpack[ExportChoices]
) -> str | bytes:
    """Make a table, a figure or the paper kit.

    Args:
        name: A table or figure, such as "leaderboard" or "ranking", or "kit" for a zip of them
            all. The command `textgauge export` lists the names.
        output: A file to write it to as well. After an error, the file is as it was.

    Returns:
        The file's content: a `str` for csv, json, latex, markdown and svg, else `bytes`.

    Example:
        >>> latex = textgauge.export("leaderboard", format="latex", top=10)
        >>> csv = textgauge.export("problems", "classes.csv", corpora="reviews")
    """
    given: dict[str, Any] = dict(choices)
    file, table, question = (_take(kind, given) for kind in (FileChoices, TableChoices, Question))
    asked = results(**given).asking(question)
    made = make_export(asked, name, Path(output) if output else None, file, table)
    return made.content.decode() if made.text else made.content


def _take(settings: type, given: dict[str, Any]) -> Any:
    return settings(**{f.name: given.pop(f.name) for f in fields(settings) if f.name in given})
