"""What `textgauge score` prints: the reading, the rank as soon as it is stored, then the rest."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.console import Console

from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.pipeline.events import RankStored
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.reports.terminal.printing import print_line
from textgauge.reports.terminal.reading import print_reading
from textgauge.workflows.progress import Display
from textgauge.workflows.scoring import finish, scoring_of
from textgauge.workflows.sources import Source

if TYPE_CHECKING:
    from textgauge.registry.queries import Results


def score_and_report(source: Source, request: ScoreRequest) -> str:
    """Returns the name that the corpus is stored under."""
    console = Console()
    said: list[str] = []

    def print_early(name: str) -> None:
        from textgauge.reports.sentences import describe_task
        from textgauge.reports.terminal.summary import print_sentences

        said.extend(describe_task(_results(request), name))
        print_sentences(name, said, console)
        console.print()

    with Display() as display, scoring_of(Registry(), source, request) as scoring:
        print_reading(source.reading, scoring.findings, console)
        for event in scoring:
            display.show(event)
            if isinstance(event, RankStored) and event.is_first:
                with display.paused():
                    print_early(event.corpus)
    name = scoring.name

    from textgauge.reports.terminal.summary import print_summary

    if request.name is None and name != source.reading.name:
        print_line(f"\nThese documents are already stored as {name!r}, and keep that name.")
    print_summary(_results(request), name, console, said)
    return name


def score_to_json(source: Source, request: ScoreRequest) -> str:
    """The corpus's row of the ranking by difficulty, with its frames, its reading and its audit."""
    notices = finish(scoring := scoring_of(Registry(), source, request))

    from textgauge.registry.queries.frames import json_rows

    results = _results(request).for_corpus(scoring.name)
    ranking = results.task_ranking()
    [place] = json_rows(ranking[ranking["corpus"] == scoring.name])
    check = results.check(scoring.name)
    frames = ("task", "task_curves", "task_classes", "problems")
    report = place | {
        "protocol": request.chosen_protocol.name,
        "corpora_ranked": int(ranking["ranked"].sum()),
        **{frame: json_rows(getattr(results, frame)(scoring.name)) for frame in frames},
        "check": check and check.summary | {"overlaps": json_rows(check.overlaps)},
        "reading": source.reading.summary(),
        "findings": [asdict(finding) for finding in scoring.findings],
        "notices": notices,
    }
    return json.dumps(report, indent=2)


def _results(request: ScoreRequest) -> "Results":
    from textgauge.registry.queries import Results, View

    return Results(Registry(), View(protocol=request.chosen_protocol.name))
