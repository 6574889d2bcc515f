"""A sheet as it comes back, from a spreadsheet or an annotation tool, to the answers in it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from textgauge.bench.applying.class_names import ACCEPT, ClassNames
from textgauge.bench.applying.matching import TextIndex
from textgauge.bench.corpora.files.collecting import collect_files
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import memory, read_file, spreadsheet
from textgauge.bench.corpora.readers.records import read_printed_responses
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawCell, RawTable, as_text, spread
from textgauge.bench.corpora.tables.votes import as_cell, majority, plain_answer
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted

HINTS = ("row", "line", "id", "file")  # which tell copies apart
_OURS = {*HINTS, "text", "group", "decision", "suggested", "score", "confidence", "accepted"}
_NOT_PEOPLES = names.GUESS_NAMES | names.MODEL_NAMES | {"suggested", "predictions"}
_SAMPLE = 50


@dataclass(frozen=True)
class Answer:
    """One row of a sheet, as it is written."""

    sheet: str
    place: str
    text: str
    hints: dict[str, str]
    label: RawCell
    decision: RawCell
    suggested: RawCell
    is_review: bool  # `label` was the source's when the sheet was written, unless it is corrected
    is_tied: bool  # its annotators have no majority
    garbled: bool  # it was saved in an encoding that had to be guessed


def read_answers(given: Any, texts: TextIndex, classes: ClassNames) -> list[Answer]:
    """Of a file or a frame. Other sheets of a workbook, such as the choices, are passed over."""
    answers: list[Answer] = []
    tables = list(_tables(given))
    for table, garbled in tables:
        if text := _text_column(table, texts):
            answers += _answers(table, text, classes, garbled)
    if not answers:
        name = Path(given).name if isinstance(given, str | os.PathLike) else "The sheet"
        if not tables:
            raise TextgaugeError(f"{name} has no rows. Give a sheet that has been filled in.")
        raise TextgaugeError(
            f"{name} has no column 'text', nor any other with the texts of the corpus. Labels are "
            "matched to documents by their text, so put that column back."
        )
    return answers


def _tables(given: Any) -> Iterator[tuple[RawTable, bool]]:
    if not isinstance(given, str | os.PathLike):
        yield from ((replace(table, name="the sheet"), False) for table in memory.read(given))
        return
    try:
        files = collect_files([Path(os.path.expanduser(given))])  # noqa: PTH111
    except OSError as error:
        raise TextgaugeError(
            f"{given} cannot be opened ({error.strerror}). Close it in your spreadsheet, and check "
            "its permissions."
        ) from error
    for file in files:
        for table in read_file(file, ReadOptions(header=True)):
            read_printed_responses(table)
            is_guessed = table.format.startswith("text") and not file.encoding.startswith("utf")
            name = file.name if spreadsheet.recognises(file) else table.name
            yield replace(table, name=name), is_guessed


def _text_column(table: RawTable, texts: TextIndex) -> str | None:
    if named := [name for name in table.columns if name.casefold() == "text"]:
        return named[0]
    found = {
        name: sum(texts.has(as_text(cell)) for cell in spread(cells, _SAMPLE))
        for name, cells in table.columns.items()
    }
    best = max(found, key=found.__getitem__, default=None)
    return best if best and 2 * found[best] > min(len(table), _SAMPLE) else None


def _answers(table: RawTable, text: str, classes: ClassNames, garbled: bool) -> Iterator[Answer]:
    columns = {name.casefold(): cells for name, cells in reversed(table.columns.items())}
    empty: list[RawCell] = [""] * len(table)
    decisions = columns.get("decision", empty)
    if "predicted" in columns or {"confidence", "accepted"} <= columns.keys():
        if not any(decisions):
            raise TextgaugeError(
                f"{table.name} holds the answers of `textgauge predict`, which must not pass for "
                "people's labels. For those that someone has read, add a column 'decision' with "
                f"{ACCEPT} or the right class."
            )
        label, suggested, is_review = None, columns.get("predicted", empty), False
    else:
        suggested = columns.get("suggested", empty)
        is_review = bool({"suggested", "score"} & columns.keys()) or (
            "decision" in columns and all(columns.get("label", [""]))
        )
        label = _label_column(table, text, classes, has_decisions="decision" in columns)
    labels = table.columns[label] if label else empty
    ballots = table.ballots.get(label or "", {})
    for row in range(len(table)):
        if row in table.set_aside:
            continue
        votes = [vote.labels for vote in ballots.get(row, ())]
        won = majority(votes) if votes else None
        is_refused = plain_answer(columns.get("answer", empty)[row]) in ("reject", "ignore")
        yield Answer(
            sheet=table.name,
            place=table.place(row),
            text=as_text(table.columns[text][row]),
            hints={key: as_text(columns[key][row]) for key in HINTS if key in columns},
            label="" if is_refused else as_cell(won) if won else labels[row],
            decision=decisions[row],
            suggested=suggested[row],
            is_review=is_review,
            is_tied=bool(votes) and won is None,
            garbled=garbled,
        )


def _label_column(
    table: RawTable, text: str, classes: ClassNames, *, has_decisions: bool
) -> str | None:
    """An annotation tool leaves `label` empty, and adds a column that is named for its question."""
    own = next((name for name in table.columns if name.casefold() == "label"), None)
    if has_decisions or (own and any(table.columns[own])):
        return own
    found = [
        name
        for name, cells in table.columns.items()
        if name != text
        and name.casefold() not in _OURS
        and not names.mentions(name, _NOT_PEOPLES | names.ID_NAMES | names.ANNOTATOR_NAMES)
        and any(cells)
        and (
            name in table.ballots
            or names.mentions(name, names.ANY_LABEL_NAME)
            or _holds_classes(cells, classes)
        )
    ]
    if len(found) > 1:
        raise TextgaugeError(
            f"Any of the columns {quoted(found)} of {table.name} could hold the labels. Name the "
            "right one 'label'."
        )
    if not found and not own:
        raise TextgaugeError(
            f"{table.name} has no column 'label' or 'decision'. Give that name to the column that "
            "was filled in."
        )
    return found[0] if found else own


def _holds_classes(cells: Sequence[RawCell], classes: ClassNames) -> bool:
    """Not numbers, which would as well be a count or a flag."""
    sample = spread([cell for cell in cells if cell], _SAMPLE)
    words = [as_text(cell) for cell in sample if not as_text(cell).isdigit()]
    return sum(classes.knows(word) for word in words if word[:1] not in "[{") > len(sample) / 2
