"""How good each column of given predictions is, as rows of the table `stored_prediction_runs`."""

from typing import NamedTuple

import pyarrow as pa

from textgauge.bench.task.results import TaskRun
from textgauge.registry.store import task_rows

TABLE = "prediction_runs"


class PredictionKey(NamedTuple):
    model: str  # the column's name
    version: int
    scoring_number: int  # rises when the column's answers change; only the last is shown
    fingerprint: str
    group_name: str


SCHEMA = task_rows.schema_with(PredictionKey).append(pa.field("unusable", pa.int32()))


def as_row(
    run: TaskRun, unusable: int, key: PredictionKey, group_count: int, provenance_id: str
) -> pa.Table:
    cells = task_rows.cells_of(run, group_count, provenance_id) | key._asdict()
    return pa.Table.from_pylist([cells | {"unusable": unusable}], SCHEMA)
