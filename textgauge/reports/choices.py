"""The options of an export, which the command, the Python API and the page share."""

from collections.abc import Sequence
from dataclasses import dataclass

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.settings import setting

FIGURE_FORMATS = ("pdf", "svg", "png")
SPREADS = {"none": (), "sd": ("_sd",), "interval": ("_low", "_high")}  # and its columns' endings
MAX_DIGITS = 10


@dataclass(frozen=True)
class FileChoices:
    format: str | None = setting(
        None,
        "csv, json, latex, markdown, xlsx or parquet; for figures pdf, svg or png. "
        "Default: what the output's name ends in, else csv or pdf.",
        "NAME",
    )
    width: int = setting(1, "A figure's width: 1 or 2 columns of a paper.", "N")


@dataclass(frozen=True)
class TableChoices:
    columns: str | Sequence[str] | None = setting(
        None, "The columns in order, such as corpus,I_pc,F_pc.", "A,B"
    )
    problems: Sequence[str] = setting((), "Keep only the rows of these problems.", "NAME")
    learnable: bool = setting(False, "Keep only the rows of learnable problems.")
    sort: str | None = setting(None, "The column to order the rows by.", "COLUMN")
    descending: bool = setting(False, "Largest first.")
    top: int | None = setting(None, "Keep only so many rows.", "N")
    digits: int | None = setting(None, "Decimal places in LaTeX and Markdown.", "N")
    spread: str | None = setting(None, "Beside each mean: none, sd or interval.", "NAME")
    caption: str | None = setting(None, "Your own caption, as plain text.", "TEXT")
    label: str | None = setting(
        None, "The LaTeX label. Default: tab: and the table's name.", "TEXT"
    )

    def __post_init__(self) -> None:
        problems = [self.problems] if isinstance(self.problems, str) else self.problems
        object.__setattr__(self, "problems", tuple(problems))
        if self.top is not None and self.top < 1:
            raise TextgaugeError(f"The top {self.top} rows would be none. Use 1 or more.")
        if self.digits is not None and not 0 <= self.digits <= MAX_DIGITS:
            raise TextgaugeError(f"{self.digits} digits are not offered. Use 0 to {MAX_DIGITS}.")
        if self.spread is not None and self.spread not in SPREADS:
            raise TextgaugeError(
                f"There is no spread {self.spread!r}. Use one of: {', '.join(SPREADS)}."
            )

    @property
    def column_names(self) -> tuple[str, ...]:
        names = self.columns.split(",") if isinstance(self.columns, str) else self.columns or ()
        return tuple(dict.fromkeys(name.strip() for name in names if name.strip()))
