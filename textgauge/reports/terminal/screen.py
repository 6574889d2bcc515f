"""An answer that fits one screen, though it is printed point by point as results come in."""

import textwrap
from collections.abc import Sequence

from rich.console import Console

from textgauge.reports.blocks import Point
from textgauge.reports.terminal.printing import literal
from textgauge.reports.terminal.sections import STYLES

LINES, COLUMNS = 25, 80
_INDENT = 11  # columns, for the longest title and two spaces


class Screen:
    """What fits is judged at 80 columns, so every terminal gets the same words."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self.lines = 0  # that it has printed

    def show(self, point: Point, *, reserved: int) -> None:
        """`reserved` lines of the screen are for others: those to come, and standard error's."""
        said = list(point.sentences)
        for extra in point.extras:
            if not self.has_room(len(_wrapped([*said, extra], COLUMNS)) + reserved):
                break
            said.append(extra)
        words = literal(" ".join(said), self._console).plain
        for number, line in enumerate(_wrapped([words], min(self._console.width, 100))):
            self._print(point.title * (number == 0), line, STYLES.get(point.tone, ""))
        self.lines += len(_wrapped([words], COLUMNS))

    def show_command(self, title: str, command: str) -> None:
        """On one line, so that it can be copied."""
        self._print(title, command)
        self.lines += lines_of(" " * _INDENT + command)

    def has_room(self, lines: int) -> bool:
        return self.lines + lines <= LINES

    def _print(self, title: str, line: str, style: str = "") -> None:
        heading = literal(title.ljust(_INDENT), self._console, f"bold {style}")
        self._console.print(heading, literal(line, self._console), sep="", soft_wrap=True)


def lines_of(text: str) -> int:
    """That a text takes where the terminal itself wraps it."""
    return -(-len(text) // COLUMNS)


def _wrapped(sentences: Sequence[str], columns: int) -> list[str]:
    width = max(columns - _INDENT, 20)
    return textwrap.wrap(" ".join(sentences), width, break_on_hyphens=False)
