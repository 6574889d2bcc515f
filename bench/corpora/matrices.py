"""A corpus that comes as numbers."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError


def kept_rows(table: RawTable, rows: Sequence[int]) -> tuple[csr_array, list[str]]:
    """Those rows of the table's matrix, without empty columns, and the names of the rest."""
    matrix = csr_array(table.matrix, dtype=np.float64)[np.asarray(rows)]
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
    names = table.feature_names
    compact = csr_array(
        (matrix.data, columns.astype(np.int32), matrix.indptr), shape=(len(rows), len(used))
    )
    return compact, [names[column] if names else str(column) for column in used]
