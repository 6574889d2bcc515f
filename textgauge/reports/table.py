"""A table: a frame, and what to show of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.reports.choices import SPREADS, TableChoices
from textgauge.reports.columns import COMPANIONS, describe
from textgauge.reports.glossary import ColumnMeaning
from textgauge.reports.marks import MARKS

if TYPE_CHECKING:
    from textgauge.reports.formats.sheets import Blank

_SORTED_BY = {"corpus": "title", "possible_ranks": "rank_low"}  # as people would order them
_ALWAYS_KEPT = ("tied", "digits", "origin", *(mark.column for mark in MARKS))


@dataclass(frozen=True, eq=False)
class Table:
    """People see `columns`, rounded and marked; programs get the whole frame."""

    name: str
    caption: str
    frame: pd.DataFrame
    columns: tuple[str, ...]
    spreads: Mapping[str, str] = field(default_factory=dict)  # column: a key of SPREADS
    spanners: Mapping[str, str] = field(default_factory=dict)  # column: heading above its own
    meanings: Mapping[str, str] = field(default_factory=dict)  # column: its definition here
    digits: int | None = None  # in place of the glossary's; counts stay whole
    label: str | None = None  # for LaTeX's \ref
    own_caption: bool = False  # the user's words, to which no definitions are added
    order: str = ""  # the caption's words about the rows' order, which another order makes false
    blank: "Blank | None" = None  # its file is a sheet, in which a person fills in this column

    def meaning(self, column: str) -> ColumnMeaning:
        entry = describe(column)
        return replace(entry, definition=self.meanings.get(column, entry.definition))

    @property
    def on_offer(self) -> list[str]:
        """The columns to choose from. Their intervals, deviations and bounds follow them."""
        return [name for name in self.frame.columns if not name.endswith(COMPANIONS)]

    def head(self, count: int | None) -> "Table":
        """The first rows, or all if the count is None."""
        return replace(self, frame=self.frame.iloc[:count].reset_index(drop=True))

    def only(self, rows: pd.DataFrame, which: str) -> "Table":
        """With these of its rows. The caption says `which` they are, such as "that match “a”"."""
        if len(rows) == len(self.frame):
            return self
        return replace(
            self, frame=rows, caption=f"{self.caption} Only the rows {which} are listed."
        )

    def without(self, *columns: str) -> "Table":
        """With these columns hidden from people. Programs still get them."""
        return replace(self, columns=tuple(name for name in self.columns if name not in columns))

    def arrange(self, **choices: Any) -> "Table":
        """The table with a user's `TableChoices` applied. Marks survive any choice of columns."""
        chosen = TableChoices(**choices)
        self._check_names([*chosen.column_names, *filter(None, [chosen.sort])])
        frame = self._rows(chosen.problems, chosen.learnable)
        if chosen.sort:
            by = _SORTED_BY.get(chosen.sort, re.sub("_range$", "_low", chosen.sort))
            by = by if by in frame else chosen.sort
            frame = frame.sort_values(
                by, ascending=not chosen.descending, kind="stable", key=_order
            )
        elif chosen.descending:
            frame = frame.iloc[::-1]
        shown = chosen.column_names or self.columns
        if chosen.column_names:
            wanted = [name + ending for name in shown for ending in ("", *COMPANIONS)]
            wanted += ["title"] if "corpus" in shown else []
            frame = frame[[c for c in dict.fromkeys([*wanted, *_ALWAYS_KEPT]) if c in frame]]
        spreads = self.spreads
        if chosen.spread:
            spreads = {
                name: chosen.spread
                for name in shown
                if name != "rank" and all(name + end in frame for end in SPREADS[chosen.spread])
            }
        return replace(
            self,
            frame=frame.iloc[: chosen.top],
            columns=shown,
            spreads=spreads,
            digits=self.digits if chosen.digits is None else chosen.digits,
            caption=chosen.caption or self._caption_under(chosen, len(frame)),
            own_caption=self.own_caption or bool(chosen.caption),
            label=chosen.label or self.label,
        )

    def _caption_under(self, chosen: TableChoices, count: int) -> str:
        """For the chosen rows in their order. There are `count` of them before `top` applies."""
        caption = self.caption
        if self.own_caption:
            return caption
        if self.order and (chosen.sort or chosen.descending):
            caption = caption.replace(self.order, "", 1)
        if chosen.learnable:
            caption += " Only learnable problems are listed."
        if chosen.top and chosen.top < count:
            caption += f" These are the first {chosen.top:,} of {count:,} rows."
        return caption

    def _rows(self, problems: Sequence[str], learnable: bool) -> pd.DataFrame:
        frame = self.frame
        if (problems and "problem" not in frame) or (learnable and "learnable" not in frame):
            raise TextgaugeError(
                f"The rows of {self.name} cannot be chosen in that way. Choose corpora instead."
            )
        if problems:
            if unknown := set(problems) - set(frame["problem"].unique()):
                raise TextgaugeError(
                    f"There is no problem {min(unknown)!r} in these corpora. "
                    "textgauge export problems lists them."
                )
            frame = frame[frame["problem"].isin(problems)]
        return frame[frame["learnable"]] if learnable else frame

    def _check_names(self, names: Sequence[str]) -> None:
        for name in names:
            if name not in self.frame:
                raise TextgaugeError(
                    f"The table {self.name} has no column {name!r}. "
                    f"Use any of: {', '.join(self.on_offer)}."
                )


def _order(values: pd.Series) -> pd.Series:
    if describe(str(values.name)).digits is not None:
        return values
    return values.map(lambda value: str(value).casefold(), na_action="ignore")
