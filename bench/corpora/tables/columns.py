"""What the cells of a column look like."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from textgauge.bench.corpora.tables.names import part_named
from textgauge.bench.corpora.tables.table import RawCell, as_text, spread

NUMBER = re.compile(r"[-+]?(?:\d++[.,]?\d*+|\.\d++)(?:[eE][-+]?\d++)?")
YES = frozenset({"1", "1.0", "true", "yes", "y", "x"})
NO = frozenset({"0", "0.0", "false", "no", "n"})
_MACHINE_MADE = re.compile(
    r"\w+://\S+|[\da-fA-F-]{16,}|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[\d\sT:.+ZAPM-]*"
    r"|.{0,20}\d\d:\d\d:\d\d.{0,15}"
)
_CODE = re.compile(r"(?=.*[\d./])[\w./\\-]+", re.ASCII)
_SCRIPT_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")


class ColumnProfile:
    def __init__(self, cells: Sequence[RawCell]) -> None:
        self.cells = cells
        self.sample = [text for cell in spread(cells) if (text := as_text(cell).strip())]

    @property
    def filled(self) -> float:
        return len(self.sample) / max(1, len(spread(self.cells)))

    @cached_property
    def counts(self) -> Counter[RawCell]:
        counts = Counter(self.cells)
        del counts[""]
        return counts

    @cached_property
    def is_numeric(self) -> bool:
        return self._mostly(NUMBER)

    @cached_property
    def bulk(self) -> int:
        """Characters in the distinct cells: large for texts; small for labels, which repeat."""
        if self.is_numeric or self._mostly(_MACHINE_MADE):
            return 0
        return sum(map(len, set(self.sample)))

    @property
    def length(self) -> float:
        return sum(map(len, self.sample)) / max(1, len(self.sample))

    @cached_property
    def words(self) -> float:
        """In an average cell, up to its 200th character."""
        starts = [text[:200] for text in self.sample]
        words = sum(len(t.split()) + len(_SCRIPT_WITHOUT_SPACES.findall(t)) / 2 for t in starts)
        return words / max(1, len(starts))

    @property
    def has_phrases(self) -> bool:
        return self.bulk > 0 and self.words >= 2

    @property
    def is_prose(self) -> bool:
        """Phrases that seldom repeat, or sentences that do a few times, as for each annotator."""
        if not self.has_phrases:
            return False
        return not self.repeats or (self.words >= 5 and 10 * len(self.counts) > self.counts.total())

    def has_words_of(self, other: "ColumnProfile") -> bool:
        """Whether the other's cells are made of the words of this one's, row by row."""
        found = total = 0
        for row in spread(range(len(self.cells)), 200):
            own = as_text(self.cells[row])[:20_000].casefold()
            words = re.findall(r"\w+", as_text(other.cells[row])[:200].casefold())
            found += sum(word in own for word in words)
            total += len(words)
        return found > 0.9 * total

    @property
    def has_codes(self) -> bool:
        """Such as user17 or 0042.txt."""
        return self._mostly(_CODE)

    @property
    def repeats(self) -> bool:
        return 2 * len(self.counts) <= self.counts.total()

    @cached_property
    def is_categorical(self) -> bool:
        if self.filled < 0.5 or len(self.counts) < 2 or self._mostly(_MACHINE_MADE):
            return False
        return self.repeats or (len(self.cells) < 20 and not self.is_unique)

    @property
    def is_unique(self) -> bool:
        return len(self.counts) == self.counts.total() > 0

    @cached_property
    def is_flag(self) -> bool:
        """Yes or no in every row, and not yes in all."""
        if len(self.counts) > len(YES | NO):
            return False
        values = {as_text(cell).strip().lower() for cell in self.counts} - {""}
        return bool(values) and values <= YES | NO and (self.filled < 1 or not values <= YES)

    @cached_property
    def is_split(self) -> bool:
        parts = {part_named(text) for text in self.sample}
        return self.filled == 1 and "train" in parts and None not in parts

    def matches(self, other: "ColumnProfile") -> bool:
        """Whether the two are one grouping under different names, as a label and its number."""
        size = len(self.counts)
        if size != len(other.counts):
            return False
        pairs = set(zip(self.cells, other.cells, strict=True)) - {("", "")}
        return len(pairs) == size

    def _mostly(self, pattern: re.Pattern[str]) -> bool:
        hits = sum(len(text) < 500 and bool(pattern.fullmatch(text)) for text in self.sample)
        return hits > 0.9 * len(self.sample)
