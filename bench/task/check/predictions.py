"""Each document's labels and held-out predictions, under a hash of its text, for comparisons."""

import io
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.task.check.checking import CheckedGroup
from textgauge.bench.task.curves import label_counts
from textgauge.bench.task.folds import Hashes, scramble
from textgauge.bench.task.results import RANDOM
from textgauge.bench.task.running import cross_validate
from textgauge.bench.task.scores import DIFFICULTY_LABELS, guessing_f1
from textgauge.bench.task.task import Task

_MATRICES = ("labels", "chosen", "chosen_early")


class ClassName(NamedTuple):
    group: str
    label: str


@dataclass(frozen=True, eq=False)
class Predictions:
    """The matrices are documents by classes. A label is a class of its own in each group."""

    texts: Hashes  # equal for copies
    classes: Sequence[ClassName]
    multi_label: bool
    chance: float  # the macro F1 of guessing
    labels: sparse.csr_array
    chosen: sparse.csr_array  # after training on all other folds; as in `HeldOutScores.decisions`
    chosen_early: sparse.csr_array | None  # on as many labels as difficulty takes, if there are

    @classmethod
    def of(cls, groups: Sequence[CheckedGroup], jobs: int | None = None) -> "Predictions":
        tasks, early = [group.task for group in groups], None
        if all(DIFFICULTY_LABELS in label_counts(task, RANDOM) for task in tasks):
            early = [cross_validate(task, jobs, DIFFICULTY_LABELS).decisions for task in tasks]
        texts = [
            scramble(group.task.documents.fingerprints, zlib.crc32(ascii(group.name).encode()))
            for group in groups
        ]
        return cls(
            np.concatenate(texts),
            [ClassName(group.name, label) for group in groups for label in group.task.classes],
            any(task.multi_label for task in tasks),
            float(np.mean([_chance(task) for task in tasks])),
            sparse.block_diag([task.labels for task in tasks], "csr"),
            sparse.block_diag([group.held_out.decisions for group in groups], "csr"),
            sparse.block_diag(early, "csr") if early else None,
        )

    def to_bytes(self) -> bytes:
        cells = {}
        for name in _MATRICES:
            if (matrix := getattr(self, name)) is not None:
                *indices, shares = sparse.find(matrix)
                cells[name] = np.array(indices, np.int32)
                if (shares < 1).any():  # only in a small corpus
                    cells[f"{name}_shares"] = shares
        facts = json.dumps([self.classes, self.multi_label, self.chance]).encode()
        np.savez(content := io.BytesIO(), texts=self.texts, facts=facts, **cells)  # type: ignore[arg-type]
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Predictions":
        with np.load(io.BytesIO(content)) as stored:
            texts, (classes, *facts) = stored["texts"], json.loads(stored["facts"].item())

            def matrix(name: str) -> sparse.csr_array:
                shares = stored.get(f"{name}_shares", np.ones(stored[name].shape[1], np.bool_))
                return sparse.csr_array((shares, tuple(stored[name])), (len(texts), len(classes)))

            matrices = [matrix(name) if name in stored else None for name in _MATRICES]
        return cls(texts, [ClassName(*name) for name in classes], *facts, *matrices)


def _chance(task: Task) -> float:
    return guessing_f1(task.labels.sum(axis=0) / len(task), multi_label=task.multi_label)
