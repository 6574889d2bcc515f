"""The commands that `score` suggests. Each repeats the user's choices that bear on it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from textgauge.bench.methods import TASK
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.model_files import MULTILINGUAL
from textgauge.bench.settings import arguments_for
from textgauge.bench.shell import command_line, stored_command_line
from textgauge.commands.flags import CHECK_OPTIONS, NEXT_OPTIONS
from textgauge.registry.queries.task.question import DEFAULT_TARGET
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.workflows.sources import Source

if TYPE_CHECKING:
    from textgauge.registry.queries import Results


@dataclass(frozen=True)
class NextSteps:
    source: Source
    request: ScoreRequest
    paths: Sequence[str]  # as they were typed
    corpora: Path | None
    is_other_language: bool = False

    def few(self, results: Results, name: str) -> list[str]:
        """The most useful comes first."""
        check = results.check(name)
        has_suspects = check is not None and check.summary["suspects"] > 0
        return [
            *self._multilingual(),
            *self._next(),
            *([self._check("--output", _unused("suspects"))] if has_suspects else []),
            *([self._plan(name)] if results.planned_tasks(name) else []),
            self._of_results("report", name),
        ]

    def every(self, name: str) -> list[tuple[str, str]]:
        """Each with its purpose."""
        table = "classes" if TASK in self.request.chosen_methods else "problems"
        return [
            *(("Multilingual:", command) for command in self._multilingual()),
            *(("Label more:", command) for command in self._next()),
            ("Browse it:", _command("dashboard")),
            ("Send it:", self._of_results("report", name)),
            ("Every class:", self._of_results("export", table, "--corpus", name)),
            ("Plan a budget:", self._plan(name)),
            ("Wrong labels:", self._check()),
        ]

    def _multilingual(self) -> list[str]:
        if not self.is_other_language:
            return []
        again = replace(self.request, embeddings=MULTILINGUAL)
        return [stored_command_line(again.command(self.source.arguments, self.source.options))]

    def _next(self) -> list[str]:
        if not self.source.reading.pool:
            return []
        return [
            _command(
                "next", *self._reading(), *self._only(NEXT_OPTIONS), "--output", _unused("batch")
            )
        ]

    def _check(self, *more: str) -> str:
        folder = ["--corpora", str(self.corpora)] if self.corpora else []
        return _command("check", *self._reading(), *folder, *self._only(CHECK_OPTIONS), *more)

    def _plan(self, name: str) -> str:
        return self._of_results("plan", name, "--target", str(DEFAULT_TARGET))

    def _of_results(self, *words: str) -> str:
        protocol = self.request.chosen_protocol
        return _command(*words, *([] if protocol == STANDARD else ["--protocol", protocol.name]))

    def _reading(self) -> list[str]:
        return [*self.paths, *arguments_for(self.source.options)]

    def _only(self, options: Collection[str]) -> list[str]:
        others = {f.name: None for f in fields(self.request) if f.name not in options}
        return list(arguments_for(self.request, **others))


def _command(*words: str) -> str:
    return command_line(["textgauge", *words])


def _unused(stem: str) -> str:
    """An earlier round's sheet may hold a person's answers."""
    if not (sheet := Path(f"{stem}.xlsx")).exists():
        return str(sheet)
    from textgauge.workflows.applying import following_name  # slow to import

    return str(following_name(sheet))
