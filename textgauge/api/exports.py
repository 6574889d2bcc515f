"""Tables, figures, reports, the site and the paper kit, as the Python API gives them."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from textgauge.api.frames import results
from textgauge.api.keywords import VIEW, StrPath, ViewChoices, keywords_of, takes
from textgauge.registry.queries.task.question import Question
from textgauge.reports.choices import FileChoices, TableChoices
from textgauge.workflows.exporting import make_export

if TYPE_CHECKING:
    from textgauge.reports.corpus.report import Report


class QuestionChoices(TypedDict, total=False):
    """The types of Question, for type checkers and editors."""

    target: float | None
    budget: int | None
    price: float | None
    selection: str | None


class ExportChoices(ViewChoices, QuestionChoices, total=False):
    """The types of FileChoices and TableChoices, for type checkers and editors."""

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


class ReportChoices(QuestionChoices, total=False):
    protocol: str
    model: str
    home: StrPath | None


@takes(keywords_of(FileChoices) | keywords_of(TableChoices) | keywords_of(Question) | VIEW)
def export(
    name: str, output: StrPath | None = None, **choices: Unpack[ExportChoices]
) -> str | bytes:
    """Make a table, a figure, the paper kit or the site.

    Args:
        name: A table or figure, such as "leaderboard" or "ranking"; "kit" for a zip of them all;
            or "site". The command `textgauge export --all` lists the names.
        output: A file to write it to as well. After an error, the file is as it was. The site
            needs a folder here.

    Returns:
        The file's content: a `str` for csv, json, latex, markdown and svg, else `bytes`. Of
        the site, its first page.

    Example:
        >>> latex = textgauge.export("leaderboard", format="latex", top=10)
        >>> csv = textgauge.export("problems", "classes.csv", corpora="reviews")
    """
    given: dict[str, Any] = dict(choices)
    file, table, question = (_take(kind, given) for kind in (FileChoices, TableChoices, Question))
    asked = results(**given).asking(question)
    made = make_export(asked, name, Path(output) if output else None, file, table)
    return made.content.decode() if made.text else made.content


@takes(keywords_of(Question) | {key: VIEW[key] for key in ("protocol", "model", "home")})
def report(
    corpus: str,
    output: StrPath | None = None,
    with_text: bool = False,
    **choices: Unpack[ReportChoices],
) -> "Report":
    """A corpus's results on one page: its rank, curves, budget, classes, wrong labels and audit.

    Args:
        corpus: A scored corpus's name.
        output: A file to write it to as well: .html for a page, or .md for a section of a data
            set's card, whose other text is kept.
        with_text: Quote documents too: the suspects, the audit's examples and each class's top
            words.

    Returns:
        An object that a notebook displays. Its `to_html()` and `to_markdown()` give the text.

    Example:
        >>> page = textgauge.report("reviews", "reviews.html", target=0.9)
        >>> card = page.to_markdown()
    """
    from textgauge.reports.corpus.report import Report
    from textgauge.workflows.publishing import write_report

    given: dict[str, Any] = dict(choices)
    question = _take(Question, given)
    asked = results(**given).asking(question)
    made = Report.of(asked, corpus, with_text=with_text)
    if output:
        write_report(asked.registry, made, Path(output))
    return made


def _take(settings: type, given: dict[str, Any]) -> Any:
    return settings(**{f.name: given.pop(f.name) for f in fields(settings) if f.name in given})
