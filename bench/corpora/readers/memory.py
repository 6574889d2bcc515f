"""What the Python API is handed: a frame or dataset, or texts or a matrix with their labels."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.readers import arrow, records
from textgauge.bench.corpora.readers.annotations import RESPONSES
from textgauge.bench.corpora.tables.table import RawCell, RawTable, to_cell, unique_names
from textgauge.bench.errors import TextgaugeError


def read(source: Any) -> list[RawTable]:
    """A dictionary of frames or datasets, such as Hugging Face's DatasetDict, names its parts."""
    if isinstance(source, dict) and source and all(map(_is_table, source.values())):
        return [replace(_read_one(part), name=str(name)) for name, part in source.items()]
    return [_read_one(source)]


def read_unlabelled(source: Any) -> list[RawTable]:
    """As `read`, but texts or a matrix may also come by themselves."""
    if sparse.issparse(source) or isinstance(source, np.ndarray | pd.Series):
        return [_from_pair(source, [None] * source.shape[0])]
    is_list = isinstance(source, list | tuple)
    if is_list and all(isinstance(text, str | float | None) for text in source):  # NaN is a float
        return [_from_pair(source, [None] * len(source))]
    return read(source)


def _is_table(source: Any) -> bool:
    return isinstance(source, pd.DataFrame) or (
        hasattr(source, "to_pandas") and len(getattr(source, "shape", ())) == 2
    )


def _read_one(source: Any) -> RawTable:
    if isinstance(source, pa.Table):
        return replace(arrow.to_table(source, "The table"), format="Arrow table")
    if hasattr(source, "to_pandas"):  # Polars, Hugging Face
        table = _read_one(source.to_pandas())
        features = getattr(source, "features", None) or {}
        found = {n: getattr(getattr(f, "feature", f), "names", None) for n, f in features.items()}
        arrow.name_classes(table, {column: names for column, names in found.items() if names})
        return table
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
    if any(_holds_records(title, frame.iloc[:, k]) for k, title in enumerate(titles)):
        rows = (dict(zip(titles, map(_plain, row), strict=True)) for row in frame.itertuples(False))
        return replace(records.to_table(name, enumerate(rows), "row"), format="data frame")
    columns = {title: _cells(frame.iloc[:, k]) for k, title in enumerate(titles)}
    named = not isinstance(frame.columns, pd.RangeIndex)
    return RawTable(name, columns, range(len(frame)), named=named, format="data frame")


def _holds_records(title: str, column: pd.Series) -> bool:
    """Whether its cells are lists of chat turns or of annotators' responses."""
    cells = map(_plain, column.head(100)) if column.dtype == object else ()
    return title.endswith(RESPONSES) or any(
        isinstance(c, list) and c and isinstance(c[0], dict) for c in cells
    )


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    return None if value is pd.NA or value is pd.NaT else value


def _cells(column: pd.Series) -> list[RawCell]:
    if isinstance(column.dtype, pd.ArrowDtype):
        table = arrow.to_table(pa.table({"text": pa.array(column)}), "The data")
        return table.columns["text"]
    if isinstance(column.dtype, pd.CategoricalDtype):  # each text is made once, however often used
        values = [*_cells(column.cat.categories.to_series()), ""]
        return [values[code] for code in column.cat.codes.tolist()]
    values = column.tolist()
    limits.check_text(values, "The data")
    pairs = zip(values, column.isna().tolist(), strict=True)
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
    if not is_matrix:
        columns["text"] = _cells(_series(documents))
        return RawTable("The corpus", columns, range(rows), label=label, format="texts and labels")
    table = RawTable("The corpus", columns, range(rows), label=label, format="matrix")
    try:
        table.matrix = sparse.csr_array(documents, dtype=np.float64)
    except (ValueError, TypeError) as error:
        raise TextgaugeError(f"The matrix is not numeric ({error}). Give counts.") from error
    if isinstance(documents, pd.DataFrame):
        table.feature_names = unique_names(map(str, documents.columns))
    return table


def _series(values: Any) -> pd.Series:
    if isinstance(values, pd.Series | pd.Categorical):
        return pd.Series(values)
    return pd.Series(list(values), dtype=object)


def _label_columns(labels: Any) -> dict[str, list[RawCell]]:
    """One column of labels, or a 0/1 column for each class."""
    if getattr(labels, "ndim", 1) != 2:
        return {"label": _cells(_series(labels))}
    limits.check_rows(labels.shape[0], "The labels", labels.shape[1])
    frame = pd.DataFrame(labels.toarray() if sparse.issparse(labels) else labels)
    if frame.shape[1] == 1:
        return {"label": _cells(frame.iloc[:, 0])}
    return {f"label.{name}": _cells(column) for name, column in frame.items()}
