"""How far scoring has come, on standard error."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Self, TypeVar

from rich import progress as bars
from rich.console import Console

from textgauge.bench.errors import Option
from textgauge.bench.wording import counted
from textgauge.registry.scoring.pipeline import events
from textgauge.registry.scoring.pipeline.events import STAGES, Progress
from textgauge.reports.terminal.printing import literal
from textgauge.reports.terminal.screen import lines_of

Result = TypeVar("Result")
_SECONDS_BETWEEN_LINES = 20  # in a log, where a bar cannot be redrawn
_BRIEF_SLOWING = 4  # each pause is so many times the last, so an hour takes four lines
_COMPILING = "This first run is compiling the per-class learners; later runs start at once."


class Display:
    """Shows the pipeline's events inside a `with` block. `naming` words the options in notices.

    A `brief` one leaves the screen to the answer: it announces only the work's start, and what an
    earlier run has left of the longest stage.
    """

    def __init__(
        self,
        naming: Callable[[Option], str] = Option.as_flag,
        quiet: bool = False,
        brief: bool = False,
    ) -> None:
        # A notebook gets lines, like a log: a bar there would need its widgets.
        console = Console(stderr=True, quiet=quiet, highlight=False, force_jupyter=False)
        self._console, self._naming = console, naming
        self._brief, self._pause = brief, _SECONDS_BETWEEN_LINES
        self._last_line = time.monotonic()
        self.lines = 0  # of a screen, that it has filled
        self._obstacle: str | None = None
        self.notices: list[str] = []
        self.bar = bars.Progress(
            "{task.description}",
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            "so far{task.fields[left]}",
            console=console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide_bar()

    def follow(self, steps: Generator[events.Event, None, Result]) -> Result:
        """Show every event, and return what the steps return."""
        with self, closing(steps):
            while True:
                try:
                    self.show(next(steps))
                except StopIteration as end:
                    return end.value

    def show(self, event: events.Event) -> None:
        match event:
            case Progress(begins=True):
                self._begin(event)
            case Progress():
                self._advance(event)
            case events.Downloading(message):
                self._say(message)
            case events.Announcement(message):
                self._say(message.worded(self._naming))
            case events.Notice(message):
                self.notices.append(message.worded(self._naming))
                self._say(self.notices[-1])
            case events.RegistryHeld(obstacle) if obstacle != self._obstacle:
                self._obstacle = obstacle
                self._say(obstacle or "The registry is free again.")

    def _advance(self, progress: Progress) -> None:
        task, seconds = self.bar.tasks[0], progress.seconds_left
        left = "" if seconds is None else f", about {timedelta(seconds=round(seconds))} left"
        self.bar.update(task.id, completed=progress.done, left=left)
        is_due = time.monotonic() - self._last_line >= self._pause
        if is_due and left and not self.bar.live.is_started:
            self._say(f"{task.description}: {task.percentage:.0f}% done{left}.")
            self._last_line = time.monotonic()
            self._pause *= _BRIEF_SLOWING if self._brief else 1

    def hide_bar(self) -> None:
        if self.bar.live.is_started:
            self.bar.stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Without the bar, which would draw over what is printed on standard output."""
        was_shown = self.bar.live.is_started
        self.hide_bar()
        yield
        if was_shown:
            self.bar.start()

    def _say(self, text: str) -> None:
        self._console.print(literal(text, self._console), soft_wrap=True)
        self.lines += lines_of(text)

    def _begin(self, progress: Progress) -> None:
        title, is_live = STAGES[progress.stage], self._console.is_interactive
        starts_a_log = not self.bar.task_ids and not is_live
        for finished in self.bar.task_ids:
            self.bar.remove_task(finished)
        compiling = " (compiling first)" * (progress.compiling and self._brief and is_live)
        self.bar.add_task(title + compiling, total=progress.total, completed=progress.done, left="")
        if not self._brief or starts_a_log or (progress.stage == "classes" and progress.reused):
            self._announce(title, progress)
        if is_live and progress.done < progress.total:
            self.bar.start()

    def _announce(self, title: str, progress: Progress) -> None:
        if progress.done == progress.total:
            self._say(f"{title}: all {progress.total:,} runs are stored already.")
            return
        stored = f", of which {progress.reused:,} are stored already" if progress.reused else ""
        unit = "text" if progress.stage in ("embedding", "check") else "run"
        self._say(f"{title}: {counted(progress.total, unit)}{stored}.")
        if progress.compiling:
            self._say(_COMPILING)
