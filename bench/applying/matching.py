"""Finds a sheet's text among the source's, whatever a spreadsheet has done to it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from textgauge.bench.corpora.tables.columns import NUMBER

# Control characters, and the way in which a workbook spells them.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f\ufeff]|_x00[01][0-9A-Fa-f]_")
_NOT_ASCII = re.compile(r"(?:[^ -~]|\?)+")
_AUTOCORRECTED = str.maketrans(dict(zip("‘’“”–—…", [*"''\"\"--", "..."], strict=True)))
# A cell holds 32,767 units of UTF-16, which is half as many characters at the least.
_MAYBE_CUT = 16_000
_START = 100  # characters, by which a text that was cut is looked up


class Found(NamedTuple):
    rows: list[int]
    garbled: bool = False  # only the letters of ASCII agree
    is_faint: bool = False  # and they are so few that the row or id has to agree as well


class TextIndex:
    def __init__(self, texts: Mapping[int, str]) -> None:
        self._texts = texts
        self._indexes: dict[Callable[[str], Hashable], dict[Hashable, list[int]]] = {}

    def has(self, text: str) -> bool:
        return bool(self._with_same(_visible, text))

    def find(self, text: str) -> Found:
        """The rows that agree with it in the strictest way in which any do."""
        if rows := self._with_same(_visible, text) or self._with_same(as_number, text):
            return Found(rows)
        if len(text) >= _MAYBE_CUT or text.endswith("…"):  # as the dashboard's suspects do
            start = _visible(text)[:-8]  # the cut may have gone through a character or an escape
            alike = self._with_same(_start, text)
            if rows := [row for row in alike if _visible(self._texts[row]).startswith(start)]:
                return Found(rows)
        if rows := self._with_same(ascii_outline, text):
            return Found(rows, garbled=True)
        rows = self._with_same(_word_shapes, text)
        return Found(rows, garbled=bool(rows), is_faint=True)

    def are_copies(self, rows: list[int]) -> bool:
        return len({_visible(self._texts[row]) for row in rows}) == 1

    def _with_same(self, key_of: Callable[[str], Hashable], text: str) -> list[int]:
        if (key := key_of(text)) in (None, ""):
            return []
        if key_of not in self._indexes:
            self._indexes[key_of] = defaultdict(list)
            for row, own in self._texts.items():
                self._indexes[key_of][key_of(own)].append(row)
        return self._indexes[key_of].get(key, [])


def as_number(text: str) -> str | None:
    """To the 15 digits that a spreadsheet keeps, so that 007 is 7 and 1,50 is 1.5."""
    text = text.strip().removeprefix("'")
    is_number = len(text) < 100 and NUMBER.fullmatch(text)
    return f"{float(text.replace(',', '.')):.14e}" if is_number else None


def ascii_outline(text: str) -> str | None:
    """What survives a wrong encoding. None if that is too little to know the text by."""
    outline = _word_shapes(text)
    letters = sum(map(str.isalnum, outline or ""))
    return outline if 2 * letters >= len("".join(text.split())) else None


def _word_shapes(text: str) -> str | None:
    """With one "?" for each run of characters beyond ASCII. None if there is no such run."""
    shapes = _NOT_ASCII.sub("?", re.sub(r"[ \t\r\n]+", " ", text).lstrip(" '").rstrip(" "))
    return shapes if "?" in shapes else None


def _visible(text: str) -> str:
    """A CSV sheet has an apostrophe before a text that could be taken for a formula."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_AUTOCORRECTED)
    joined = " ".join(_UNSEEN.sub(" ", text).lstrip().lstrip("'").split())
    return joined.upper() if joined.lower() in ("true", "false") else joined


def _start(text: str) -> str | None:
    return _visible(text)[:_START] if len(text) > _START else None
