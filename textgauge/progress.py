"""How far scoring has come, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as bars
from rich.console import Console

from textgauge.registry.scoring.runner import Progress

_SECONDS_BETWEEN_LINES = 20  # in a log, where a bar cannot be redrawn


@contextmanager
def showing_progress(quiet: bool = False) -> Iterator[Callable[[Progress], None]]:
    # A notebook gets lines, like a log: a bar there would need its widgets.
    display = _Display(Console(stderr=True, quiet=quiet, highlight=False, force_jupyter=False))
    try:
        yield display.show
    finally:
        if display.bar.live.is_started:
            display.bar.stop()


class _Display:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._last_line = time.monotonic()
        self._obstacle: str | None = None
        self.bar = bars.Progress(
            "Scoring",
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            "so far{task.fields[left]}",
            console=console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )

    def show(self, progress: Progress) -> None:
        if not self.bar.tasks:
            self._begin(progress)
            return
        if progress.obstacle != self._obstacle:
            self._obstacle = progress.obstacle
            self._console.print(
                self._obstacle or "The registry is free again.", markup=False, soft_wrap=True
            )
        task, seconds = self.bar.tasks[0], progress.seconds_left
        left = "" if seconds is None else f", about {timedelta(seconds=round(seconds))} left"
        self.bar.update(task.id, completed=progress.done, left=left)
        is_due = time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES
        if is_due and left and not self.bar.live.is_started:
            self._console.print(f"Scoring: {task.percentage:.0f}% done{left}.")
            self._last_line = time.monotonic()

    def _begin(self, progress: Progress) -> None:
        self.bar.add_task("", total=progress.total, completed=progress.done, left="")
        if progress.done == progress.total:
            self._console.print(f"All {progress.total:,} runs are stored already.")
            return
        stored = f", of which {progress.reused:,} are stored already" if progress.reused else ""
        self._console.print(f"Scoring: {progress.total:,} runs{stored}.")
        if progress.compiling:
            self._console.print(
                "This first run is compiling the learners; later runs start at once."
            )
        if self._console.is_interactive:
            self.bar.start()
