"""What `next`, `apply` and `predict` give, as frames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.task.labelling.prediction import Predicted, acceptable
from textgauge.registry.queries.frames import objects, typed_frame

_DOCUMENT_COLUMNS = {"file": "str", "row": "int64", "line": "Int64", "id": "str", "text": "str"}


@dataclass(frozen=True, eq=False)
class Batch:
    documents: pd.DataFrame = field(repr=False)  # the most useful first, with an empty `label`
    asked_for: int
    labelled: int
    pool: int
    classes: Sequence[str]  # to choose from
    multi_label: bool
    model: str | None  # that chose them; None if they were drawn at random


@dataclass(frozen=True, eq=False)
class PoolPredictions:
    documents: pd.DataFrame = field(repr=False)  # in the order of the file
    labelled: int
    accuracy: float  # that the accepted documents are expected to have
    multi_label: bool
    model: str


@dataclass(frozen=True, eq=False)
class Applied:
    """What filled-in sheets did to their source. docs/labelling.md describes the outcomes.

    Attributes:
        summary: How many rows had each outcome, such as "labelled" and "conflict". Also the
            "round", the "new_classes" with their sizes, "likely_typos" among them, and how many
            "labels" and "unlabelled" documents there are now.
        rows: Each row of the sheets that was filled in: its `sheet` and `place` there, the
            source's `row`, `line` and `id`, `outcome`, `old` and `new` label, `reason`, `text`.
        data: The source with the changes: a DataFrame, or the bytes of the file that was written.
    """

    summary: dict[str, Any]
    rows: pd.DataFrame = field(repr=False)
    data: Any = field(repr=False)
    options: ReadOptions = field(repr=False)  # with which to read `data`


def batch_frame(reading: Reading, positions: Iterable[int]) -> pd.DataFrame:
    return _pool_documents(reading, positions).assign(label=None)


def prediction_frame(
    reading: Reading, predicted: Predicted, accuracy: float, *, multi_label: bool
) -> pd.DataFrame:
    """Labels are lists only in a multi-label corpus."""
    labels = [list(own) if multi_label else own[0] for own in predicted.labels]
    return _pool_documents(reading, range(len(reading.pool))).assign(
        predicted=objects(labels) if multi_label else labels,
        confidence=predicted.confidence,
        accepted=acceptable(predicted, accuracy),
    )


def _pool_documents(reading: Reading, positions: Iterable[int]) -> pd.DataFrame:
    pool, texts = reading.pool, reading.pool.texts
    rows = [vars(pool.origin(k)) | {"text": texts[k] if texts else None} for k in positions]
    frame = typed_frame(rows, _DOCUMENT_COLUMNS)
    return frame if frame["file"].notna().any() else frame.drop(columns="file")
