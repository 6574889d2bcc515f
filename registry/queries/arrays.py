"""One protocol's rows, fetched once and laid out as arrays."""

import weakref
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from textgauge.bench.methods import METHODS
from textgauge.bench.statistics.grid import Grid, align
from textgauge.bench.statistics.groups import Groups
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.frames import named_features, objects

_Function = TypeVar("_Function", bound=Callable[..., Any])

METHOD_OF = {curve: method for method in METHODS.values() for curve in method.curves}
COUNT_COLUMNS = ("true_positives", "false_positives", "false_negatives")
RUN_COLUMNS = ("pool", "ceiling", "chance")
_STUDY_COLUMNS = [
    *("study_id", "corpus", "title", "origin", "content_hash", "complete", "label_leak"),
    *("is_matrix", "holds_embeddings"),
]


class Stored:
    """Some studies, and a memory of what has been derived from them: the queries' only cache."""

    def __init__(self, registry: Registry, studies: pd.DataFrame, at_once: bool = False) -> None:
        self.registry = registry
        self.studies = studies
        self.at_once = at_once  # see `Selection.at_once`
        itself = weakref.ref(self)  # so that the rows are freed as soon as nobody holds them
        self.recall = lru_cache(256)(lambda function, *args: function(itself(), *args))

    def fetch(self, query: str, **parameters: Any) -> pa.Table:
        """Run a query in which `{studies}` stands for a condition on `study_id`."""
        ids = ", ".join(str(int(study)) for study in self.studies["study_id"]) or "NULL"
        query = query.format(studies=f"study_id IN ({ids})")
        with self.registry.read() as db:
            return db.sql(query, params=parameters).to_arrow_table()


def remembered(function: _Function) -> _Function:
    """Compute `function(stored, *arguments)` once. Callers must not change what it returns."""

    @wraps(function)
    def recall(stored: Stored, *arguments: Hashable) -> Any:
        return stored.recall(function, *arguments)

    return cast(_Function, recall)


@remembered
def only(stored: Stored, column: str, value: str) -> Stored:
    """The studies of one "protocol" or one "corpus"."""
    return Stored(stored.registry, stored.studies[stored.studies[column] == value])


@remembered
def stored_problems(stored: Stored) -> pd.DataFrame:
    """Problems in order of corpus, group and name. Arrays refer to them by position."""
    problems = stored.fetch("""
        SELECT id, study_id, name AS problem, group_name AS "group", label, documents, features,
            positives, negatives, skip_reason, provisional, approximate, top_words
        FROM problems WHERE {studies}
    """)
    frame = problems.drop_columns("top_words").to_pandas()
    frame["top_words"] = objects(problems["top_words"].to_pylist())
    frame = frame.merge(stored.studies[_STUDY_COLUMNS])
    frame["top_words"] = objects(map(named_features, frame["top_words"], frame["is_matrix"]))
    frame["twins"] = frame.groupby(["content_hash", "problem"]).ngroup()  # equal under two names
    return frame.sort_values(["corpus", "group", "problem"], ignore_index=True)


@dataclass(frozen=True)
class Runs:
    """Rows of one method, in order of problem, repetition and start."""

    table: pa.Table
    order: NDArray  # of the table's rows
    problem: NDArray  # for each row, the position in `stored_problems`
    splits: Groups  # the rows of each problem

    @property
    def problems(self) -> NDArray:
        return self.splits.first(self.problem)

    def __getitem__(self, column: str) -> NDArray:
        return self.table[column].to_numpy()[self.order]

    def take(self, rows: NDArray) -> "Runs":
        return Runs(self.table, self.order[rows], self.problem[rows], Groups(self.problem[rows]))

    def points(self, column: str) -> NDArray:
        """The lists of a column end to end, in the table's order."""
        return self.table[column].combine_chunks().flatten().to_numpy()

    def grid(self, groups: Groups) -> Grid:
        lengths = self.table["sizes"].combine_chunks().value_lengths().to_numpy()
        firsts = np.cumsum(lengths) - lengths
        return align(groups, self.points("sizes"), firsts[self.order], lengths[self.order])

    def counts(self, grid: Grid) -> tuple[NDArray, NDArray]:
        """Hits and errors, for plain F1."""
        errors = self.points("false_positives") + self.points("false_negatives")
        return self.points("true_positives")[grid.places], errors[grid.places]


def fetch_runs(stored: Stored, method: str, columns: Sequence[str]) -> Runs:
    query = f"""
        SELECT problem_id, repetition, start, {", ".join(columns)}
        FROM runs WHERE {{studies}} AND method = $method
    """
    return _in_order(stored, stored.fetch(query, method=method))


def fetch_curves(stored: Stored, curve: str | None, columns: Sequence[str]) -> Runs:
    """Curves with their sizes and these columns, their own or their runs'. None gives no rows."""
    query = f"""
        SELECT problem_id, repetition, start, sizes, {", ".join(columns)}
        FROM (FROM curves WHERE {{studies}} AND method = $method AND curve = $curve)
    """
    if set(columns) & set(RUN_COLUMNS):
        query += """JOIN (FROM stored_runs WHERE {studies} AND method = $method)
            USING (problem_id, version, repetition, start)"""
    method = METHOD_OF[curve].name if curve else ""
    return _in_order(stored, stored.fetch(query, method=method, curve=curve or ""))


def _in_order(stored: Stored, table: pa.Table) -> Runs:
    known = pd.Index(stored_problems(stored)["id"])
    problem = known.get_indexer(table["problem_id"].to_numpy())
    order = np.lexsort((table["start"].to_numpy(), table["repetition"].to_numpy(), problem))
    order = order[problem[order] >= 0]  # a problem may have been stored since the list was read
    return Runs(table, order, problem[order], Groups(problem[order]))
