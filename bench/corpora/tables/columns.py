"""What the cells of a column look like."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from textgauge.bench.corpora.tables.names import ID_NAMES, mentions, part_named
from textgauge.bench.corpora.tables.table import RawCell, as_text, spread
from textgauge.bench.errors import Option, TextgaugeError

NUMBER = re.compile(r"[-+]?(?:\d++[.,]?\d*+|\.\d++)(?:[eE][-+]?\d++)?")
YES = frozenset({"1", "1.0", "true", "yes", "y", "x"})
NO = frozenset({"0", "0.0", "false", "no", "n"})
MISSING = frozenset({"na", "n/a", "nan", "#n/a", "<na>", "null", "\\n"})  # as programs write it
_PROGRESS = frozenset(
    {"pending", "completed", "submitted", "discarded", "draft", "validated", "default", "edited"}
)
_MACHINE_MADE = re.compile(
    r"\w+://\S+|[\da-fA-F-]{16,}|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[\d\sT:.+ZAPM-]*"
    r"|.{0,20}\d\d:\d\d:\d\d.{0,15}"
)
_CODE = re.compile(r"(?=.*[\d./])[\w./\\-]+", re.ASCII)
_SCRIPT_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")


class ColumnError(TextgaugeError):
    """The roles are not clear. `columns` are those to choose from."""

    def __init__(self, *parts: str | Option, columns: Iterable[str]) -> None:
        super().__init__(*parts)
        self.columns = list(columns)


class NoLabelsError(ColumnError):
    """No column looks like labels."""


def holds_only_labels(columns: Mapping[str, Sequence[RawCell]]) -> bool:
    """Whether, but for ids, every column has a few short values that repeat."""
    profiles = [ColumnProfile(cells) for n, cells in columns.items() if not mentions(n, ID_NAMES)]
    rest = [c for c in profiles if not (c.is_unique and (c.is_numeric or c.has_codes))]
    return bool(rest) and all(column.repeats and not column.is_prose for column in rest)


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
        del counts[""], counts[()]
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
        values = self.values - MISSING
        return bool(values) and values <= YES | NO and (self.filled < 1 or not values <= YES)

    @cached_property
    def values(self) -> set[str]:
        return {as_text(cell).strip().lower() for cell in self.counts} - {""}

    @property
    def holds_answers(self) -> bool:
        """Yes, no, or the share of annotators who said yes."""
        return all(
            NUMBER.fullmatch(value) and 0 <= float(value.replace(",", ".")) <= 1
            for value in self.values - YES - NO - MISSING
        )

    @property
    def is_progress(self) -> bool:
        """Whether it tells how far an annotation tool has got with each document."""
        return self.values <= _PROGRESS

    @property
    def is_closed(self) -> bool:
        """Whether nearly every value recurs, so that a new one would be a surprise."""
        once = sum(count == 1 for count in self.counts.values())
        return self.counts.total() >= 10 and 50 * once <= self.counts.total()

    def share_among(self, other: "ColumnProfile") -> float:
        """Of its cells, the share whose value the other column has too."""
        return sum(text.lower() in other.values for text in self.sample) / max(1, len(self.sample))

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
