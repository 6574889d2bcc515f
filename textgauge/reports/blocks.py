"""A section is a list of blocks, which says something of results in no particular medium.

Every string here is plain text, so a corpus's or a class's name goes in as it is. Each renderer
escapes it for its own medium: `terminal/sections.py`, `html/sections.py`, `markdown.py`, and the
dashboard's `components/sections.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from textgauge.reports.charts.style import Chart
    from textgauge.reports.table import Table


class Strong(str):
    """Words of a `Text` that stand out."""


class Command(str):
    """Words of a `Text` that the user would type."""


class WebAddress(str):
    """An address in a `Text` that is safe to link to, which none from a user's file is."""


@dataclass(frozen=True)
class CorpusLink:
    """Words of a `Text` that lead to a tab of a corpus's page, in a medium that has pages."""

    words: str
    corpus: str
    tab: str | None = None

    def __str__(self) -> str:
        return self.words


Span = str | CorpusLink
Tone = Literal["plain", "info", "good", "warning", "bad"]
# "answer" leads a section, and "small" is small print. In a "list" each part is a point, in "tags"
# a word by itself, and in "code" a line to be copied.
Look = Tone | Literal["answer", "small", "list", "tags", "code"]


@dataclass(frozen=True)
class Heading:
    words: str


@dataclass(init=False)
class Text:
    """A paragraph of sentences. Empty ones are dropped, and a text with none is not shown."""

    parts: tuple[Span, ...]
    look: Look

    def __init__(self, *parts: Span, look: Look = "plain") -> None:
        self.parts, self.look = tuple(filter(str, parts)), look

    def spans(self) -> Iterator[Span]:
        """The parts with a space between them, except between marked words and punctuation."""
        for position, part in enumerate(self.parts):
            follows_marked = position > 0 and type(self.parts[position - 1]) is not str
            if position > 0 and not (follows_marked and str(part)[0] in ".,:;"):
                yield " "
            yield part

    def __str__(self) -> str:
        return "".join(map(str, self.spans()))


class Metric(NamedTuple):
    title: str
    value: str
    detail: str = ""  # such as its interval
    definition: str = ""


@dataclass(frozen=True)
class Metrics:
    """A few headline numbers, side by side."""

    metrics: Sequence[Metric]


class Fact(NamedTuple):
    title: str
    words: Span
    examples: Sequence[str] = ()  # quoted from documents
    tone: Tone = "plain"


@dataclass(frozen=True)
class Facts:
    """Short statements, each under a title."""

    facts: Sequence[Fact]


@dataclass(frozen=True)
class ShownTable:
    """A table, and how to show it. A medium ignores what it cannot do."""

    table: Table
    first: int | None = None  # rows to show at first, if not as many as suit the medium
    captioned: bool = False  # with its caption above it
    bar: str | None = None  # a column to draw as bars too
    headings: Mapping[str, str] = field(default_factory=dict)  # by column, for a narrow screen
    linked: bool = True  # its corpora and problems lead to their pages
    tab: str | None = None  # of the corpus's page that they lead to
    tools: bool = True  # it can be sorted and downloaded


class Entry(NamedTuple):
    """A cell of a `TextTable`."""

    words: str = ""
    small_print: Sequence[str] = ()
    verdict: str = ""  # on a claim: "yes", "partly", "no", "unclear" or "not measured"

    def __str__(self) -> str:
        small_print = "; ".join(self.small_print)
        parts = self.verdict, self.words, small_print and f"({small_print})"
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class TextTable:
    """A table whose cells are sentences or verdicts, and not the columns of a frame."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Entry]]


@dataclass(frozen=True)
class Figure:
    """A chart, which is made only if the medium draws it. With no chart, nothing is shown."""

    name: str  # of its file
    make: Callable[[], Chart | None]
    caption: str = ""
    tab: str | None = None  # of the corpus's page that a click on a mark leads to

    @cached_property
    def chart(self) -> Chart | None:
        return self.make()


@dataclass(frozen=True)
class SideBySide:
    """Sections next to each other where there is room, and else one after the other."""

    sections: Sequence[Section]


@dataclass(frozen=True)
class Folded:
    """A section that few readers need, shown on request where the medium allows that."""

    title: str
    section: Section


Block = Heading | Text | Metrics | Facts | ShownTable | TextTable | Figure | SideBySide | Folded
Section = list[Block]


class Point(NamedTuple):
    """A part of an answer that must fit one screen. With nothing to say, it is not shown."""

    title: str
    sentences: Sequence[str]  # which are said even if the screen is full
    extras: Sequence[str] = ()  # said as far as there is room, in their order
    tone: Tone = "plain"
