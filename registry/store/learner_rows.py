"""The trainings of users' learners as rows of the table `stored_learner_runs`."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from textgauge.bench.task.features import Floats
from textgauge.bench.task.results import TaskRun
from textgauge.registry.store import task_rows

TABLE = "learner_runs"
PRIVATE = {"held_out_scores": b""}  # they tell of single documents


class LearnerKey(NamedTuple):
    model: str
    version: int
    scoring_number: int  # rises when the learner's code changes; only the last is shown
    fingerprint: str
    group_name: str
    labels: int
    fold: int


SCHEMA = task_rows.schema_with(LearnerKey).append(pa.field("held_out_scores", pa.binary()))


def as_row(
    run: TaskRun, scores: Floats | None, key: LearnerKey, group_count: int, provenance_id: str
) -> pa.Table:
    cells = task_rows.cells_of(run, group_count, provenance_id) | key._asdict()
    cells["held_out_scores"] = b"" if scores is None else scores.astype("<f4").tobytes()
    return pa.Table.from_pylist([cells], SCHEMA)


def scores_in(row: dict[str, Any]) -> Floats | None:
    """By held-out document and class. None if the training has not kept them."""
    cell = row["held_out_scores"]
    return np.frombuffer(cell, "<f4").reshape(-1, len(row["classes"])) if cell else None
