"""Several rows for one document: its labels add up, and its annotators vote."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import NO, ColumnProfile
from textgauge.bench.corpora.tables.labels import Labelling
from textgauge.bench.corpora.tables.roles import Roles, tells_texts_apart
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
    is_wanted = roles.text and roles.labels and options.id_column != NO_COLUMN
    sets = _documents(table, roles, labels, bool(refused), options) if is_wanted else []
    voters = None if options.votes is False else _voters(table, roles, labels, sets, options.votes)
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


def repeat_texts(table: RawTable, roles: Roles) -> None:
    """Gives a document's text, and its id, to its further rows, where only the first has them."""
    if not roles.text or not roles.labels or all(table.columns[roles.text[-1]]):
        return
    texts = [table.columns[name] for name in roles.text]
    ids = table.columns[roles.id] if roles.id else [""] * len(table)
    annotator = _annotator(table, roles, names.ANNOTATOR_NAMES | names.PERSON_NAMES)
    files = table.files or [""] * len(table)
    by_id, by_annotator, first = {}, {}, None
    for row in range(len(table)):
        if any(cells[row] for cells in texts):
            first = row
        elif first is not None and files[row] == files[first]:
            if ids[row] and ids[row] == ids[first]:
                by_id[row] = first
            elif annotator and not ids[row] and _varies(table.columns[annotator], [first, row]):
                by_annotator[row] = first
    # A few rows without a text are just that.
    further = by_id | by_annotator if 5 * len(by_annotator) > len(table) else by_id
    for name in filter(None, (*roles.text, roles.id, roles.split, roles.by)):
        cells = table.columns[name]
        for row, first in further.items():
            cells[row] = cells[row] or cells[first]


def _documents(
    table: RawTable,
    roles: Roles,
    labels: Sequence[Labels | None],
    asks_each_label: bool,
    options: ReadOptions,
) -> list[list[int]]:
    """The rows of each document that has several. Equal texts alone do not make one document."""
    if roles.id and not ColumnProfile(table.columns[roles.id]).is_unique:
        return _rows_alike(table, roles, [roles.id])
    annotator = _annotator(table, roles, names.ANNOTATOR_NAMES)
    voters = table.columns[annotator] if annotator else table.files if roles.files_vote else None
    if asks_each_label or (options.votes and not voters):
        return _rows_alike(table, roles, [])
    if not voters:
        return []
    people = names.ANNOTATOR_NAMES | names.PERSON_NAMES
    ids = [
        name
        for name in table.columns
        if names.mentions(name, names.ID_NAMES) and not names.mentions(name, people)
    ]
    recurring = [name for name in ids if not ColumnProfile(table.columns[name]).is_unique]
    if recurring and tells_texts_apart(table, recurring, roles.text):
        return _rows_alike(table, roles, recurring)

    def is_one_document(rows: list[int]) -> bool:
        return len({(voters[row], labels[row]) for row in rows}) == len(rows)

    sets = _rows_alike(table, roles, [])
    shared = sum(len(rows) for rows in sets if _varies(voters, rows) and is_one_document(rows))
    if not options.votes and 2 * shared <= len(table):  # most texts have one annotator
        return [] if ids else list(filter(is_one_document, sets))
    return [
        found
        for rows in sets
        for found in ([rows] if annotator and is_one_document(rows) else _in_turn(rows, voters))
    ]


def _in_turn(rows: Sequence[int], voters: Sequence[RawCell]) -> list[list[int]]:
    """Of a text that occurs several times, each annotator's first row, then their second."""
    seen: Counter[RawCell] = Counter()
    found = defaultdict(list)
    for row in rows:
        seen[voters[row]] += 1
        found[seen[voters[row]]].append(row)
    return [rows for rows in found.values() if len(rows) > 1]


def _rows_alike(table: RawTable, roles: Roles, ids: Sequence[str]) -> list[list[int]]:
    """Rows that agree in these ids, and in text, part and group."""
    columns = [table.columns[c] for c in (*ids, *roles.text, roles.split, roles.by) if c]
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
    table: RawTable,
    roles: Roles,
    labels: Sequence[Labels | None],
    sets: Sequence[list[int]],
    are_votes: bool | None,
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
    return range(len(table)) if are_votes or look_like_votes(given) else None


def _marked_absent(table: RawTable, roles: Roles, sets: Sequence[list[int]]) -> set[int]:
    """In a long table, every label has a row, and a yes-or-no column says whether it applies."""
    for name, cells in table.columns.items():
        ours = names.ROUND_COLUMN, names.FINAL_COLUMN
        is_free = name not in (*roles.labels, *roles.predictions, *ours)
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
