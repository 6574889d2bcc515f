"""Which columns hold the labels. If a plausible rival would be left unused, the user is asked."""

from collections.abc import Mapping, Sequence

from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import ColumnError, ColumnProfile, NoLabelsError
from textgauge.bench.corpora.tables.label_columns import (
    Kind,
    are_annotators,
    kind_of,
    often_agree,
    stem,
)
from textgauge.bench.corpora.tables.names import is_named, mentions, words_of
from textgauge.bench.corpora.tables.table import RawTable, as_text, spread
from textgauge.bench.corpora.tables.votes import majority
from textgauge.bench.errors import Option
from textgauge.bench.wording import quoted

SORT_INTO_FOLDERS = "Sort the files into a folder for each of two or more classes."
_LABEL_GROUPS = ("cats.", "label.", "labels.")  # an object of scores, as spaCy writes it
_FEW_ROWS = 20  # too few for labels to repeat


def choose_labels(
    table: RawTable, free: Mapping[str, ColumnProfile], votes: bool | None
) -> list[str]:
    """Among the `free` columns, which have no other role."""
    return _Choice(table, free, votes).columns()


class _Choice:
    def __init__(
        self, table: RawTable, free: Mapping[str, ColumnProfile], votes: bool | None
    ) -> None:
        self.table, self.free, self.votes = table, free, votes
        self.usable = [
            name
            for name, column in free.items()
            if not mentions(name, names.GUESS_NAMES if column.is_flag else names.ASIDE_NAMES)
        ]
        self.flags = [name for name in self.usable if free[name].is_flag]

    def columns(self) -> list[str]:
        if answers := self._answers():
            return [self._only_one(answers)]
        group = [
            name
            for name in self.free
            if name.lower().startswith(_LABEL_GROUPS) and ".suggestion" not in name
        ]
        if group and all(self.free[n].is_numeric or self.free[n].is_flag for n in group):
            return group
        named, family = self._named(), self._family()
        if family and set(family).issuperset(named):
            return family
        found = named or self._by_contents()
        if len(found) > 1 and set(found) <= set(self.flags) and self.table.named:
            return found
        label = self._only_one(found)
        if rivals := self._rivals(label, family):
            raise self._several([label, *rivals])
        return [self._in_words(label)]

    def _answers(self) -> list[str]:
        """In an annotation tool's export, the annotators' answers. They beat what was imported."""
        order = list(self.table.columns)
        found = [n for n in self.free if n.startswith("label:") or "responses" in n.split(".")]
        found = [name for name in found if name in self.table.ballots]
        if "annotation_agent" in order and "annotation" in self.free:  # Argilla's first releases
            found = ["annotation"]
        if not found and {"id", "annotator", "annotation_id"} <= set(order):
            # Label Studio's JSON-MIN has the answers after the id. Its CSV sorts the columns.
            start = order.index("id") if order.index("id") < order.index("annotator") else 0
            later = [name for name in self.usable if order.index(name) >= start]
            found = [name for name in later if name in self._named() or self._is_plausible(name)]
        return [name for name in found if self.free[name].counts and not self._is_remark(name)]

    def _is_remark(self, name: str) -> bool:
        column = self.free[name]
        return column.words >= 4 and not column.repeats and not mentions(name, names.ANY_LABEL_NAME)

    def _named(self) -> list[str]:
        sure = [name for name in self.usable if is_named(name, names.SURE_LABEL_NAMES)]
        if found := sure or [n for n in self.usable if is_named(n, names.ANY_LABEL_NAME)]:
            # Beside "humour" and "irony", a 0/1 column "emotion" is one class of several.
            is_a_class = not any(is_named(name, names.CLASS_NAMES) for name in found)
            if is_a_class and len(self.flags) > 2 and set(found) <= set(self.flags):
                return []
            return [name for name in found if self._could_be_classes(name)] or found
        found = [
            name
            for name in self.usable
            if mentions(name, names.ANY_LABEL_NAME)
            and not mentions(name, names.MODEL_NAMES)
            and self._could_be_classes(name)
        ]
        # A file that is still being labelled has few; but a fuller column is the likelier one.
        return [n for n in found if self.free[n].filled >= 0.5 or n in self.flags] or found

    def _could_be_classes(self, name: str) -> bool:
        column = self.free[name]
        return bool(column.counts) and (column.repeats or len(column.sample) < _FEW_ROWS)

    def _family(self) -> list[str]:
        """Columns that are plainly slots, as `Code 1` to `Code 5`, or one for each annotator."""
        filled = [
            name
            for name in self.free
            if self._could_be_classes(name)
            and not mentions(name, names.GUESS_NAMES | names.ID_NAMES | names.REMARK_NAMES)
        ]
        by_stem: dict[str, list[str]] = {}
        for name in filled if self.table.named else ():
            if are_annotators([name]) or mentions(name, names.ANY_LABEL_NAME | names.CODE_NAMES):
                by_stem.setdefault(stem(name), []).append(name)
        families = [family for family in by_stem.values() if len(family) > 1]
        people = [name for name in filled if are_annotators([name])]  # coder_ann, coder_bob
        families = families or ([people] if len(people) > 1 else [])
        if len(families) != 1:
            return []
        family, are_people = families[0], are_annotators(families[0])
        kind = kind_of(self.table, family, self.votes)
        if kind == Kind.VOTES and not self.votes:
            # Two numbered columns may be two rounds, and "reviewer 1" may hold a person's name.
            is_clear = (are_people or len(family) > 2) and often_agree(self.table, family)
            return family if is_clear else []
        return family if kind == Kind.VOTES or (kind == Kind.SLOTS and not are_people) else []

    def _is_plausible(self, name: str) -> bool:
        return self._has_categories(name) and not self._is_metadata(name)

    def _has_categories(self, name: str) -> bool:
        column = self.free[name]
        is_partly_filled = (  # as in a file that is still being labelled
            column.filled < 0.5
            and len(column.counts) > 1
            and column.repeats
            and not mentions(name, names.REMARK_NAMES | names.METADATA_NAMES)
        )
        return (column.is_categorical or column.is_flag or is_partly_filled) and not mentions(
            name, names.ID_NAMES | names.SPLIT_NAMES
        )

    def _by_contents(self) -> list[str]:
        found = [name for name in self.usable if self._has_categories(name)]
        found = [name for name in found if not self.free[name].is_progress]
        if set(self.flags) >= {name for name in found if self.free[name].filled >= 0.5}:
            found = [name for name in found if name in self.flags] or found
        if found and all(map(self._is_metadata, found)):
            raise NoLabelsError(
                f"{self.table.name} has no column named as the label, and {quoted(found)} may "
                "only tell where a text or its label comes from. Add the labels, or if they are "
                "there, name their column with ",
                Option("label_column"),
                ".",
                columns=self.table.columns,
            )
        if not found and len(self.usable) == 1 and len(self.table) < _FEW_ROWS:
            found = [name for name in self.usable if not mentions(name, names.ID_NAMES)]
        if not found:
            raise NoLabelsError(self.table.name, *self._why_none(), columns=self.table.columns)
        return found

    def _is_metadata(self, name: str) -> bool:
        """Not the column "file" that the names of several files gave, nor a survey's "code"."""
        words = words_of(name.rpartition(".")[2])
        is_label = words == ("code",) or (name == "file" and bool(self.table.files))
        return bool(words) and names.METADATA_NAMES.issuperset(words) and not is_label

    def _rivals(self, label: str, family: Sequence[str]) -> list[str]:
        """Columns that put the documents in the same classes, but otherwise."""
        if family and self._is_majority(label, family):
            return []
        if family and not is_named(label, names.SURE_LABEL_NAMES):
            return list(family)
        return [
            name
            for name in self.free
            if name != label
            and (name in self.usable or are_annotators([name]))
            and not mentions(name, names.MODEL_NAMES | names.EARLIER_NAMES)
            and self._contradicts(name, label)
        ]

    def _contradicts(self, name: str, label: str) -> bool:
        other, own = self.free[name], self.free[label]
        if not (other.counts and own.counts and other.share_among(own) > 0.8):
            return False
        if own.is_numeric or own.is_flag:  # small numbers are alike, whatever they count
            is_named_so = mentions(
                name, names.ANY_LABEL_NAME | names.VERDICT_NAMES | names.VOTER_NAMES
            )
            if not (is_named_so and own.share_among(other) > 0.8):
                return False
        pairs = zip(own.cells, other.cells, strict=True)
        return any(b and a != b and as_text(a).lower() != as_text(b).lower() for a, b in pairs)

    def _is_majority(self, label: str, family: Sequence[str]) -> bool:
        """Whether the label only sums up the annotators' columns, or settles their ties."""
        agree = []
        for row in spread(range(len(self.table))):
            cells = (self.free[name].cells[row] for name in family)
            if won := majority([(as_text(cell),) for cell in cells if cell]):
                agree.append(won == (as_text(self.free[label].cells[row]),))
        return sum(agree) >= 0.9 * len(agree)

    def _only_one(self, found: Sequence[str]) -> str:
        if not all(self.free[found[0]].matches(self.free[name]) for name in found[1:]):
            raise self._several(found)
        return found[0]

    def _several(self, found: Sequence[str]) -> ColumnError:
        return ColumnError(
            f"{self.table.name} has several columns that could be the label: {quoted(found)}. "
            "Name one, or several with commas between them, with ",
            Option("label_column"),
            ".",
            columns=self.table.columns,
        )

    def _in_words(self, label: str) -> str:
        """For numbered labels, a column that has the same classes by name."""
        column = self.free[label]
        for name in self.usable if column.is_numeric else ():
            other = self.free[name]
            is_label = mentions(name, names.ANY_LABEL_NAME) or not words_of(label)
            if is_label and not other.is_numeric and column.matches(other):
                return name
        return label

    def _why_none(self) -> tuple[str | Option, ...]:
        columns = list(self.table.columns)
        if len(columns) == 1 and self.table.files:
            return (f" has no labels. {SORT_INTO_FOLDERS}",)
        if len(columns) == 1 and not self.table.named:
            return (
                " has one column, and no labels. If it has more, give the mark between them with ",
                Option("delimiter"),
                ". To take the first word of each line as its label, use ",
                Option("delimiter", "space"),
                ".",
            )
        missing = f" has no column of labels among {quoted(columns)}. Add one"
        if len(columns) == 1:
            return (f"{missing}.",)
        return f"{missing}, or name it with ", Option("label_column"), "."
