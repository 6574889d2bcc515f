"""What `textgauge score` prints: the reading, the rank as soon as it is stored, then the rest."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from rich.console import Console

from textgauge.bench.corpora.finding import Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.commands.next_steps import NextSteps
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.pipeline.events import OtherLanguage, RankStored
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.reports.blocks import Point
from textgauge.reports.corpus.reading import audit_points, reading_point, what_was_read
from textgauge.reports.terminal.printing import print_line
from textgauge.reports.terminal.screen import Screen
from textgauge.reports.terminal.sections import print_section
from textgauge.workflows.progress import Display
from textgauge.workflows.scoring import finish, scoring_of
from textgauge.workflows.sources import Source

if TYPE_CHECKING:
    from textgauge.registry.queries import Results

_ROOM_FOR_NOTES = 270  # characters, which are four lines
_HOW_TO_SEE_MORE = "Add --details to this command, or run: textgauge dashboard"


def score_and_report(
    source: Source, request: ScoreRequest, steps: NextSteps | None = None, *, details: bool = False
) -> str:
    """Returns the name that the corpus is stored under."""
    display, is_other_language = Display(brief=not details), False
    answer = _InFull(request) if details else _OnOneScreen(request, display)
    with display, scoring_of(Registry(), source, request) as scoring:
        answer.begin(source.reading, scoring.findings)
        for event in scoring:
            display.show(event)
            is_other_language |= isinstance(event, OtherLanguage)
            if isinstance(event, RankStored) and answer.wants_rank:
                with display.paused():
                    answer.rank(event.corpus, event.has_curve)
    name = scoring.name
    is_renamed = request.name is None and name != source.reading.name
    remark = f"These documents are already stored as {name!r}, and keep that name." * is_renamed
    answer.finish(name, remark, steps and replace(steps, is_other_language=is_other_language))
    return name


def score_to_json(source: Source, request: ScoreRequest) -> str:
    """The corpus's row of the ranking by difficulty, with its frames, its reading and its audit."""
    notices = finish(scoring := scoring_of(Registry(), source, request))

    from textgauge.registry.queries.frames import json_rows
    from textgauge.registry.queries.task.ranking import among_known

    frames = ("task", "task_curves", "task_classes", "learner_gains", "predictions", "problems")
    with _results(request) as everything:
        results = everything.for_corpus(scoring.name)
        ranking = among_known(results.task_ranking(), scoring.name, "difficulty")
        rows = {frame: json_rows(getattr(results, frame)(scoring.name)) for frame in frames}
        check = results.check(scoring.name)
    [place] = json_rows(ranking[ranking["corpus"] == scoring.name])
    report = place | {
        "protocol": request.chosen_protocol.name,
        "corpora_ranked": int(ranking["ranked"].sum()),
        **rows,
        "check": check and check.summary | {"overlaps": json_rows(check.overlaps)},
        "reading": source.reading.summary(),
        "findings": [asdict(finding) for finding in scoring.findings],
        "notices": notices,
    }
    return json.dumps(report, indent=2)


class _OnOneScreen:
    """The rank is printed as soon as it is stored. Each point leaves room for those to come."""

    def __init__(self, request: ScoreRequest, display: Display) -> None:
        self._request, self._display, self._screen = request, display, Screen(Console())
        self.wants_rank = True

    def begin(self, reading: Reading, findings: Sequence[Finding]) -> None:
        for point in [reading_point(reading), *audit_points(reading, findings, _ROOM_FOR_NOTES)]:
            self._show(point)

    def rank(self, name: str, has_curve: bool) -> None:
        from textgauge.reports.corpus.brief import rank_point

        self.wants_rank = False
        with _results(self._request) as results:
            point = rank_point(results, name)
        self._show(point, to_come=13)

    def finish(self, name: str, remark: str, steps: NextSteps | None) -> None:
        from textgauge.reports.corpus import brief

        if self.wants_rank:
            self.rank(name, has_curve=True)
        with _results(self._request) as results:
            points = [
                (Point("Note", [remark]), 0),
                (brief.learner_point(results, name), 0),
                (brief.predictions_point(results, name), 0),
                (brief.budget_point(results, name), 5),
                (brief.check_point(results, name), 3),
                (brief.per_class_point(results, name), 2),
            ]
            commands = steps.few(results, name) if steps else []
        for point, to_come in points:
            self._show(point, to_come)
        if steps is None:
            return
        for number, command in enumerate(commands):
            if number == 0 or self._screen.has_room(self._display.lines + 2):
                self._screen.show_command("Then" if number else "Next", command)
        self._show(Point("Details", [], [_HOW_TO_SEE_MORE]))

    def _show(self, point: Point, to_come: int = 0) -> None:
        """`to_come` is the lines that the later points usually need at least."""
        self._screen.show(point, reserved=self._display.lines + to_come)


class _InFull:
    """The rank and the random curve come once each: together, or the rank ahead."""

    def __init__(self, request: ScoreRequest) -> None:
        self._request, self._console = request, Console()
        self._has_rank, self.wants_rank = False, True

    def begin(self, reading: Reading, findings: Sequence[Finding]) -> None:
        print_section(what_was_read(reading, findings), self._console)

    def rank(self, name: str, has_curve: bool) -> None:
        from textgauge.reports.corpus.summary import first_answer, random_curve

        with _results(self._request) as results:
            section = [] if self._has_rank else first_answer(results, name)
            section += random_curve(results, name) if has_curve else []
        self._has_rank, self.wants_rank = True, not has_curve
        self._console.print()
        if section:
            print_section(section, self._console)
            self._console.print()

    def finish(self, name: str, remark: str, steps: NextSteps | None) -> None:
        from textgauge.reports.corpus.summary import later_results

        if self.wants_rank:
            self.rank(name, has_curve=True)
        if remark:
            print_line(remark)
            self._console.print()
        with _results(self._request) as results:
            section = later_results(results, name)
        print_section(section, self._console)
        for purpose, command in steps.every(name) if steps else ():
            print_line(f"{purpose:<16}{command}")


@contextmanager
def _results(request: ScoreRequest) -> Iterator["Results"]:
    """On one connection, since each takes longer to open than most queries do.

    Print afterwards: other programs wait meanwhile, and a pager could keep them waiting.
    """
    from textgauge.registry.queries import Results, View

    with (registry := Registry()).read():
        yield Results(registry, View(protocol=request.chosen_protocol.name))
