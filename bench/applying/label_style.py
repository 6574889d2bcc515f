"""How the source writes its labels, so that new ones are written alike."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from textgauge.bench.applying.class_names import UnclearError
from textgauge.bench.applying.source import Source
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import NO, YES
from textgauge.bench.corpora.tables.label_cells import cell_items, tidy
from textgauge.bench.corpora.tables.label_columns import Kind, kind_of
from textgauge.bench.corpora.tables.labels import flag_prefix
from textgauge.bench.corpora.tables.table import RawCell, as_text
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.wording import quoted

Cells = dict[str, RawCell]  # by column


def label_style(source: Source) -> "LabelStyle":
    table, columns = source.tables.main, source.tables.roles.labels
    if len(columns) < 2:
        return _OneColumn(source)
    kind = kind_of(table, columns, source.options.votes)
    if kind == Kind.FLAGS:
        return _Flags(source)
    return _Slots(source) if kind == Kind.SLOTS else _Votes(source)


class LabelStyle:
    def __init__(self, source: Source) -> None:
        self._table, self._reading = source.tables.main, source.reading
        self._labelled = dict(
            zip(source.reading.input_rows, source.reading.corpus.labels, strict=True)
        )
        self.columns = list(source.tables.roles.labels)  # that the labels are read from
        self.takes_several = self._reading.corpus.multi_label or len(self.columns) > 1
        self.takes_several |= bool(source.options.label_separator)
        self.separator = source.options.label_separator
        # The class for each way to write one, the usual way first.
        self.spelling = dict(self._reading.spelling)
        self._numbered = source.numbered_classes
        self.spelling |= self._numbered
        self._as_written = {name: written for written, name in reversed(self.spelling.items())}
        LabelStyle.admit(self, self._reading.corpus.classes)

    def check(self, labels: Labels) -> None:
        """Refuses labels that cannot be written."""
        unnamed = [name for name in labels if name not in self._numbered.values()]
        if self._numbered and unnamed:
            raise UnclearError(
                f"{unnamed[0]!r} has no number. Add it at the end of the file of label names."
            )

    def admit(self, classes: Iterable[str]) -> None:
        """Makes room for the classes that are new. Call it before `cells`."""
        new = {name: name for name in classes if name not in self._as_written}
        self.spelling |= new
        self._as_written |= new

    def cells(self, labels: Labels) -> Cells:
        raise NotImplementedError


class _Form(NamedTuple):
    """What stands around and between the labels of a cell."""

    before: str
    between: str
    after: str


class _OneColumn(LabelStyle):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.columns = self.columns or [_column_for_labels(source)]
        cells = self._table.columns.get(self.columns[0], ())
        self._usual = {labels: cells[row] for row, labels in reversed(self._labelled.items())}
        self._are_lists = any(isinstance(cell, tuple) for cell in cells)
        self._indicators = self._indicator_count()
        self._twins = self._find_twins()
        for twin in self._twins.values():
            known = {as_text(cell): name for name, cell in twin.items()}
            self.spelling |= {k: name for k, name in known.items() if k not in self.spelling}

    def check(self, labels: Labels) -> None:
        super().check(labels)
        if self._indicators and not set(labels) <= set(map(str, range(self._indicators))):
            raise UnclearError(
                f"The classes are the positions 0 to {self._indicators - 1} in a list of 0 and 1."
            )

    def admit(self, classes: Iterable[str]) -> None:
        super().admit(new := sorted(classes))
        for twin in self._twins.values():
            for name in (name for name in new if name not in twin):
                numbers = [int(cell) for cell in map(as_text, twin.values()) if cell.isdecimal()]
                twin[name] = str(max(numbers) + 1) if len(numbers) == len(twin) else name
        self._form = self._find_form()
        if not self._form.before:
            self.separator = self._form.between.strip() or self._form.between

    def cells(self, labels: Labels) -> Cells:
        twins = {name: twin[labels[0]] for name, twin in self._twins.items() if len(labels) == 1}
        return {self.columns[0]: self._cell(labels), **twins}

    def _cell(self, labels: Labels) -> RawCell:
        items = tuple(self._as_written[name] for name in labels)
        if self._indicators:
            items = tuple("01"[str(k) in labels] for k in range(self._indicators))
        if self._are_lists:
            return items
        before, between, after = self._form
        if before[-1:] in ("'", '"'):
            items = tuple(re.sub(rf"[\\{before[-1]}]", r"\\\g<0>", item) for item in items)
        return before + between.join(items) + after if items else "[]"

    def _find_form(self) -> _Form:
        """From a cell with several labels, or else from one with a single label."""
        if self._indicators:
            return _Form("[", ", ", "]")
        for labels in sorted(self._usual, key=len, reverse=True)[:20]:
            own = [written for written, name in self.spelling.items() if name in labels]
            pattern = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
            gaps = re.split(pattern, as_text(self._usual[labels]).strip()) if labels else []
            if len(gaps) != len(labels) + 1:
                continue
            if gaps[0] + gaps[-1] and not gaps[0].startswith(("[", "(", "{")):
                continue
            if len(labels) > 1:
                return _Form(gaps[0], gaps[1], gaps[-1])
            if gaps[0]:
                quote = gaps[0][-1] if gaps[0][-1] in "'\"" else ""
                return _Form(gaps[0], f"{quote}, {quote}", gaps[-1])
        return _Form("", self.separator or "|", "")

    def _indicator_count(self) -> int:
        """The length of the lists, if the cells are lists of 0 and 1 with one for each class."""
        items = cell_items(set(self._usual.values()), exact=False)
        lists = [(labels, items[cell]) for labels, cell in self._usual.items()]
        are_marks = all(
            len(marks) > 1
            and set(marks) <= YES | NO
            and set(labels) == {str(k) for k, mark in enumerate(marks) if mark in YES}
            for labels, marks in lists
        )
        return len(lists[0][1]) if lists and are_marks else 0

    def _find_twins(self) -> dict[str, dict[str, RawCell]]:
        """Columns that give the same classes by number or by name, as `label` and `label_text`."""
        if self.takes_several or not self._labelled:
            return {}
        twins = {}
        unlabelled = [row for row in self._reading.pool.input_rows if row < len(self._table)]
        for name, cells in self._table.columns.items():
            if name in (*self.columns, *self._reading.predictions):
                continue
            if not names.mentions(name, names.ANY_LABEL_NAME):
                continue
            pairs = {(labels, cells[row]) for row, labels in self._labelled.items() if labels}
            twin = {labels[0]: cell for labels, cell in pairs}
            is_one_to_one = len(pairs) == len(twin) == len(set(twin.values()) - {""})
            is_open = set(twin.values()).isdisjoint(cells[row] for row in unlabelled)
            is_guess = names.mentions(name, names.GUESS_NAMES | names.MODEL_NAMES)
            if is_one_to_one and is_open and not is_guess and twin != {k: k for k in twin}:
                twins[name] = twin
        return twins


def final_cells(labels: Labels) -> Cells:
    """For a document whose annotators' votes must stay as they are."""
    return {names.FINAL_COLUMN: labels[0] if len(labels) == 1 else repr(list(labels))}


