"""Users' text on a terminal."""

import unicodedata

from rich.console import Console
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
