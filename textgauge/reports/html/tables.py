"""A table in HTML, for the dashboard and for files alike. Its look is in `tables.css`."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path

import pandas as pd

from textgauge.reports.cells import Cell, ShownColumn
from textgauge.reports.columns import describe
from textgauge.reports.marks import own_rows
from textgauge.reports.selecting import problem_names
from textgauge.reports.table import Table

STYLE = Path(__file__).with_suffix(".css")
SLIM_COLUMNS = 10  # up to so many fit a laptop's screen, so their headings can stay in sight

# The address of a corpus's page, given its name, or of a problem's, given both names.
Link = Callable[..., str | None]


def heading_html(column: ShownColumn, button: str | None = None, direction: str = "") -> str:
    """`button` holds the attributes of a button that sorts, and `direction` the present order."""
    words = escape(column.entry.label)
    content = words if button is None else f"<button {button}>{words}</button>"
    state = f' aria-sort="{direction}"' * bool(direction)
    meaning = escape(column.entry.definition)
    return f'<th scope="col" title="{meaning}" class="{_kind(column)}"{state}>{content}</th>'


def table_html(
    table: Table,
    columns: Sequence[ShownColumn],
    *,
    heading: Callable[[ShownColumn], str] = heading_html,
    bar: str | None = None,
    link: Link | None = None,
    keywords: Iterable[str] = (),
) -> str:
    """`columns` are those of the table's first rows, and only those rows are drawn.

    `bar` is a column to draw as bars too. `keywords` are further words that find each row.
    """
    count = len(columns[0].cells)
    shown, headings, cells = table.head(count), [], []
    for column in columns:
        headings.append(heading(column))
        cells.append(_cells(column, _links(shown, column.name, link)))
        if column.name == bar:
            headings.append('<th class="bar" aria-hidden="true"></th>')
            cells.append(_bars(table.frame[bar])[:count])
    found_by = [f' data-keywords="{escape(words)}"' for words in keywords] or [""] * count
    rows = "".join(
        f"""<tr{' class="own"' * own}{words}>{"".join(row)}</tr>"""
        for own, words, *row in zip(own_rows(table.frame)[:count], found_by, *cells, strict=True)
    )
    return (
        f'<div class="grid{" slim" * (len(columns) <= SLIM_COLUMNS)}">'
        f'<table aria-label="{escape(table.caption)}">'
        f"<thead><tr>{''.join(headings)}</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _kind(column: ShownColumn) -> str:
    """The column's class in tables.css."""
    if column.numeric or column.name == "possible_ranks":
        return "number"
    if column.name == "text":
        return "list document"
    if column.name in ("top_words", "ask_about"):
        return "list"
    return "name" if column.name in ("corpus", "problem", "label") else "words"


def _cells(column: ShownColumn, links: list[str | None]) -> list[str]:
    # Intervals all take the room of the longest, so that the numbers before them line up.
    room = max((len(cell.spread) for cell in column.cells), default=0)
    kind = _kind(column)

    def html(cell: Cell, target: str | None) -> str:
        content = escape(cell.value)
        if target:
            content = f'<a href="{escape(target)}">{content}</a>'
        if room:
            spread = escape(cell.spread)
            content += f' <small class="spread" style="--room: {room}">{spread}</small>'
        if cell.marks:
            content += f" <small>{escape(cell.marks)}</small>"
        return f'<td class="{kind}">{content}</td>'

    return list(map(html, column.cells, links))


def _links(table: Table, name: str, link: Link | None) -> list[str | None]:
    frame = table.frame
    if link is None or "corpus" not in frame:
        return [None] * len(frame)
    if name in ("label", "taken_for") and {"model", "group"} <= set(frame):  # of the whole task
        frame, name = frame.assign(problem=problem_names(frame, name)), "problem"
    if name not in ("corpus", "problem"):
        return [None] * len(frame)
    units = frame[["corpus", "problem"] if name == "problem" else ["corpus"]].to_numpy()
    return [link(*unit) if all(isinstance(part, str) for part in unit) else None for unit in units]


def _bars(values: pd.Series) -> list[str]:
    """Scores fill the bar at 1, and counts at the largest of them."""
    numbers = values.astype(float)
    is_count = describe(str(values.name)).digits == 0
    shares = numbers / (numbers.max() if is_count else max(numbers.max(), 1))
    return [
        f'<td class="bar" aria-hidden="true"><span style="--share: {share:.1%}"></span></td>'
        if share >= 0
        else '<td class="bar"></td>'
        for share in shares
    ]
