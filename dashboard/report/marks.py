"""The warnings that a row carries wherever it is shown."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from textgauge.bench.study.problems import PROVISIONAL_BELOW


class Mark(NamedTuple):
    column: str
    when: bool  # the column's value that earns the mark
    sign: str
    words: str
    reason: str


MARKS = (
    Mark("scored", False, "∘", "not scored", "too few distinct positives or negatives"),
    Mark("learnable", False, "‡", "not learnable", "its low ceiling is reached early"),
    Mark(
        "ranked",
        False,
        "§",
        "not ranked",
        "a label leak, too few learnable problems, or runs missing",
    ),
    Mark(
        "provisional",
        True,
        "†",
        "provisional",
        f"under {PROVISIONAL_BELOW} distinct positives or negatives",
    ),
    Mark("approximate", True, "¶", "approximate", "labels came from a sample, then in batches"),
    Mark("complete", False, "◊", "incomplete", "scoring has not finished"),
)


def row_marks(frame: pd.DataFrame) -> list[tuple[Mark, ...]]:
    """Each row's marks. What was not scored has that mark alone."""
    marks: list[tuple[Mark, ...]] = [()] * len(frame)
    for mark in MARKS:
        if mark.column in frame:
            for row in np.flatnonzero(frame[mark.column].to_numpy(bool) == mark.when):
                if MARKS[0] not in marks[row]:
                    marks[row] += (mark,)
    return marks