class _Votes(LabelStyle):
    """Each column is an annotator's, so none of them is the place for a sheet's label."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.takes_several = source.reading.corpus.multi_label

    def cells(self, labels: Labels) -> Cells:
        return final_cells(labels)


class _Slots(LabelStyle):
    """Each column holds one of a document's labels."""

    def check(self, labels: Labels) -> None:
        super().check(labels)
        if not 0 < len(labels) <= len(self.columns):
            raise UnclearError(f"The columns {quoted(self.columns)} cannot hold these labels.")

    def cells(self, labels: Labels) -> Cells:
        items = [self._as_written[name] for name in labels]
        return dict(zip_longest(self.columns, items, fillvalue=""))


class _Flags(LabelStyle):
    """Each class has a column of 0 and 1."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._prefix = flag_prefix(self.columns)
        self._column_of = {tidy(name.removeprefix(self._prefix)): name for name in self.columns}
        self.spelling = {name: name for name in self._column_of}
        cells = [
            as_text(c) for name in self.columns for c in dict.fromkeys(self._table.columns[name])
        ]
        self._yes = _first_among(cells, YES) or "1"
        # Where a blank is the only "no", a 0 would turn the rows without any tick into the pool.
        self._no = _first_among(cells, NO) or ("" if self._labelled else "0")

    def admit(self, classes: Iterable[str]) -> None:
        for name in sorted(set(classes) - self._column_of.keys()):
            self._column_of[name] = self._prefix + name
            self.columns.append(self._prefix + name)

    def check(self, labels: Labels) -> None:
        for name in set(labels) - self._column_of.keys():
            if (self._prefix + name).casefold() in map(str.casefold, self._table.columns):
                raise UnclearError(f"A new class needs a column, and the name {name!r} is taken.")

    def cells(self, labels: Labels) -> Cells:
        return {
            column: self._yes if name in labels else self._no
            for name, column in self._column_of.items()
        }


def _first_among(cells: Sequence[str], words: frozenset[str]) -> str | None:
    return next((cell for cell in cells if cell.strip().lower() in words), None)


def _column_for_labels(source: Source) -> str:
    """In a source that has none yet. An empty column that is named for labels is used."""
    columns = source.tables.main.columns
    for name, cells in columns.items():
        if names.is_named(name, names.ANY_LABEL_NAME) and not any(cells):
            return name
    taken = set(map(str.casefold, columns))
    return next(name for k in range(len(taken) + 1) if (name := "new_" * k + "label") not in taken)
