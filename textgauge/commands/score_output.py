"""What `textgauge score` prints: the reading, the rank as soon as it is stored, then the rest."""

import json
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from rich.console import Console

from textgauge.bench.representations.embeddings.model_files import MULTILINGUAL
from textgauge.bench.shell import stored_command_line
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.pipeline.events import OtherLanguage, RankStored
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.reports.corpus.reading import what_was_read
from textgauge.reports.terminal.printing import print_line
from textgauge.reports.terminal.sections import print_section
from textgauge.workflows.progress import Display
from textgauge.workflows.scoring import finish, scoring_of
from textgauge.workflows.sources import Source

if TYPE_CHECKING:
    from textgauge.registry.queries import Results


def score_and_report(source: Source, request: ScoreRequest) -> str:
    """Returns the name that the corpus is stored under."""
    console = Console()
    answers, is_other_language = _EarlyAnswers(request, console), False
    with Display() as display, scoring_of(Registry(), source, request) as scoring:
        print_section(what_was_read(source.reading, scoring.findings), console)
        for event in scoring:
            display.show(event)
            is_other_language |= isinstance(event, OtherLanguage)
            if isinstance(event, RankStored) and not answers.has_curve:
                with display.paused():
                    answers.print(event.corpus, event.has_curve)

    from textgauge.reports.corpus.summary import later_results

    name = scoring.name
    if not answers.has_curve:
        answers.print(name, has_curve=True)
    if request.name is None and name != source.reading.name:
        print_line(f"These documents are already stored as {name!r}, and keep that name.")
        console.print()
    print_section(later_results(_results(request), name), console)
    if is_other_language:
        command = replace(request, embeddings=MULTILINGUAL).command(
            source.arguments, source.options
        )
        print_line(f"Multilingual:   {stored_command_line(command)}")
    return name


def score_to_json(source: Source, request: ScoreRequest) -> str:
    """The corpus's row of the ranking by difficulty, with its frames, its reading and its audit."""
    notices = finish(scoring := scoring_of(Registry(), source, request))

    from textgauge.registry.queries.frames import json_rows
    from textgauge.registry.queries.task.ranking import among_known

    results = _results(request).for_corpus(scoring.name)
    ranking = among_known(results.task_ranking(), scoring.name, "difficulty")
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


@dataclass
class _EarlyAnswers:
    """Prints the rank and the random curve, once each: together, or the rank ahead."""

    request: ScoreRequest
    console: Console
    has_rank: bool = False
    has_curve: bool = False

    def print(self, name: str, has_curve: bool) -> None:
        from textgauge.reports.corpus.summary import first_answer, random_curve

        results = _results(self.request)
        section = [] if self.has_rank else first_answer(results, name)
        section += random_curve(results, name) if has_curve else []
        self.has_rank, self.has_curve = True, has_curve
        self.console.print()
        if section:
            print_section(section, self.console)
            self.console.print()


def _results(request: ScoreRequest) -> "Results":
    from textgauge.registry.queries import Results, View

    return Results(Registry(), View(protocol=request.chosen_protocol.name))
