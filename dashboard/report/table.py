"""A table: a frame, and what to show of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.report.columns import COMPANIONS, describe
from textgauge.dashboard.report.marks import MARKS

SPREADS = {"none": "", "sd": "_sd", "interval": "_low"}  # and the column that each one needs
MAX_DIGITS = 10
_ALWAYS_KEPT = ("tied", "digits", "origin", *(mark.column for mark in MARKS))


@dataclass(frozen=True, eq=False)
class Table:
    """People see `columns`, rounded and marked; programs get the whole frame."""

    name: str
    caption: str
    frame: pd.DataFrame
    columns: tuple[str, ...]
    spreads: Mapping[str, str] = field(default_factory=dict)  # column: "sd" or "interval"
    spanners: Mapping[str, str] = field(default_factory=dict)  # column: heading above its own
    digits: int | None = None  # in place of the glossary's; counts stay whole
    label: str | None = None  # for LaTeX's \ref
    own_caption: bool = False  # the user's words, to which no definitions are added

    @property
    def on_offer(self) -> list[str]:
        """The columns to choose from. Their intervals, deviations and bounds follow them."""
        return [name for name in self.frame.columns if not name.endswith(COMPANIONS)]

    def arrange(
        self,
        *,
        columns: Sequence[str] = (),
        problems: Sequence[str] = (),
        learnable: bool = False,
        sort: str | None = None,
        descending: bool = False,
        top: int | None = None,
        digits: int | None = None,
        spread: str | None = None,
        caption: str | None = None,
        label: str | None = None,
    ) -> "Table":
        """The table with a user's choices applied. Marks survive any choice of columns."""
        self._check([*columns, *([sort] if sort else [])], top, digits, spread)
        frame, shown = (
            self._rows(problems, learnable),
            tuple(dict.fromkeys(columns)) or self.columns,
        )
        if sort:
            sort = "title" if sort == "corpus" and "title" in frame else sort
            frame = frame.sort_values(sort, ascending=not descending, kind="stable", key=_order)
        elif descending:
            frame = frame.iloc[::-1]
        if columns:
            wanted = [name + ending for name in shown for ending in ("", *COMPANIONS)]
            wanted += ["title"] if "corpus" in shown else []
            frame = frame[[c for c in dict.fromkeys([*wanted, *_ALWAYS_KEPT]) if c in frame]]
        spreads = self.spreads
        if spread:
            spreads = {
                c: spread
                for c in shown
                if SPREADS[spread] and c + SPREADS[spread] in frame and c != "rank"
            }
        return replace(
            self,
            frame=frame.iloc[:top],
            columns=shown,
            spreads=spreads,
            digits=self.digits if digits is None else digits,
            caption=caption or self.caption,
            own_caption=self.own_caption or bool(caption),
            label=label or self.label,
        )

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

    def _check(
        self, names: Sequence[str], top: int | None, digits: int | None, spread: str | None
    ) -> None:
        for name in names:
            if name not in self.frame:
                raise TextgaugeError(
                    f"The table {self.name} has no column {name!r}. "
                    f"Use any of: {', '.join(self.on_offer)}."
                )
        if top is not None and top < 1:
            raise TextgaugeError(f"The top {top} rows would be none. Use 1 or more.")
        if digits is not None and not 0 <= digits <= MAX_DIGITS:
            raise TextgaugeError(f"{digits} digits are not offered. Use 0 to {MAX_DIGITS}.")
        if spread is not None and spread not in SPREADS:
            raise TextgaugeError(
                f"There is no spread {spread!r}. Use one of: {', '.join(SPREADS)}."
            )


def _order(values: pd.Series) -> pd.Series:
    if describe(str(values.name)).digits is not None:
        return values
    return values.map(lambda value: str(value).casefold(), na_action="ignore")
