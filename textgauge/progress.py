"""How far scoring has come, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as bars
from rich.console import Console

from textgauge.registry.scoring.progress import Progress

_SECONDS_BETWEEN_LINES = 20  # in a log, where a bar cannot be redrawn
_STAGES = {
    "words": "Scoring the whole task",
    "embedding": "Embedding the texts",
    "embeddings": "Scoring the whole task with embeddings",
    "classes": "Scoring each class",
}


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
        self._stage: str | None = None
        self._notices_shown = 0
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

    def show(self, progress: Progress) -> None:
        notices = [*filter(None, [progress.download]), *progress.notices]
        for notice in notices[self._notices_shown :]:
            self._console.print(notice, markup=False, soft_wrap=True)
        self._notices_shown = len(notices)
        if progress.stage != self._stage:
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
            self._console.print(f"{task.description}: {task.percentage:.0f}% done{left}.")
            self._last_line = time.monotonic()

    def _begin(self, progress: Progress) -> None:
        self._stage, title = progress.stage, _STAGES[progress.stage]
        for finished in self.bar.task_ids:
            self.bar.remove_task(finished)
        self.bar.add_task(title, total=progress.total, completed=progress.done, left="")
        if progress.done == progress.total:
            self._console.print(f"{title}: all {progress.total:,} runs are stored already.")
            return
        stored = f", of which {progress.reused:,} are stored already" if progress.reused else ""
        unit = "texts" if progress.stage == "embedding" else "runs"
        self._console.print(f"{title}: {progress.total:,} {unit}{stored}.")
        if progress.compiling:
            self._console.print(
                "This first run is compiling the learners; later runs start at once."
            )
        if self._console.is_interactive:
            self.bar.start()
