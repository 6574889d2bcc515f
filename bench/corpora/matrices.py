"""A corpus that comes as numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError


def kept_rows(table: RawTable, rows: Sequence[int]) -> tuple[csr_array, NDArray]:
    """Those rows of the table's matrix without empty columns, and the numbers of the others."""
    matrix = csr_array(table.matrix, dtype=np.float64)[np.asarray(rows, dtype=np.intp)]
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if len(bad := np.flatnonzero(~(np.abs(matrix.data) <= np.finfo(np.float32).max))):
        row = rows[np.searchsorted(matrix.indptr, bad[0], side="right") - 1]
        raise TextgaugeError(
            f"{table.name}, {table.place(row)}: a feature has the value {matrix.data[bad[0]]}. "
            "Give every feature a count or a weight."
        )
    if not matrix.nnz:
        raise TextgaugeError(f"{table.name} has labels but no features. Check how it was saved.")
    used, columns = np.unique(matrix.indices, return_inverse=True)
    compact = csr_array(
        (matrix.data, columns.astype(np.int32), matrix.indptr), shape=(len(rows), len(used))
    )
    return compact, used


def in_columns(parts: Sequence[tuple[RawTable, Sequence[int]]], used: NDArray) -> csr_array:
    """Those rows of each table, with only the columns `used`. A missing value counts as 0."""
    matrices = []
    for table, rows in parts:
        cells = csr_array(table.matrix, dtype=np.float64)[np.asarray(rows, dtype=np.intp)].tocoo()
        kept = np.isin(cells.col, used) & np.isfinite(cells.data) & (cells.data != 0)
        places = cells.row[kept], np.searchsorted(used, cells.col[kept])
        matrices.append(csr_array((cells.data[kept], places), shape=(len(rows), len(used))))
    return csr_array(vstack(matrices))
