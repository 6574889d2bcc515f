"""Users' text on a terminal."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def literal(text: str, console: Console, style: str = "") -> Text:
    """Text with no markup read, and no control character left to steer the terminal."""
    shown = "".join(ascii(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)
    return Text(shown.encode(console.encoding, "replace").decode(console.encoding), style)


def say(console: Console, *paragraphs: str, style: str = "") -> None:
    for paragraph in paragraphs:
        console.print(literal(paragraph, console, style))


def print_line(text: str) -> None:
    """Literal and unwrapped, so that it can be copied."""
    say(Console(soft_wrap=True), text)


def print_table(
    titles: Sequence[str],
    rows: Iterable[Sequence[str]],
    console: Console,
    texts: Collection[int] = (0,),
) -> None:
    """The columns at the places `texts` are flush left, and the others, of numbers, flush right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for place, title in enumerate(titles):
        table.add_column(title, justify="left" if place in texts else "right", overflow="fold")
    for row in rows:
        table.add_row(*(literal(cell, console) for cell in row))
    console.print(table)
