"""Users' text in the places where Streamlit reads Markdown."""

import logging
import re

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.server import access

TEXT_WIDTH = 860  # pixels of a line that is still easy to read

_WORD = re.compile(r"[\S\N{NO-BREAK SPACE}]+")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji, icons, links and arrows after it has undone the backslashes.
# An empty span in the middle of each keeps it from matching, and adds nothing to the text.
_FOUND_AFTER_UNESCAPING = re.compile(r"\\[:@]|ww(?=w\\\.)|\\[-<>~](?=\\[->=])", re.IGNORECASE)
_EMPTY_SPAN = ":red[]"


def escape(text: object) -> str:
    """Markdown that shows `text` as typed, on one line."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", " ".join(_WORD.findall(str(text))))
    return _FOUND_AFTER_UNESCAPING.sub(rf"\g<0>{_EMPTY_SPAN}", escaped)


def explain(error: Exception) -> str:
    """Markdown for a failure. Its cause may name paths, so only this machine's user sees it."""
    if isinstance(error, TextgaugeError) and access.is_private():
        return escape(error)
    logging.getLogger(__name__).error("A page failed", exc_info=error)
    return "Something went wrong. The dashboard's terminal shows the cause."
