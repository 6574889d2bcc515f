"""Each document's labels and held-out predictions, under a hash of its text, for comparisons."""

import io
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.hashing import Hashes, scramble
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.check.verdicts import Verdicts
from textgauge.bench.task.curves import label_counts
from textgauge.bench.task.features import Floats
from textgauge.bench.task.results import RANDOM
from textgauge.bench.task.running import cross_validate
from textgauge.bench.task.scores import DIFFICULTY_LABELS, guessing_f1
from textgauge.bench.task.task import Task

_MATRICES = ("labels", "chosen", "chosen_early")


class ClassName(NamedTuple):
    group: str
    label: str


class Stray(NamedTuple):
    """A document's label that is no class, being mistyped or too rare."""

    text: int
    name: ClassName


@dataclass(frozen=True, eq=False)
class Predictions:
    """The matrices are documents by classes. A label is a class of its own in each group."""

    texts: Hashes  # equal for copies
    copy_groups: Hashes  # equal for near copies too
    doubts: Floats | None  # the check's log odds that a label is wrong; release 0.2.0 kept none
    strays: Sequence[Stray]
    classes: Sequence[ClassName]
    multi_label: bool
    chance: float  # the macro F1 of guessing
    labels: sparse.csr_array
    chosen: sparse.csr_array  # after training on all other folds; as in `HeldOutScores.decisions`
    chosen_early: sparse.csr_array | None  # on as many labels as difficulty takes, if there are

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        protocol: Protocol,
        groups: Mapping[str, Verdicts],
        jobs: int | None = None,
    ) -> "Predictions":
        tasks, early = [each.task for each in groups.values()], None
        if all(DIFFICULTY_LABELS in label_counts(task, RANDOM) for task in tasks):
            early = [cross_validate(task, jobs, DIFFICULTY_LABELS).decisions for task in tasks]
        documents = {group: each.task.documents for group, each in groups.items()}
        classes = [ClassName(g, label) for g, each in groups.items() for label in each.task.classes]
        return cls(
            np.concatenate([_in_group(each.fingerprints, g) for g, each in documents.items()]),
            np.concatenate([_in_group(each.copy_groups, g) for g, each in documents.items()]),
            np.concatenate([each.doubts for each in groups.values()], dtype=np.float32),
            _strays(corpus, protocol, classes),
            classes,
            any(task.multi_label for task in tasks),
            float(np.mean([_chance(task) for task in tasks])),
            sparse.block_diag([task.labels for task in tasks], "csr"),
            sparse.block_diag([each.decisions for each in groups.values()], "csr"),
            sparse.block_diag(early, "csr") if early else None,
        )

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {"texts": self.texts, "copy_groups": self.copy_groups}
        arrays["doubts"] = self.doubts
        for name in _MATRICES:
            if (matrix := getattr(self, name)) is not None:
                *indices, shares = sparse.find(matrix)
                arrays[name] = np.array(indices, np.int32)
                if (shares < 1).any():  # only in a small corpus
                    arrays[f"{name}_shares"] = shares
        facts = json.dumps([self.classes, self.multi_label, self.chance]).encode()
        strays = json.dumps(self.strays).encode()
        np.savez(content := io.BytesIO(), facts=facts, strays=strays, **arrays)
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Predictions":
        with np.load(io.BytesIO(content)) as stored:
            texts, (classes, multi_label, chance) = (
                stored["texts"],
                json.loads(stored["facts"].item()),
            )
            strays = json.loads(stored["strays"].item()) if "strays" in stored else []

            def matrix(name: str) -> sparse.csr_array:
                shares = stored.get(f"{name}_shares", np.ones(stored[name].shape[1], np.bool_))
                return sparse.csr_array((shares, tuple(stored[name])), (len(texts), len(classes)))

            return cls(
                texts,
                stored.get("copy_groups", texts),
                stored.get("doubts"),
                [Stray(text, ClassName(*name)) for text, name in strays],
                [ClassName(*name) for name in classes],
                multi_label,
                chance,
                matrix("labels"),
                matrix("chosen"),
                matrix("chosen_early") if "chosen_early" in stored else None,
            )


def _in_group(hashes: Hashes, group: str) -> Hashes:
    return scramble(hashes, zlib.crc32(ascii(group).encode()))


def _strays(corpus: Corpus, protocol: Protocol, classes: Sequence[ClassName]) -> list[Stray]:
    fingerprints, known = count_terms(corpus, protocol.terms).fingerprints, set(classes)
    groups = corpus.groups or [""] * len(corpus)
    return [
        Stray(_in_group(fingerprints[[row]], group).item(), ClassName(group, label))
        for row, (group, labels) in enumerate(zip(groups, corpus.labels, strict=True))
        for label in labels
        if (group, label) not in known
    ]


def _chance(task: Task) -> float:
    return guessing_f1(task.labels.sum(axis=0) / len(task), multi_label=task.multi_label)
