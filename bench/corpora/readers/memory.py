"""What the Python API is handed: a data frame, or texts or a matrix with their labels."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.tables.table import RawCell, RawTable, to_cell, unique_names
from textgauge.bench.errors import TextgaugeError


def read(source: Any) -> RawTable:
    if hasattr(source, "to_pandas"):  # Arrow, Polars, Hugging Face
        source = source.to_pandas()
    if isinstance(source, dict) or (
        isinstance(source, list) and source and isinstance(source[0], dict)
    ):
        source = _frame(source)
    if isinstance(source, pd.DataFrame):
        return _from_frame(source)
    sides = source if isinstance(source, tuple | list) else ()
    if len(sides) == 2 and all(hasattr(s, "__len__") and not isinstance(s, str) for s in sides):
        return _from_pair(*sides)
    raise TextgaugeError(
        f"This {type(source).__name__} is not a corpus. Give a path, a list of paths, a DataFrame, "
        "or a pair: (texts, labels) or (sparse matrix, labels)."
    )


def _frame(data: Any) -> pd.DataFrame:
    try:
        return pd.DataFrame(data, dtype=object)
    except (ValueError, TypeError) as error:
        raise TextgaugeError(f"The data is not a table ({error}). Give a DataFrame.") from error


def _from_frame(frame: pd.DataFrame) -> RawTable:
    name = "The data frame"
    limits.check_rows(len(frame), name, frame.shape[1])
    if frame.empty:
        raise TextgaugeError(f"{name} is empty. Give one with texts and their labels.")
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    titles = unique_names(map(str, frame.columns))
    columns = {title: _cells(frame.iloc[:, k]) for k, title in enumerate(titles)}
    named = not isinstance(frame.columns, pd.RangeIndex)
    return RawTable(name, columns, range(len(frame)), named=named, format="data frame")


def _cells(column: pd.Series) -> list[RawCell]:
    pairs = zip(column.tolist(), column.isna().tolist(), strict=True)
    return ["" if missing else to_cell(value) for value, missing in pairs]


def _from_pair(documents: Any, labels: Any) -> RawTable:
    is_matrix = getattr(documents, "ndim", 1) == 2
    rows = documents.shape[0] if is_matrix else len(documents)
    limits.check_rows(rows, "The corpus")
    columns = _label_columns(labels)
    count = labels.shape[0] if hasattr(labels, "shape") else len(labels)
    if count != rows or not rows:
        raise TextgaugeError(
            f"There are {rows:,} documents and {count:,} labels. Give a label, or a list of "
            "labels, for each document."
        )
    label = "label" if "label" in columns else None
    table = RawTable("The corpus", columns, range(rows), label=label, format="texts and labels")
    if not is_matrix:
        columns["text"] = _cells(pd.Series(list(documents), dtype=object))
        return table
    try:
        table.matrix = sparse.csr_array(documents, dtype=np.float64)
    except (ValueError, TypeError) as error:
        raise TextgaugeError(f"The matrix is not numeric ({error}). Give counts.") from error
    table.format = "matrix"
    if isinstance(documents, pd.DataFrame):
        table.feature_names = unique_names(map(str, documents.columns))
    return table


def _label_columns(labels: Any) -> dict[str, list[RawCell]]:
    """One column of labels, or a 0/1 column for each class."""
    if getattr(labels, "ndim", 1) != 2:
        return {"label": _cells(pd.Series(list(labels), dtype=object))}
    limits.check_rows(labels.shape[0], "The labels", labels.shape[1])
    frame = pd.DataFrame(labels.toarray() if sparse.issparse(labels) else labels)
    if frame.shape[1] == 1:
        return {"label": _cells(frame.iloc[:, 0])}
    return {f"label.{name}": _cells(column) for name, column in frame.items()}
