"""The part of the results that a section, table or figure is about."""

from collections.abc import Callable, Collection, Sequence

import pandas as pd

from textgauge.registry.queries import Results
from textgauge.reports.columns import Row, format_column
from textgauge.reports.table import Table

# The papers' own corpora, which are shown where the user has chosen none.
FEATURED_CORPORA = (
    "20newsgroups",
    "reuters10",
    "webkb",
    "rcv1_subsets",
    "techtc100",
    "tdt2",
    "enron_williams_part",
)
TRAITS = ("language", "domain", "task_kind")  # by which a search finds a corpus too


def alone(results: Results, corpus: str) -> Results:
    """One corpus under the same methods, for which no other need be read."""
    view = results.view
    methods = {"instance_method": view.instance_method, "feature_method": view.feature_method}
    return results.with_view(corpora=(corpus,), language=None, domain=None, **methods)


def among_others(results: Results, corpus: str) -> Results:
    """The same results, without their filters if those leave the corpus out."""
    if corpus in results.corpora()["corpus"].array:
        return results
    results.with_view(corpora=(corpus,))  # an unknown name ends here, with its cure
    return results.with_view(corpora=(), language=None, domain=None)


def shipped_names(results: Results) -> list[str]:
    """The protocol's corpora that come with textgauge, whatever the view's filters."""
    every = results.with_view(corpora=(), language=None, domain=None).corpora()
    return list(every.loc[every["origin"] == "reference", "corpus"])


def row_of(frame: pd.DataFrame, corpus: str) -> Row:
    """The corpus's row of a frame that has one for each."""
    return frame[frame["corpus"] == corpus].to_dict("records")[0]


def problem_names(classes: pd.DataFrame, column: str = "label") -> pd.Series:
    """What the classes in this column of `Results.task_classes` are called as problems."""
    return (classes["group"] + " / ").fillna("") + classes[column]


def corpora_where(results: Results, wanted: Callable[[Sequence[str]], object]) -> pd.DataFrame:
    """The rows of `Results.corpora` whose stored methods are `wanted`."""
    corpora = results.corpora()
    return corpora[corpora["methods"].map(lambda methods: bool(wanted(methods))).astype(bool)]


def scored_with(results: Results, *methods: str | None) -> pd.DataFrame:
    return corpora_where(results, lambda stored: set(methods) <= set(stored))


def featured(results: Results, *methods: str | None) -> str | None:
    """For a figure of one corpus: a paper's own if there is one, else that of most classes."""
    able = scored_with(results, *methods).sort_values("classes", ascending=False, kind="stable")
    names = list(able["corpus"])
    return next((name for name in (*FEATURED_CORPORA[:2], *names) if name in names), None)


def with_verdicts(table: Table, column: str, verdicts: Collection[str]) -> Table:
    """The rows with one of these verdicts, or all if none is given."""
    if not verdicts:
        return table
    named = " or ".join(f"“{verdict}”" for verdict in verdicts)
    return table.only(table.frame[table.frame[column].isin(verdicts)], f"with the verdict {named}")


def matching(table: Table, columns: Sequence[str], typed: str) -> Table:
    """The rows in which every typed word occurs. A corpus is found by its name or its title."""
    frame, words = table.frame, typed.casefold().split()
    if not words:
        return table
    cells = [format_column(frame, column) for column in columns if column in frame]
    texts = (" ".join(row).casefold() for row in zip(frame["corpus"], *cells, strict=True))
    found = frame.loc[[all(word in text for word in words) for text in texts]]
    return table.only(found, f"that match “{typed.strip()}”")
