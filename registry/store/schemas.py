"""The shapes that results have on their way into or out of the registry, free of its ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa

from textgauge.bench.per_class.results import Problem, Run, RunKey
from textgauge.bench.protocols import Protocol
from textgauge.registry.store import (
    check_rows,
    learner_rows,
    prediction_rows,
    task_rows,
    today_rows,
)

_TEXT, _WHOLE, _REAL, _FLAG = pa.string(), pa.int32(), pa.float64(), pa.bool_()

PROBLEMS = pa.schema(
    {
        **dict.fromkeys(["name", "group_name", "label"], _TEXT),
        **dict.fromkeys(["documents", "features", "positives", "negatives"], _WHOLE),
        "skip_reason": _TEXT,
        **dict.fromkeys(["provisional", "approximate"], _FLAG),
        "top_words": pa.list_(_TEXT),
    }
)
_COORDINATES = {
    **dict.fromkeys(["problem", "method"], _TEXT),
    **dict.fromkeys(["version", "split", "start", "repetition"], _WHOLE),
}
RUNS = pa.schema(
    {
        **_COORDINATES,
        **dict.fromkeys(["pool", "held_out"], _WHOLE),
        **dict.fromkeys(["chance", "chance_sd", "ceiling"], _REAL),
        **dict.fromkeys(["support_vectors", "outlier_count"], _WHOLE),
        "fisher_ratio": _REAL,
        "confused_with": pa.map_(_TEXT, _WHOLE),
        "accepted_words": pa.list_(_TEXT),
        "provenance_id": _TEXT,
    }
)
_POINTS = {
    "sizes": pa.list_(_WHOLE),
    "max_f1": pa.list_(_REAL),
    **dict.fromkeys(["true_positives", "false_positives", "false_negatives"], pa.list_(_WHOLE)),
}
CURVES = pa.schema({**_COORDINATES, "curve": _TEXT, **_POINTS})


class ResultTable(NamedTuple):
    """Rows of a kind `x` are stored in the table `stored_x`, and shown by the view `x`."""

    schema: pa.Schema
    key: Sequence[str]  # the columns that tell a study's rows apart, in the order to sort by

    @property
    def is_per_problem(self) -> bool:
        """The column `problem`, a name, is stored as `problem_id`."""
        return "problem" in self.schema.names

    def keys(self, rows: pa.Table) -> set[tuple[Any, ...]]:
        return set(zip(*(rows[column].to_pylist() for column in self.key), strict=True))


RUNS_OF_THE_TASK = (task_rows.TABLE, learner_rows.TABLE, prediction_rows.TABLE)
# Saving, deleting, bundles and the shipped results cover every table that is listed here.
RESULT_TABLES = {
    "runs": ResultTable(RUNS, RunKey._fields),
    "curves": ResultTable(CURVES, ("method", "version", "curve", "problem", "split", "start")),
    task_rows.TABLE: ResultTable(task_rows.SCHEMA, task_rows.RowKey._fields),
    learner_rows.TABLE: ResultTable(learner_rows.SCHEMA, learner_rows.LearnerKey._fields),
    prediction_rows.TABLE: ResultTable(
        prediction_rows.SCHEMA, prediction_rows.PredictionKey._fields
    ),
    check_rows.TABLE: ResultTable(check_rows.SCHEMA, check_rows.CheckKey._fields),
    today_rows.TABLE: ResultTable(today_rows.SCHEMA, today_rows.TodayKey._fields),
}


@dataclass(frozen=True)
class CorpusRecord:
    name: str
    content_hash: str
    documents: int
    classes: int
    multi_label: bool
    group_column: str | None
    language: str | None
    domain: str | None
    details: dict[str, Any]
    reading: dict[str, Any]


CORPUS_COLUMNS = [field.name for field in fields(CorpusRecord)]
JSON_COLUMNS = ("details", "reading")


@dataclass(frozen=True)
class ProtocolRecord:
    """A protocol. Its key and name still hold when a bundle leaves out the user's stop words."""

    key: str
    name: str
    settings: dict[str, Any]

    @classmethod
    def of(cls, protocol: Protocol) -> Self:
        return cls(protocol.key, protocol.name, protocol.settings)

    @property
    def own_stop_words(self) -> list[str]:
        words = self.settings["terms"]["stop_words"]
        return [] if isinstance(words, str) else [word for word in words if word]

    @property
    def lacks_stop_words(self) -> bool:
        return "" in list(self.settings["terms"]["stop_words"])

    def without_stop_words(self) -> Self:
        """Each of the user's stop words becomes an empty one, so only their number is left."""
        if not self.own_stop_words:
            return self
        terms = self.settings["terms"] | {"stop_words": [""] * len(self.own_stop_words)}
        return replace(self, settings=self.settings | {"terms": terms})


@dataclass(frozen=True)
class MethodRecord:
    method: str
    version: int
    splits: int
    command: str | None


@dataclass(frozen=True)
class Provenance:
    id: str
    started_at: str
    command: str | None
    software: dict[str, str]


@dataclass(frozen=True)
class Batch:
    """Rows for some of `RESULT_TABLES`, and where they came from."""

    tables: Mapping[str, pa.Table]
    provenance: Sequence[Provenance]


@dataclass(frozen=True)
class StudyRecord:
    corpus: CorpusRecord
    protocol: ProtocolRecord
    audit: list[dict[str, Any]]
    label_leak: bool
    methods: Sequence[MethodRecord]
    problems: pa.Table


class WholeStudy(NamedTuple):
    study: StudyRecord
    batch: Batch


def problem_table(problems: Sequence[Problem]) -> pa.Table:
    return pa.Table.from_pylist([{**vars(p), "group_name": p.group} for p in problems], PROBLEMS)


def run_tables(
    runs: Sequence[Run], protocol: ProtocolRecord, provenance: Provenance
) -> dict[str, pa.Table]:
    own_split = protocol.settings["own_split"]
    run_rows, curve_rows, curves = [], [], []
    for run in runs:
        key = run.key
        place = {**key._asdict(), "repetition": key.start if own_split else key.split}
        run_rows.append({**place, **vars(run), **vars(run.outcome), "provenance_id": provenance.id})
        for name, curve in run.outcome.curves.items():
            curve_rows.append({**place, "curve": name})
            curves.append(curve)
    columns = {name: [row[name] for row in curve_rows] for name in [*_COORDINATES, "curve"]}
    offsets = np.cumsum([0, *(len(curve.sizes) for curve in curves)])
    for name, kind in _POINTS.items():
        values = np.concatenate([np.empty(0, np.int32), *(getattr(c, name) for c in curves)])
        columns[name] = pa.ListArray.from_arrays(offsets, pa.array(values, kind.value_type))
    return {"runs": pa.Table.from_pylist(run_rows, RUNS), "curves": pa.table(columns, CURVES)}
