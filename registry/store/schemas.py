"""The shapes that results have on their way into or out of the registry, free of its ids."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa

from textgauge.bench.study.protocols import Protocol
from textgauge.bench.study.results import Problem, Run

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
    """Runs with their curves, and where they came from."""

    runs: pa.Table
    curves: pa.Table
    provenance: Sequence[Provenance]


@dataclass(frozen=True)
class StudyRecord:
    corpus: CorpusRecord
    protocol: Protocol
    audit: list[dict[str, Any]]
    label_leak: bool
    methods: Sequence[MethodRecord]
    problems: pa.Table


def problem_table(problems: Sequence[Problem]) -> pa.Table:
    return pa.Table.from_pylist([{**vars(p), "group_name": p.group} for p in problems], PROBLEMS)


def make_batch(runs: Sequence[Run], protocol: Protocol, provenance: Provenance) -> Batch:
    run_rows, curve_rows, curves = [], [], []
    for run in runs:
        key = run.key
        place = {**key._asdict(), "repetition": key.start if protocol.own_split else key.split}
        run_rows.append({**place, **vars(run), **vars(run.outcome), "provenance_id": provenance.id})
        for name, curve in run.outcome.curves.items():
            curve_rows.append({**place, "curve": name})
            curves.append(curve)
    columns = {name: [row[name] for row in curve_rows] for name in [*_COORDINATES, "curve"]}
    offsets = np.cumsum([0, *(len(curve.sizes) for curve in curves)])
    for name, kind in _POINTS.items():
        values = np.concatenate([np.empty(0, np.int32), *(getattr(c, name) for c in curves)])
        columns[name] = pa.ListArray.from_arrays(offsets, pa.array(values, kind.value_type))
    return Batch(pa.Table.from_pylist(run_rows, RUNS), pa.table(columns, CURVES), [provenance])
