"""Rows of cells to a table: finds the header under any title, or that there is none."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import cast

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.options import NO_COLUMN, ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.columns import MISSING, NUMBER, ColumnProfile
from textgauge.bench.corpora.tables.table import RawCell, RawTable, spread, unique_names
from textgauge.bench.errors import Message, Option, TextgaugeError

Row = list[str]
_TITLE_ROWS = 30
_TOTAL = re.compile(r"(grand )?total:?|sum:?", re.I)
_ROLE_NAMES = names.ANY_TEXT_NAME | names.ANY_LABEL_NAME | names.ID_NAMES
_SURE_NAMES = names.TEXT_NAMES[0] | names.SURE_LABEL_NAMES | {"category", "sentiment", "intent"}


def to_table(
    name: str,
    rows: list[Row],
    numbers: Sequence[int],
    options: ReadOptions,
    unit: str = "row",
    delimiter: str | None = None,
) -> RawTable:
    """`rows` has no blank ones. With a `delimiter`, a last text that it cut up is joined again."""
    if not rows:
        return RawTable(name, {}, [])
    header = options.header
    start = first_row(rows, header)
    limits.check_rows(len(rows) - start - 1, name, len(rows[start]))
    in_doubt = False
    if header is None and not _is_named_by(options, rows[start]):
        verdict = _is_header(rows[start], rows[start + 1 :])
        header = verdict is not False
        in_doubt = verdict is None or (
            header and not start and _could_be_document(rows[0], rows[1:])
        )
    header = header is not False
    notes = [f"What stands above {unit} {numbers[start]} is taken for a title."] if start else []
    titles = rows[start] if header else [""] * _width_without_header(rows[start:], delimiter)
    if header and not any(names.mentions(title, _ROLE_NAMES) for title in titles):
        note = f"The header is taken to be {unit} {numbers[start]}. If it is none, use "
        notes.append(Message(note, Option("header", False), "."))
    rows, numbers = rows[start + header :], numbers[start + header :]
    if not header:
        notes.append("There is no header row, so the columns go by number.")
    elif _has_row_names(titles, rows):
        titles = ["id", *titles]
    limits.check_rows(len(rows), name, len(titles))
    set_aside = {k: "the header again" for k, row in enumerate(rows) if header and row == titles}
    if header and rows and all(re.fullmatch(r"\s*(:?-{3,}:?)?\s*", cell) for cell in rows[0]):
        set_aside[0] = "only dashes"
    if header and len(rows) > 1 and rows[1][0].startswith('{"ImportId":'):
        set_aside |= dict.fromkeys((0, 1), "Qualtrics' further headers")
    if rows and "".join(rows[-1]).strip() == "```":
        set_aside[len(rows) - 1] = "the end of a Markdown block"
    if len(rows) > 1 and _is_total(rows[-1], rows[:-1]):
        set_aside[len(rows) - 1] = "a total"
    if delimiter:
        titles = _mend_rows(name, titles, rows, numbers, unit, delimiter)
    columns = {
        title: cast(list[RawCell], cells)
        for position, title in enumerate(unique_names(titles))
        if any(cells := _column(rows, position)) or titles[position].strip()
    }
    return RawTable(
        name,
        columns,
        numbers,
        unit,
        named=header,
        header_in_doubt=in_doubt,
        set_aside=set_aside,
        notes=notes,
        lines=() if unit == "record" else numbers,
    )


def first_row(rows: Sequence[Row], header: bool | None = None) -> int:
    """Where the header or the data begins."""
    top = list(enumerate(rows[:_TITLE_ROWS]))
    if any(len(row) > limits.MAX_COLUMNS for _, row in top):
        return 0
    usual = Counter(map(_filled, spread(rows))).most_common(1)[0][0]
    width = usual_width(rows)
    if header is not False:
        named = [number for number, row in top if _names_text_and_label(row)]
        first_full = [number for number, row in top if _filled(row) >= usual and len(row) == width]
        for number in [*named, *filter(None, first_full[:1])]:
            if _is_header(rows[number], rows[number + 1 :]):
                return number
    for number, row in top:
        is_comment = row[0].startswith("# ") and len(row) != width
        if _filled(row) >= min(usual, 2) and not is_comment:
            # Without a header there is no title: a short first row lacks its text or label.
            is_short_row = number and len(rows[0]) == len(row)
            return 0 if is_short_row and not _is_header(row, rows[number + 1 :]) else number
    return 0


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(map(len, spread(rows)))
    return max(widths, key=lambda width: (widths[width], width))


def _width_without_header(rows: Sequence[Row], delimiter: str | None) -> int:
    """Where commas in unquoted texts make the rows ragged, the narrowest has the true width."""
    usual = usual_width(rows)
    widths = [len(row) for row in spread(rows) if len(row) > 1]
    return min(widths) if delimiter == "," and widths.count(usual) < 0.9 * len(widths) else usual


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _column(rows: Sequence[Row], position: int) -> list[str]:
    return [row[position] if position < len(row) else "" for row in rows]


def _is_short(cell: str) -> bool:
    return len(cell) <= 30 and len(cell.split()) <= 3 and not re.search(r"[.!?。！？]\s*$", cell)


def _names_text_and_label(row: Row) -> bool:
    texts = {cell for cell in row if _is_short(cell) and names.mentions(cell, names.ANY_TEXT_NAME)}
    labels = {
        cell for cell in row if _is_short(cell) and names.mentions(cell, names.ANY_LABEL_NAME)
    }
    return bool(texts and labels) and len(texts | labels) > 1


def _is_named_by(options: ReadOptions, row: Row) -> bool:
    """A column that the user gives by name proves the row with that name to be the header."""
    label = options.label_column or ""
    given = {label, *label.split(","), *options.text_columns, *options.predictions}
    given |= {options.by or "", options.id_column or "", options.split_column or ""}
    wanted = {name.strip().casefold() for name in given if not name.strip().isdigit()}
    return not (wanted - {"", NO_COLUMN}).isdisjoint(cell.strip().casefold() for cell in row)


def _is_header(row: Row, below: Sequence[Row]) -> bool | None:
    """A header names roles, or is unlike the values under it. None if the columns disagree."""
    cells = [cell.strip() for cell in row]
    numbered = [cell for cell in cells if cell]
    if len(numbered) > 1 and numbered == [str(k) for k in range(len(numbered))]:
        return True  # as pandas names columns that have no names
    sample = [other for other in spread(below, 20_000) if other != row or len(row) == 1]
    columns = [
        ColumnProfile([cell.strip() for cell in _column(sample, k)]) for k in range(len(row))
    ]
    pairs = [(cell, column) for cell, column in zip(cells, columns, strict=True) if cell]
    if cells == ["0"] and not columns[0].is_numeric:
        return True  # and a Series that has none
    if sum(names.is_named(cell, _ROLE_NAMES) and cell.isalpha() for cell, _ in pairs) > 1:
        return True
    like = sum(cell.lower() in column.values and column.is_categorical for cell, column in pairs)
    unlike = sum(_is_unlike(cell, column) for cell, column in pairs)
    if like:
        return unlike > like or (None if unlike else False)
    if (
        unlike > 1
        or _names_text_and_label(row)
        or any(names.is_named(cell, _ROLE_NAMES) for cell, _ in pairs)
    ):
        return True
    if any(NUMBER.fullmatch(cell) for cell, _ in pairs):
        return False
    if unlike:
        return True
    return (
        len(row) > 1
        and any(column.repeats and column.counts for _, column in pairs)
        and all(
            _is_short(cell) and (cell.isascii() or not column.is_prose or len(cell) < 8)
            for cell, column in pairs
        )
    )


def _is_unlike(cell: str, column: ColumnProfile) -> bool:
    if not any(map(str.isalnum, cell)) or cell.lower() in MISSING:
        return False
    if column.is_prose:
        is_name = names.is_named(cell, _ROLE_NAMES | names.HEADER_NAMES)
        speaks_of_text = _is_short(cell) and names.mentions(cell, names.ANY_TEXT_NAME)
        return (is_name and column.words >= 4) or (speaks_of_text and column.words >= 8)
    if NUMBER.match(cell):  # a rare number is no surprise, except among 0 and 1
        return column.is_flag and not ColumnProfile([cell]).holds_answers
    is_new = column.is_closed and column.values.isdisjoint(re.split(r"\s*[,;|]\s*", cell.lower()))
    return column.is_numeric or (is_new and cell.lower() not in column.values)


def _could_be_document(header: Row, below: Sequence[Row]) -> bool:
    """Whether it may as well be a short text of a class that has no other: `thanks,other`."""
    cells = [cell.strip() for cell in header]
    # "review text" is a header, but "good review" and "off topic" could be a text and its class.
    if not all(cells) or (_names_text_and_label(cells) and any(map(_is_plainly_a_name, cells))):
        return False
    sample = spread(below)
    label_columns = 0
    for position, cell in enumerate(cells):
        column = ColumnProfile(_column(sample, position))
        if column.is_numeric or re.fullmatch(r"[A-Za-z]+\d+", cell):
            return False
        if column.is_categorical:
            label_columns += 1
            is_name = names.mentions(
                cell, names.ANY_LABEL_NAME | names.HEADER_NAMES | names.CODE_NAMES
            )
            if (is_name and " " not in cell) or all(
                label[0].isupper() != cell[0].isupper() for label in column.sample
            ):
                return False
        elif "_" in cell or names.is_named(cell, _ROLE_NAMES | names.HEADER_NAMES):
            return False
    return label_columns == 1


def _is_plainly_a_name(cell: str) -> bool:
    words = names.words_of(cell)
    is_one_word = " " not in cell and len(words) > 1  # review_text, ReviewText
    is_all_names = len(words) > 1 and (_ROLE_NAMES | names.HEADER_NAMES).issuperset(words)
    return is_one_word or is_all_names or not _SURE_NAMES.isdisjoint(words)


def _is_total(row: Row, above: Sequence[Row]) -> bool:
    first, *figures = (cell.strip() for cell in row if cell.strip())
    return (
        bool(_TOTAL.fullmatch(first))
        and all(map(NUMBER.fullmatch, figures))
        and not any(row[-1] == other[-1] != "" for other in above)
    )


def _has_row_names(titles: Row, rows: Sequence[Row]) -> bool:
    """R writes a name before each row, and none for that column in the header."""
    return (
        len(rows) > 1
        and all(len(row) == len(titles) + 1 and row[-1] and row[0].isdigit() for row in rows)
        and len({row[0] for row in rows}) == len(rows)
    )


def _mend_rows(
    name: str, titles: Row, rows: list[Row], numbers: Sequence[int], unit: str, delimiter: str
) -> Row:
    """Puts cells that spilled to the right back into the last column, if that is the text."""
    width = len(titles)
    if any(titles):
        while (
            not titles[width - 1].strip() and ColumnProfile(_column(rows, width - 1)).filled < 0.5
        ):
            width -= 1
    spilled = [k for k, row in enumerate(rows) if len(row) > width and "".join(row[width:]).strip()]
    if not spilled:
        return titles
    bulks = [ColumnProfile(_column(spread(rows), position)).bulk for position in range(width)]
    last = titles[width - 1]
    if bulks[-1] == max(bulks) and not names.is_named(last, names.ANY_LABEL_NAME):
        for k in spilled:
            row = rows[k]
            row[width - 1 :] = [delimiter.join(row[width - 1 :]).rstrip(delimiter)]
        return titles[:width]
    for k in spilled:
        if "".join(rows[k][len(titles) :]).strip():
            raise TextgaugeError(
                f"{name}, {unit} {numbers[k]}: {len(rows[k])} cells where there are {len(titles)} "
                f"columns. Put double quotes around a text that has {delimiter!r} in it, or give "
                "the right mark with ",
                Option("delimiter"),
                ".",
            )
    return titles
