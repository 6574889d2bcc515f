"""Several rows for one document: its labels add up, and its annotators vote."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import NO, ColumnProfile
from textgauge.bench.corpora.tables.labels import Labelling
from textgauge.bench.corpora.tables.roles import Roles
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text
from textgauge.bench.corpora.tables.votes import (
    Labels,
    Vote,
    look_like_votes,
    majority,
    plain_answer,
)
from textgauge.bench.errors import Message, Option
from textgauge.bench.wording import counted

MERGED = "the document of an earlier row"
TIED = "no majority among annotators"
_ANSWERS = {"accept", "reject", "ignore"}  # Prodigy's, to the question whether a label applies


def merge_rows(table: RawTable, roles: Roles, labelling: Labelling, options: ReadOptions) -> None:
    """Gives each document's first row all its labels and votes, and sets its other rows aside."""
    labels = labelling.labels
    refused = _apply_answers(table, labels)
    id_column = roles.id if _has_repeats(table, roles.id) else None
    may_repeat = id_column or refused or _annotator(table, roles, names.ANNOTATOR_NAMES)
    is_wanted = roles.text and roles.labels and options.id_column != NO_COLUMN
    sets = _rows_by_document(table, roles, id_column) if may_repeat and is_wanted else []
    voters = _voters(table, roles, labels, sets)
    classes = len(set(labels) - {None}) if sets else 0
    if not refused and voters is None and all(len(rows) == classes for rows in sets):
        refused = _marked_absent(table, roles, sets)
    # Refusing some labels leaves the others open. Only refusing all says "none of them".
    for row in refused.difference(*sets):
        labels[row] = None
    for rows in sets:
        ballots: dict[Hashable, set[str]] = defaultdict(set)
        for row in rows:
            if (given := labels[row]) is not None:
                ballots[voters[row] if voters else None].update(() if row in refused else given)
        is_open = refused.issuperset(rows) and len({labels[row] for row in rows}) < classes
        won = None if is_open else majority([tuple(sorted(b)) for b in ballots.values()])
        labels[rows[0]] = won
        if voters and not is_open:
            labelling.votes[rows[0]] = [_vote(who, given) for who, given in ballots.items()]
        for cells in map(table.columns.__getitem__, roles.predictions):
            cells[rows[0]] = next((cells[row] for row in rows if cells[row]), "")
        table.set_aside |= dict.fromkeys(rows[1:], MERGED)
    for row, given in enumerate(labels if voters else ()):
        if voters and given is not None and row not in table.set_aside:
            labelling.votes.setdefault(row, [_vote(voters[row], given)])
    for row, votes in labelling.votes.items():
        if votes and labels[row] is None:
            table.set_aside.setdefault(row, TIED)
    if sets:
        rule = "Each has its annotators' majority" if voters else "Their labels add up"
        table.notes.append(
            Message(
                f"{sum(map(len, sets)):,} rows are merged into {counted(len(sets), 'document')}, "
                f"since they repeat one. {rule}. To keep the rows apart, use ",
                Option("id_column", NO_COLUMN),
                ".",
            )
        )


def _vote(who: Hashable, labels: Collection[str]) -> Vote:
    return Vote(who if who and isinstance(who, str) else None, tuple(sorted(labels)))


def _apply_answers(table: RawTable, labels: list[Labels | None]) -> set[int]:
    """The rows that say their label does not apply. If only one is asked, its "not" is a class."""
    answers = list(map(plain_answer, table.columns.get("answer", ())))
    if 2 * sum(answer in _ANSWERS for answer in answers) <= len(answers):
        return set()
    asked = {row for row in labels if row is not None}
    refused = set()
    for row, (answer, given) in enumerate(zip(answers, labels, strict=True)):
        if answer not in ("accept", "reject"):
            labels[row] = None
        elif answer == "reject" and given and len(asked) == 1:
            labels[row] = (f"not {given[0]}",)
        elif answer == "reject" and given:
            refused.add(row)
    return refused


def _has_repeats(table: RawTable, column: str | None) -> bool:
    return column is not None and len(set(table.columns[column])) < len(table)


def _rows_by_document(table: RawTable, roles: Roles, id_column: str | None) -> list[list[int]]:
    """The rows of each document that has several. They agree in id, text, part and group."""
    columns = [table.columns[c] for c in (id_column, *roles.text, roles.split, roles.by) if c]
    keys = list(zip(*columns, strict=True))
    counts = Counter(keys)
    found = defaultdict(list)
    for row, key in enumerate(keys):
        if counts[key] > 1 and key[0] and row not in table.set_aside:
            found[key].append(row)
    return [rows for rows in found.values() if len(rows) > 1]


def _annotator(table: RawTable, roles: Roles, known: frozenset[str]) -> str | None:
    for name, cells in table.columns.items():
        is_free = name not in (*roles.text, *roles.labels, *roles.predictions, roles.by)
        if is_free and names.mentions(name, known) and ColumnProfile(cells).is_categorical:
            return name
    return None


def _voters(
    table: RawTable, roles: Roles, labels: Sequence[Labels | None], sets: Sequence[list[int]]
) -> Sequence[Hashable] | None:
    """Who gave each row. None if the rows of a document are its several labels."""
    if not sets:
        return None
    column = _annotator(table, roles, names.ANNOTATOR_NAMES | names.PERSON_NAMES)
    if column and any(_varies(table.columns[column], rows) for rows in sets):
        return table.columns[column]
    is_file_the_label = roles.labels[0] in ("file", "folder")
    if table.files and not is_file_the_label and _mostly_varies(table.files, sets):
        return table.files
    given = [[labels[row] for row in rows if labels[row] is not None] for rows in sets]
    return range(len(table)) if look_like_votes(given) else None


def _marked_absent(table: RawTable, roles: Roles, sets: Sequence[list[int]]) -> set[int]:
    """In a long table, every label has a row, and a yes-or-no column says whether it applies."""
    for name, cells in table.columns.items():
        is_free = name not in (*roles.labels, *roles.predictions, names.ROUND_COLUMN)
        if is_free and _mostly_varies(cells, sets):
            column = ColumnProfile(cells)
            if column.is_flag and not names.mentions(name, names.ID_NAMES):
                absent = {cell for cell in column.counts if as_text(cell).strip().lower() in NO}
                return {row for row, cell in enumerate(cells) if not cell or cell in absent}
    return set()


def _varies(cells: Sequence[RawCell], rows: Collection[int]) -> bool:
    return len({cells[row] for row in rows}) > 1


def _mostly_varies(cells: Sequence[RawCell], sets: Sequence[list[int]]) -> bool:
    return 2 * sum(_varies(cells, rows) for rows in sets) > len(sets)
