"""Users' text in the places where Streamlit reads Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji, icons, links and arrows after it has undone the backslashes.
# An empty span in the middle of each keeps it from matching, and adds nothing to the text.
_FOUND_AFTER_UNESCAPING = re.compile(r"\\[:@]|ww(?=w\\\.)|\\[-<>~](?=\\[->=])", re.IGNORECASE)
_EMPTY_SPAN = ":red[]"


def escape(text: object) -> str:
    """Markdown that shows `text` as typed, on one line."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", " ".join(str(text).split()))
    return _FOUND_AFTER_UNESCAPING.sub(rf"\g<0>{_EMPTY_SPAN}", escaped)
