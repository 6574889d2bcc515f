"""Users' text on a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def literal(text: str, console: Console, style: str = "") -> Text:
    """Text with no markup read, and no control character left to steer the terminal."""
    shown = "".join(ascii(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)
    return Text(shown.encode(console.encoding, "replace").decode(console.encoding), style)


def print_line(text: str) -> None:
    """Literal and unwrapped, so that it can be copied."""
    console = Console(soft_wrap=True)
    console.print(literal(text, console))


def print_table(titles: Sequence[str], rows: Iterable[Sequence[str]], console: Console) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for place, title in enumerate(titles):
        table.add_column(title, justify="right" if place else "left", overflow="fold")
    for row in rows:
        table.add_row(*(literal(cell, console) for cell in row))
    console.print(table)
