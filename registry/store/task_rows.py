"""The whole task's runs as rows of the table `stored_task_runs`, and back."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from textgauge.bench.task.results import ACTIVE, OFFICIAL, RANDOM, RANK, TaskKey, TaskRun

TABLE = "task_runs"
COUNTS = ("true_positives", "false_positives", "false_negatives")
_NUMBERS = ("class_sizes", "sizes", *COUNTS, "confusions", "squared_error")


class RowKey(NamedTuple):
    model: str
    version: int
    scoring_number: int  # rises when a study has other embeddings or predictions; the last is shown
    embedding: str
    sample: int  # documents that were embedded; 0 for words alone
    selection: str
    group_name: str
    fingerprint: str = ""


def schema_with(key: type[NamedTuple]) -> pa.Schema:
    """Of a table whose rows are runs, with the columns of this key."""
    return pa.schema(
        {
            **{
                name: pa.string() if kind is str else pa.int32()
                for name, kind in key.__annotations__.items()
            },
            **dict.fromkeys(["group_count", "documents"], pa.int32()),
            "multi_label": pa.bool_(),
            **dict.fromkeys(["classes", "left_out"], pa.list_(pa.string())),
            **dict.fromkeys(_NUMBERS[:-1], pa.list_(pa.int32())),
            "squared_error": pa.list_(pa.float64()),
            "provenance_id": pa.string(),
        }
    )


SCHEMA = schema_with(RowKey)


def as_row(run: TaskRun, key: RowKey, group_count: int, provenance_id: str) -> pa.Table:
    return pa.Table.from_pylist([cells_of(run, group_count, provenance_id) | key._asdict()], SCHEMA)


def cells_of(run: TaskRun, group_count: int, provenance_id: str) -> dict[str, Any]:
    flat = {name: np.ravel(getattr(run, name)) for name in _NUMBERS}
    return vars(run) | flat | {"group_count": group_count, "provenance_id": provenance_id}


def as_runs(rows: pa.Table) -> Iterator[TaskRun]:
    """Raises ValueError if a row's parts do not belong together."""
    facts = rows.drop_columns(list(_NUMBERS)).to_pylist()
    columns = [[cell.values.to_numpy() for cell in rows[name]] for name in _NUMBERS]
    for row, class_sizes, sizes, *counts, confusions, errors in zip(facts, *columns, strict=True):
        row = {"embedding": "", "selection": RANDOM} | row  # which other tables of runs lack
        folds = counts[0].reshape(len(sizes), -1, len(class_sizes)).shape[1]
        yield TaskRun(
            TaskKey(row["group_name"], *(row[name] for name in TaskKey._fields[1:])),
            row["documents"],
            row["multi_label"],
            tuple(row["classes"]),
            class_sizes.reshape(len(row["classes"])),
            tuple(row["left_out"]),
            sizes,
            *(each.reshape(len(sizes), folds, len(class_sizes)) for each in counts),
            squared_error=errors.reshape(len(sizes)),  # type: ignore[misc]
            confusions=confusions.reshape(-1, 3),
        )


def is_sound(rows: pa.Table) -> bool:
    """Whether rows from elsewhere hold counts that scoring could have given."""
    return all(
        bool(run.key.model)
        and run.key.selection in (RANK, RANDOM, ACTIVE, OFFICIAL)
        and np.all(np.diff(run.sizes, prepend=0) > 0)
        and np.all((run.class_sizes > 0) & (run.class_sizes <= run.documents))
        and min(getattr(run, name).min() for name in COUNTS) >= 0
        and np.all((run.confusions[:, :2] >= 0) & (run.confusions[:, :2] < len(run.classes)))
        for run in as_runs(rows)
    )
