"""Which columns hold the text, the labels, the split and the id: by option, name, then content."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import ColumnError, ColumnProfile
from textgauge.bench.corpora.tables.label_choice import choose_labels
from textgauge.bench.corpora.tables.names import is_named, mentions, words_of
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import Option
from textgauge.bench.wording import quoted

_HALF_MARK = re.compile(r"\d+|(?<![a-z])(?:[ab]|pair)(?![a-z])|[\W_]")  # text_a, sentence2
_NOT_TEXT = names.ANY_LABEL_NAME | names.ID_NAMES | names.ASIDE_NAMES | names.TITLE_NAMES
_DOMINANT = 3  # times the bulk of the next column, for a column to be the text by size alone


@dataclass(frozen=True)
class Roles:
    text: tuple[str, ...]
    labels: tuple[str, ...]  # none if all rows are the pool
    split: str | None
    id: str | None
    by: str | None
    is_pair: bool = False  # the last text column is the second half of a sentence pair
    other_prose: tuple[str, ...] = ()  # columns that are not read, but might belong to the text
    predictions: tuple[str, ...] = ()
    files_vote: bool = False  # each file or sheet is one annotator's


def find_roles(table: RawTable, options: ReadOptions) -> Roles:
    finder = _Finder(table)
    predictions = tuple(dict.fromkeys(map(finder.given, options.predictions)))
    text = tuple(dict.fromkeys(map(finder.given, options.text_columns)))
    labels = finder.given_labels(options.label_column)
    by = finder.given(options.by) if options.by else None
    split = finder.optional(options.split_column, finder.split)
    if table.matrix is None:
        text = text or finder.text()
    if not labels and options.label_column != NO_COLUMN:
        labels = finder.labels(options.votes)
    if both := [name for name in predictions if name in (*text, *labels)]:
        raise finder.error(
            f"has its {'text' if both[0] in text else 'labels'} in {both[0]!r}. Name another "
            "column with ",
            Option("predictions"),
            ".",
        )
    id_column = finder.optional(options.id_column, lambda: finder.id(text))
    other_prose = finder.halves() if text and not options.text_columns else []
    is_pair = finder.is_pair(text)
    return Roles(text, labels, split, id_column, by, is_pair, tuple(other_prose), predictions)


def tells_texts_apart(table: RawTable, columns: Sequence[str], text: Sequence[str]) -> bool:
    """Whether rows that agree in these columns nearly always have the same text, or none."""
    ids = [*(table.columns[name] for name in columns), *filter(None, [table.files])]
    texts = zip(*(table.columns[column] for column in text), strict=True)
    pairs = {pair for pair in zip(zip(*ids, strict=True), texts, strict=True) if any(pair[1])}
    distinct = len({key for key, _ in pairs})
    return distinct > 1 and distinct >= 0.9 * len(pairs)


class _Finder:
    """Hands out each column once."""

    def __init__(self, table: RawTable) -> None:
        self.table = table
        self.columns = {
            name: ColumnProfile(cells)
            for name, cells in table.columns.items()
            if name not in (names.ROUND_COLUMN, names.FINAL_COLUMN)
        }
        self.taken: set[str] = set()

    def given(self, wanted: str) -> str:
        name = self._look_up(wanted)
        if name is None:
            raise self.error(
                f"has no column {wanted!r}. Use one of: {quoted([*self.columns], 40)}."
            )
        return self._take(name)[0]

    def given_labels(self, wanted: str | None) -> tuple[str, ...]:
        if not wanted:
            return self._take(self.table.label) if self.table.label else ()
        if wanted == NO_COLUMN:
            return ()
        if self._look_up(wanted):
            return (self.given(wanted),)
        if group := [name for name in self.columns if name.startswith(f"{wanted}.")]:
            return self._take(*group)
        return tuple(dict.fromkeys(map(self.given, wanted.split(","))))

    def optional(self, wanted: str | None, find: Callable[[], list[str]]) -> str | None:
        if wanted == NO_COLUMN:
            return None
        if wanted:
            return self.given(wanted)
        return next(iter(self._take(*find()[:1])), None)

    def split(self) -> list[str]:
        found = self._free(lambda name, c: c.is_split and not is_named(name, names.ANY_LABEL_NAME))
        return sorted(found, key=lambda name: not mentions(name, names.SPLIT_NAMES))

    def id(self, text: Sequence[str]) -> list[str]:
        """Columns that tell the documents of a file apart. The one with fewest values is first."""
        table = self.table
        found = self._free(
            lambda name, column: (
                not mentions(name, names.ANNOTATOR_NAMES | names.PERSON_NAMES)
                and (mentions(name, names.ID_NAMES) if table.named else not column.is_prose)
                and (column.is_unique or (bool(text) and tells_texts_apart(table, [name], text)))
            )
        )
        return sorted(found, key=lambda n: (len(self.columns[n].counts), words_of(n) != ("id",)))

    def halves(self) -> list[str]:
        """The free columns that could be half of a pair."""
        return self._free(lambda name, _: self._could_be_half(name))

    def _could_be_half(self, name: str) -> bool:
        column = self.columns[name]
        is_named_so = is_named(name, names.PAIR_NAMES | names.ANY_TEXT_NAME)
        return (
            not mentions(name, _NOT_TEXT | names.REMARK_NAMES | names.METADATA_NAMES)
            and column.filled >= 0.9
            and (column.has_phrases if is_named_so else column.is_prose and column.words >= 4)
        )

    def is_pair(self, text: Sequence[str]) -> bool:
        """Whether the last two columns are two texts, and not two parts or forms of one."""
        if len(text) < 2 or not all(map(self._could_be_half, text[-2:])):
            return False
        first, second = (self.columns[name] for name in text[-2:])
        if not self.table.named:  # a title comes first, and is much shorter than its body
            return len(text) == 2 and 2 * first.length > second.length
        stems = [_HALF_MARK.sub("", name.casefold()) for name in text[-2:]]
        if stems[0] == stems[1] or all(mentions(name, names.PAIR_NAMES) for name in text[-2:]):
            return True
        # Such as text and text_en, or a text and an excerpt of it.
        is_named_alike = not set(words_of(text[-1])).isdisjoint(words_of(text[-2]))
        return not (is_named_alike or first.has_words_of(second) or second.has_words_of(first))

    def _pair(self) -> list[str]:
        """In a wide table, a column named as the text takes only a partner named as one."""
        halves = self.halves()
        known = names.PAIR_NAMES | names.ANY_TEXT_NAME
        named = [name for name in halves if mentions(name, known)]
        is_narrow = len(self._free(lambda name, _: not mentions(name, names.ID_NAMES))) <= 4
        pool = halves if len(named) < 2 and (is_narrow or not named) else named
        texts = self._free(lambda name, _: is_named(name, names.TEXT_NAMES[0]))
        pairs = [
            list(pair)
            for pair in combinations(pool[:10], 2)
            if self.is_pair(pair) and (not texts or texts[0] in pair)
        ]
        return pairs[0] if len(pairs) == 1 else []

    def text(self) -> tuple[str, ...]:
        if self.columns.keys() >= set(names.TURN_COLUMNS):
            raise self.error(
                "has conversations with several turns, and it is not clear which one the last "
                f"reply labels. Name one of {quoted(names.TURN_COLUMNS)} with ",
                Option("text_column"),
                ".",
            )
        titles = self._free(
            lambda name, c: is_named(name, names.TITLE_NAMES) and (c.is_prose or not c.repeats)
        )
        pair = self._pair() if self.table.named else []
        bodies = pair or self._named_text() or self._unnamed_text(titles)
        if not bodies and not titles:
            raise self.error(
                f"has no column of text among {quoted([*self.columns])}. Name it with ",
                Option("text_column"),
                ".",
            )
        if len(bodies) > 1 and self.table.named and not pair:
            raise self.error(
                f"has several columns that could be the text: {quoted(bodies)}. "
                "Name one, or several to read together, with ",
                Option("text_column"),
                ".",
            )
        return self._take(*titles, *bodies)

    def _named_text(self) -> list[str]:
        sure, likely = names.TEXT_NAMES

        def could_be_text(name: str, column: ColumnProfile) -> bool:
            if is_named(name, likely) and column.has_phrases:
                return True
            speaks_of_text = mentions(name, sure | likely) and not mentions(name, _NOT_TEXT)
            return speaks_of_text and column.is_prose

        found = self._free(lambda name, _: is_named(name, sure))
        return found or self._dominant(self._free(could_be_text), prefer=sure)

    def _unnamed_text(self, titles: list[str]) -> list[str]:
        free = self._free(
            lambda name, column: (
                column.bulk > 0
                and name not in titles
                and not mentions(name, names.ANY_LABEL_NAME | names.ID_NAMES)
            )
        )
        prose = [name for name in free if self.columns[name].is_prose]
        if titles:  # beside a title, only something longer is a body: not an author's name
            longest = max(self.columns[name].bulk for name in titles)
            return self._dominant([name for name in prose if self.columns[name].bulk > longest])
        if not prose:
            return self._short_text(free)
        return self._dominant(prose) if self.table.named else prose

    def _short_text(self, free: list[str]) -> list[str]:
        """Single words, or texts that repeat a lot; but under a header, no codes or categories."""

        def is_plausible(column: ColumnProfile) -> bool:
            return column.has_phrases or not (column.repeats or column.has_codes)

        found = [name for name in free if is_named(name, names.ANY_TEXT_NAME)] or [
            name for name in free if not self.table.named or is_plausible(self.columns[name])
        ]
        return sorted(found, key=lambda name: -self.columns[name].bulk)[:1]

    def _dominant(self, found: list[str], prefer: frozenset[str] = frozenset()) -> list[str]:
        largest = max((self.columns[name].bulk for name in found), default=0)
        found = [name for name in found if _DOMINANT * self.columns[name].bulk >= largest]
        return [name for name in found if mentions(name, prefer)] or found

    def labels(self, votes: bool | None) -> tuple[str, ...]:
        free = {name: column for name, column in self.columns.items() if name not in self.taken}
        return self._take(*choose_labels(self.table, free, votes))

    def _look_up(self, wanted: str) -> str | None:
        wanted = " ".join(wanted.split())
        if wanted in self.columns:
            return wanted
        by_number = {str(number): name for number, name in enumerate(self.columns, 1)}
        return (by_number | {name.casefold(): name for name in self.columns}).get(wanted.casefold())

    def _free(self, test: Callable[[str, ColumnProfile], bool]) -> list[str]:
        return [n for n, column in self.columns.items() if n not in self.taken and test(n, column)]

    def _take(self, *chosen: str) -> tuple[str, ...]:
        self.taken.update(chosen)
        return chosen

    def error(self, *parts: str | Option) -> ColumnError:
        return ColumnError(f"{self.table.name} ", *parts, columns=self.columns)
