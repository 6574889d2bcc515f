"""The warnings that a row carries wherever it is shown, each a word or two after its name."""

# One mark a line reads better than wrapped ones.
# ruff: noqa: E501

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from textgauge.bench.per_class.problems import PROVISIONAL_BELOW
from textgauge.bench.per_class.scores.learnable import MIN_F1
from textgauge.reports.glossary import PER_CLASS


class Mark(NamedTuple):
    column: str
    when: bool  # the column's value that earns the mark
    words: str
    reason: str
    about: frozenset[str] | None = None  # the columns that it qualifies, if not all


# fmt: off
NOT_SCORED = Mark("scored", False, "not scored", "too few distinct documents in or outside the class")
WORDS_WITHHELD = Mark("words_withheld", True, "words withheld", "these results were shared without any word of the documents, as those of private mail and of abuse always are", frozenset({"top_words", "ask_about"}))
MARKS = (
    NOT_SCORED,
    Mark("learnable", False, "not learnable", f"the best F1 is near chance or at most {MIN_F1}, so it has no count of labels or features, and a low complexity does not mean that it is easy"),
    Mark("ranked", False, "not ranked", "its results are missing or cannot be compared with the others, as when too few of its classes can be learnt well or its texts give the label away"),
    Mark("forecast", True, "forecast", "the corpus has too few labels to measure this, so it is forecast from the learning curve so far, and its interval is an 80% band", frozenset({"difficulty", "f1_1000", "macro_f1", "gain_1000"})),
    Mark("provisional", True, "provisional", f"a class has under {PROVISIONAL_BELOW} distinct documents in or outside it", PER_CLASS),
    Mark("approximate", True, "approximate", "the corpus is so large that the later labels were chosen in small batches", PER_CLASS),
    Mark("complete", False, "unfinished", "scoring has not finished", PER_CLASS),
    WORDS_WITHHELD,
)
# fmt: on


def row_marks(frame: pd.DataFrame, shown: Iterable[str]) -> list[tuple[Mark, ...]]:
    """Each row's marks that bear on the columns shown. What was not scored has that mark alone."""
    columns = set(shown)
    marks: list[tuple[Mark, ...]] = [()] * len(frame)
    for mark in MARKS:
        if mark.column in frame and (mark.about is None or mark.about & columns):
            for row in np.flatnonzero(frame[mark.column].to_numpy(bool) == mark.when):
                if NOT_SCORED not in marks[row]:
                    marks[row] += (mark,)
    return marks


def in_words(marks: Iterable[Mark]) -> str:
    return ", ".join(mark.words for mark in marks)


def own_rows(frame: pd.DataFrame) -> pd.Series:
    """The rows of the user's corpora, where they stand among shipped ones."""
    origins = frame.get("origin", pd.Series(None, frame.index))
    shipped = origins == "reference"
    return origins.notna() & ~shipped & shipped.any()
