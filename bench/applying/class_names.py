"""What people type into a sheet, as classes."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from textgauge.bench.applying.matching import as_number, ascii_outline
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.label_cells import cell_items, tidy
from textgauge.bench.corpora.tables.table import RawCell
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import Message, Option
from textgauge.bench.wording import quoted

KEEP, ACCEPT, DROP, NONE = "keep", "accept", "drop", "none"
_MARKS = r"[,;|#\n]"
_NO_ANSWER = re.compile(r"[-\u2010-\u2015?._/]*|nan|null|n/a|skip", re.I)
_GUARDED = re.compile(r"^'(?=\s*[=+\-@])")
_SPACING = re.compile(r"(?<=[^\W\d])[\s_-]+|[\s_]+(?=[^\W\d])|(?<=[^\W\d]{2})\.$")
_MADE_BY_A_SPREADSHEET = re.compile(
    r"#[A-Z/0]+[!?]?|Err:\d+|\d{1,4}([-/.])\d\d?\1\d{2,4}( [\d:]+)?|\d\d?[-.] ?[A-Z][a-z]{2}"
)


class UnclearError(Exception):
    """An answer that cannot be used. The message follows the name of the sheet's row."""

    def __init__(self, *parts: str | Option) -> None:
        self.reason = Message(*parts)


def decision_choices(classes: Iterable[str]) -> list[str]:
    """What a suspects' sheet offers. A word goes in brackets if a class has its name."""
    names = list(classes)
    taken = set(map(_plain, names))
    return [*(f"[{word}]" if word in taken else word for word in (KEEP, ACCEPT, DROP)), *names]


class ClassNames:
    def __init__(self, spelling: Mapping[str, str], several: bool, options: ReadOptions) -> None:
        """`spelling` gives the class for each way to write one. With `several`, a list is split."""
        self._several, self._exact = several, options.exact_labels
        self._has_classes = bool(spelling)
        self._marks = re.escape(options.label_separator or "") or _MARKS
        self._classes: dict[tuple[str, str | None], set[str]] = defaultdict(set)
        for written, name in spelling.items():
            self._learn(written, name)
        for name in spelling.values():  # a class's own name goes before another's number
            self._learn(name, name)
            self._classes["exact", name] = {name}

    def is_blank(self, cell: RawCell) -> bool:
        """Empty, or a mark such as "?" for a document that was passed over."""
        if isinstance(cell, tuple):
            return not any(cell)
        return bool(_NO_ANSWER.fullmatch(tidy(cell))) and not self.knows(cell)

    def knows(self, cell: RawCell) -> bool:
        return any(self._candidates(item, False) for item in self._items(cell))

    def word(self, cell: RawCell, *, bare: bool) -> str | None:
        """Such as DROP. Without brackets it counts only if it may be `bare`, and is no class."""
        typed = tidy(cell if isinstance(cell, str) else " ".join(cell)).casefold().rstrip(".")
        if typed.strip("[]") not in (KEEP, ACCEPT, DROP, NONE):
            return None
        return typed.strip("[]") if typed[0] == "[" or (bare and not self.knows(cell)) else None

    def labels(self, cell: RawCell, *, garbled: bool = False, new: bool = True) -> Labels:
        """`garbled`: the sheet's accents cannot be trusted. `new`: an unknown name is a class."""
        if self._several and self.word(cell, bare=self._has_classes) == NONE:
            return ()
        items = self._items(cell)
        pieces = [piece for item in items for piece in self._split(item, garbled)]
        if len(pieces) > 1 and not self._several:
            if len(items) > 1 or any(self._candidates(piece, garbled) for piece in pieces):
                raise UnclearError(
                    f"{quoted(pieces)} are several labels, and the documents so far have one each. "
                    "Choose one, or allow several with ",
                    Option("label_separator", ","),
                    ".",
                )
            pieces = list(items)
        return tuple(sorted({self._class(piece, garbled, new) for piece in pieces}))

    def _items(self, cell: RawCell) -> Labels:
        return tuple(_GUARDED.sub("", item) for item in cell_items([cell], self._exact)[cell])

    def _split(self, item: str, garbled: bool) -> Iterator[str]:
        """At each mark that is not inside the name of a class, as in "Arts, Culture"."""
        if self._exact and self._marks == _MARKS:
            yield tidy(item)
            return
        parts = re.split(f"({self._marks})", item)
        start = 0
        while start < len(parts):
            ends = range(min(len(parts), start + 21), start, -2)
            runs = ((end, "".join(parts[start:end])) for end in ends)
            known = (run for run in runs if self._candidates(run[1], garbled))
            end, piece = next(known, (start + 1, parts[start]))
            if tidy(piece):
                yield tidy(piece)
            start = end + 1

    def _class(self, typed: str, garbled: bool, new: bool) -> str:
        found = self._candidates(typed, garbled)
        if len(found) > 1:
            raise UnclearError(f"{typed[:60]!r} could be any of {quoted(sorted(found))}.")
        if found:
            return next(iter(found))
        if _MADE_BY_A_SPREADSHEET.fullmatch(typed):
            raise UnclearError(
                f"The spreadsheet seems to have turned the label into {typed!r}. Format the "
                "column as text, and type it again."
            )
        if not new:
            raise UnclearError(
                f"{typed[:60]!r} is neither {KEEP}, {ACCEPT}, {DROP} nor a class. To start a new "
                "class, write its name in the column 'label'."
            )
        self._learn(typed, typed)
        return typed

    def _learn(self, written: str, name: str) -> None:
        for key in self._keys(written, True):
            self._classes[key].add(name)

    def _candidates(self, typed: str, garbled: bool) -> set[str]:
        found = (self._classes.get(key) for key in self._keys(tidy(typed), garbled))
        return next(filter(None, found), set())

    def _keys(self, written: str, garbled: bool) -> list[tuple[str, str]]:
        """The strictest first."""
        keys: dict[str, str | None] = {"exact": written}
        if not self._exact:
            keys |= {"number": as_number(written), "plain": _plain(written)}
        if garbled:
            keys["outline"] = ascii_outline(written.casefold())
        return [(kind, key) for kind, key in keys.items() if key]


def _plain(name: str) -> str:
    """Without case and spacing. Numbers keep their sign and bounds, since "1 12" is not "11 2"."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())
