"""Labelling projects, played through on a corpus whose labels are all known."""

from collections.abc import Iterator, Sequence

import numpy as np

from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import copy_numbers
from textgauge.bench.task.task import Task

_BATCH, _BATCH_SHARE = 100, 0.2  # labels in a round: whichever is more


def label_by_margin(task: Task, first_rows: Indices, stops: Sequence[int]) -> Iterator[Indices]:
    """The corpus's rows that have a label at each stop, in the order of labelling.

    After `first_rows`, each round takes the task's documents with the smallest margins.
    """
    rows, is_copy = task.documents.rows, copy_numbers(task.documents.fingerprints) > 0
    is_first = np.isin(rows, first_rows)
    chosen, waiting, learner = np.empty(0, np.intp), np.flatnonzero(~is_first), task.learner()
    for stop in stops:
        while (lacking := min(stop - len(first_rows) - len(chosen), len(waiting))) > 0:
            labelled = np.concatenate([np.flatnonzero(is_first), chosen])
            margins = task.train(labelled, learner).margins_of(task.features, waiting)
            batch = min(lacking, max(_BATCH, round(_BATCH_SHARE * len(labelled))))
            asked = np.sort(np.lexsort((margins, is_copy[waiting]))[:batch])
            chosen, waiting = np.concatenate([chosen, waiting[asked]]), np.delete(waiting, asked)
        yield np.concatenate([first_rows, rows[chosen]])
