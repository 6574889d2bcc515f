"""Cells to the labels of each document. An empty tuple is "none of them"; None is unlabelled."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables import non_classes
from textgauge.bench.corpora.tables.columns import (
    MISSING,
    NO,
    NUMBER,
    YES,
    ColumnError,
    ColumnProfile,
)
from textgauge.bench.corpora.tables.label_cells import cell_items, tidy
from textgauge.bench.corpora.tables.label_columns import Kind, as_ballots, as_slots, kind_of
from textgauge.bench.corpora.tables.names import ANY_LABEL_NAME, is_named, words_of
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text
from textgauge.bench.corpora.tables.votes import (
    Labels,
    Vote,
    Votes,
    as_cell,
    look_like_votes,
    majority,
)
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.wording import quoted

# The share of the pieces that must also turn up in other cells for a mark to be a separator.
# A comma needs more, because it is at home in names such as "Arts, Culture".
_SEPARATORS = {"|": 0.0, ";": 0.0, ",": 0.5, "#": 0.5, "\n": 0.5, " ": 0.5}
_BY_CHANCE = 1e-9
_WHOLE_NUMBER = re.compile(r"(-?(?:0|[1-9]\d*))(?:\.0+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?(\d+)(?:,(\d+))?")
_GROUP_PREFIX = re.compile(r"(cats|labels?)[._ -]", re.I)


@dataclass
class Labelling:
    labels: list[Labels | None]  # of each row
    notes: list[str] = field(default_factory=list)
    votes: dict[int, Votes] = field(default_factory=dict)  # by row
    spelling: dict[str, str] = field(default_factory=dict)  # a label as written, to its class


def read_labels(
    table: RawTable,
    columns: Sequence[str],
    options: ReadOptions,
    names: Sequence[Mapping[str, str]],
) -> Labelling:
    """`names` holds ways to name numbered labels. The first that fits is used."""
    if not columns:
        return Labelling([None] * len(table))
    column, cells = columns[0], table.columns[columns[0]]
    ballots = table.ballots.get(column, {})
    if len(columns) > 1:
        limits.check_classes(len(columns), table.name)
        kind = _kind(table, columns, options)
        if kind == Kind.FLAGS:
            return Labelling(*_from_flags(table, columns))
        if kind == Kind.SLOTS:
            found = _from_cells(as_slots(table, columns), table, column, options, names)
            found.notes.insert(0, f"{quoted(columns)} each hold one of a document's labels.")
            return found
        ballots, cells = as_ballots(table, columns), [""] * len(table)
    elif not (ballots or options.exact_labels or options.votes is False):
        ballots = _listed_votes(cells, bool(options.votes))
    if not ballots:
        found = _from_cells(cells, table, column, options, names)
        _keep_empty_lists(cells, found)
        return found
    cast = [
        (row, vote)
        for row, cell in enumerate(cells)
        if row not in table.set_aside
        for vote in ballots.get(row) or [Vote(None, (cell,) if isinstance(cell, str) else cell)]
    ]
    found = _from_cells([as_cell(vote.labels) for _, vote in cast], table, column, options, names)
    votes: dict[int, list[Vote]] = defaultdict(list)
    for (row, vote), labels in zip(cast, found.labels, strict=True):
        if labels is not None:
            votes[row].append(Vote(vote.annotator, labels))
    won = [majority([vote.labels for vote in votes.get(row, ())]) for row in range(len(table))]
    if any(len(given) > 1 for given in votes.values()):
        note = f"The label is the majority of the annotators' votes in {quoted(columns)}."
        found.notes.insert(0, note)
    return Labelling(won, found.notes, dict(votes), found.spelling)


def _kind(table: RawTable, columns: Sequence[str], options: ReadOptions) -> Kind:
    if prose := [name for name in columns if _holds_texts(table.columns[name])]:
        raise ColumnError(
            f"{table.name}: column {prose[0]!r} holds texts. Name only columns of labels with ",
            Option("label_column"),
            ".",
            columns=table.columns,
        )
    if kind := kind_of(table, columns, options.votes):
        return kind
    raise ColumnError(
        f"{table.name}: {quoted(columns)} could be annotators' votes on one question, or labels "
        "that add up. Say which with ",
        Option("votes", True),
        " or ",
        Option("votes", False),
        ", or name just one with ",
        Option("label_column"),
        ".",
        columns=table.columns,
    )


def _holds_texts(cells: Sequence[RawCell]) -> bool:
    column = ColumnProfile(cells)
    return column.filled > 0.5 and column.words >= 4 and not column.repeats


def _keep_empty_lists(cells: Sequence[RawCell], found: Labelling) -> None:
    """In a multi-label corpus an empty list says that no class applies.

    A run of them at the end, too long to be chance, is where the labelling has stopped.
    """
    empty = [row for row, cell in enumerate(cells) if cell in ((), "[]", "{}", "set()")]
    if not empty or all(len(labels or ()) < 2 for labels in found.labels):
        return
    last = max(row for row, labels in enumerate(found.labels) if labels)
    kept = [row for row in empty if row < last]
    at_end = len(empty) - len(kept)
    if ((len(kept) + 1) / (last + 2)) ** at_end > _BY_CHANCE:
        kept = empty
    else:
        found.notes.append(
            f"The last {at_end:,} empty lists are taken as not yet labelled. If no class applies "
            "to those documents, move a labelled row to the end."
        )
    for row in kept:
        found.labels[row] = ()
    if kept:
        found.notes.append(
            f"An empty list is taken to mean that no class applies ({len(kept):,} of them). For a "
            "document that is not yet labelled, leave the cell empty or write null."
        )


def _listed_votes(cells: Sequence[RawCell], are_votes: bool) -> dict[int, Votes]:
    """The votes of each row, if the cells are lists of them."""
    counts = Counter(cells)
    parsed = cell_items(counts, exact=False)
    if all(len(items) < 2 for items in parsed.values()):
        return {}
    if not are_votes and (_are_indicators(parsed.values()) or not _are_votes(parsed, counts)):
        return {}
    votes = {cell: [Vote(None, (item,)) for item in items] for cell, items in parsed.items()}
    return {row: votes[cell] for row, cell in enumerate(cells)}


def _from_cells(
    cells: Sequence[RawCell],
    table: RawTable,
    column: str,
    options: ReadOptions,
    names: Sequence[Mapping[str, str]],
) -> Labelling:
    counts = Counter(cells)
    notes: list[str] = []
    parsed = cell_items(counts, options.exact_labels)
    if _are_indicators(parsed.values()):
        parsed = {
            cell: tuple(str(k) for k, item in enumerate(items) if item in YES)
            for cell, items in parsed.items()
        }
        unlabelled: set[RawCell] = {"", ()}
        notes.append("Each list of 0 and 1 marks the classes by their position, from 0.")
    else:
        if separator := options.label_separator or _separator(parsed, column, options):
            parsed = {cell: _split(items, separator) for cell, items in parsed.items()}
            notes.append(f"Cells with several labels are split at {separator!r}.")
        parsed = {cell: tuple(map(tidy, items)) for cell, items in parsed.items()}
        unlabelled = {cell for cell, items in parsed.items() if not items}
    sizes: Counter[str] = Counter()
    for cell, items in parsed.items():
        for label in items:
            sizes[label] += counts[cell]
    spelling = {label: label for label in sizes}
    if not options.exact_labels:
        non_classes.refuse_scores(sizes, table.name, column)
        marks = non_classes.marks_for_no_label(sizes, table.format, notes)
        unlabelled |= {cell for cell, items in parsed.items() if items and marks.issuperset(items)}
        spelling = _one_spelling(Counter({k: n for k, n in sizes.items() if k not in marks}), notes)
    limits.check_classes(len(sizes), f"Column {column!r} of {table.name}")
    if names:
        spelling = _named(spelling, names, table.name)
    final = {
        cell: None
        if cell in unlabelled
        else tuple(sorted({spelling[k] for k in items if k in spelling}))
        for cell, items in parsed.items()
    }
    return Labelling([final[cell] for cell in cells], notes, spelling=spelling)


def _are_indicators(rows: Collection[Labels]) -> bool:
    lengths = {len(items) for items in rows if items}
    values = {item for items in rows for item in items}
    return len(lengths) == 1 and min(lengths) > 1 and values <= {"0", "1", "0.0", "1.0"}


def _are_votes(parsed: Mapping[RawCell, Labels], counts: Counter[RawCell]) -> bool:
    """Not a list of labels in which a rare slip repeats one."""
    several = [
        items for cell, items in parsed.items() if len(items) > 1 for _ in range(counts[cell])
    ]
    return 2 * len(several) > counts.total() - counts[""] - counts[()] and look_like_votes(several)


def _are_decimals(cells: Collection[Labels]) -> bool:
    """Whether 1,5 is one number. As two labels, the 5 would also come first or stand alone."""
    found = [_DECIMAL_COMMA.fullmatch(label) for items in cells for label in items]
    if not all(found):
        return False
    pairs = [match.groups() for match in found if match]
    fractions = {fraction for _, fraction in pairs if fraction}
    return (
        fractions <= {"0", "5"}
        or any(whole == fraction for whole, fraction in pairs)
        or 2 * len(fractions.intersection(whole for whole, _ in pairs)) <= len(fractions)
    )


def _split(items: Labels, separator: str) -> Labels:
    return tuple(filter(None, (piece.strip() for item in items for piece in item.split(separator))))


def _separator(parsed: dict[RawCell, Labels], column: str, options: ReadOptions) -> str | None:
    """A mark is a separator if the pieces it leaves turn up again in other combinations."""
    if options.exact_labels or any(
        (isinstance(c, tuple) and c) or len(p) > 1 for c, p in parsed.items()
    ):
        return None
    cells = set(parsed.values())
    if _are_decimals(cells):
        return None
    is_plural = is_named(column, ANY_LABEL_NAME) and words_of(column)[0].endswith("s")
    for mark, needed in _SEPARATORS.items():
        rows = [set(_split(items, mark)) for items in cells]
        seen = Counter(piece for row in rows for piece in row)
        pieces = [piece for row in rows if len(row) > 1 for piece in row]
        # "very good" and "very bad" share a word too, so a space needs much more to go on.
        if mark == " " and not (is_plural and 2 * len(seen) <= len(cells)):
            continue
        if sum(seen[piece] > 1 for piece in pieces) > needed * len(pieces):
            return mark
    return None


def _one_spelling(sizes: Counter[str], notes: list[str]) -> dict[str, str]:
    """1.0 is 1 where all labels are whole numbers, and "Spam" is "spam"; but "A" is not "a"."""
    numbers = {label: match[1] for label in sizes if (match := _WHOLE_NUMBER.fullmatch(label))}
    if len(numbers) == len(sizes):
        return numbers
    usual: dict[str, str] = {}
    spelling = {
        label: usual.setdefault(_plain_form(label), label)
        for label in sorted(sizes, key=lambda label: (-sizes[label], label.swapcase()))
    }
    if joined := [f"{rare!r} as {label!r}" for rare, label in spelling.items() if rare != label]:
        note = f"Labels that differ only in case or form are one class ({', '.join(joined[:3])})."
        notes.append(Message(note, " To keep them apart, use ", Option("exact_labels", True), "."))
    return spelling


def _plain_form(label: str) -> str:
    """Without capitals, full-width forms or a closing full stop."""
    plain = unicodedata.normalize("NFKC", label)
    return plain if len(plain) == 1 else re.sub(r"(?<=[^\W\d]{2})\.$", "", plain.casefold())


def _named(
    spelling: dict[str, str], names: Sequence[Mapping[str, str]], source: str
) -> dict[str, str]:
    labels = set(spelling.values())
    if labels <= set(names[0].values()):
        return spelling
    for name_of in names:
        if labels <= name_of.keys():
            return {label: name_of[number] for label, number in spelling.items()}
    unknown = min(labels - names[0].keys())
    raise TextgaugeError(
        f"The file of label names has {len(names[0]):,} lines, and none for the label {unknown!r} "
        f"of {source}. It needs one name on each line, for the labels 0, 1, 2 and so on."
    )


def flag_prefix(columns: Sequence[str]) -> str:
    """What comes before the class in the name of each column of 0 and 1, such as "label_"."""
    prefix = _GROUP_PREFIX.match(columns[0])
    return prefix[0] if prefix and all(name.startswith(prefix[0]) for name in columns) else ""


def _from_flags(table: RawTable, columns: Sequence[str]) -> tuple[list[Labels | None], list[str]]:
    shared = flag_prefix(columns)
    names = {column: tidy(column.removeprefix(shared)) for column in columns}
    rows: list[Labels | None] = [None] * len(table)
    any_no = any_fraction = False
    for column in sorted(columns, key=names.__getitem__):
        cells = table.columns[column]
        answers = {cell: _answer(cell, table, column) for cell in dict.fromkeys(cells)}
        any_no |= False in answers.values()
        any_fraction |= any(non_classes.is_share(as_text(cell)) for cell in answers)
        for row, cell in enumerate(cells):
            if answers[cell]:
                rows[row] = (*(rows[row] or ()), names[column])
            elif answers[cell] is not None and rows[row] is None:
                rows[row] = ()
    if not any_no:  # then a blank is the only "no"
        rows = [labels or () for labels in rows]
    note = "The label columns hold fractions. One of 0.5 or more counts as the label."
    return rows, [note] if any_fraction else []


def _answer(cell: RawCell, table: RawTable, column: str) -> bool | None:
    value = as_text(cell).strip().lower()
    if value in YES | NO:
        return value in YES
    if not value or value in MISSING:
        return None
    if NUMBER.fullmatch(value) and 0 <= (score := float(value.replace(",", "."))) <= 1:
        return score >= 0.5
    raise TextgaugeError(
        f"{table.name}, {table.place(table.columns[column].index(cell))}: column {column!r} has "
        f"{value[:40]!r}. A column for each class must hold 0 or 1."
    )
