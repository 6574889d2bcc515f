"""The label check of a whole corpus, in the terms of the user's own file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.protocols import Protocol
from textgauge.bench.task.building import Embedded, texts_of
from textgauge.bench.task.check.overlap import MOST_PAIRS, find_overlaps, macro_f1
from textgauge.bench.task.check.verdicts import Verdicts, judge_labels
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.task import Task

Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class CheckedGroup:
    name: str  # "" in a corpus without groups
    task: Task
    held_out: HeldOutScores
    verdicts: Verdicts


@dataclass(frozen=True, eq=False)
class LabelCheck:
    reading: Reading
    groups: list[CheckedGroup]

    def summary(self) -> Row:
        """The numbers of the corpus, which hold no text."""
        verdicts = [group.verdicts for group in self.groups]
        sizes = [len(group.task) for group in self.groups]
        return {
            "checked": sum(sizes),
            "unchecked": len(self.reading.corpus) - sum(sizes),
            "suspects": sum(int(each.suspect.sum()) for each in verdicts),
            "estimated_wrong": round(sum(each.wrong for each in verdicts)),
            "disputed": sum(int(each.disputed.sum()) for each in verdicts),
            "bits": float(np.average([each.bits.mean() for each in verdicts], weights=sizes)),
            "label_bits": float(np.average([each.label_bits for each in verdicts], weights=sizes)),
        }

    def documents(self, *, every: bool = False, most: int | None = None) -> list[Row]:
        """The suspects, worst first. With `every`, then the other documents, and the unchecked."""
        listed = [
            (group, position)
            for group in self.groups
            for position in np.flatnonzero(group.verdicts.suspect | every).tolist()
        ]
        listed.sort(key=lambda entry: -entry[0].verdicts.log_odds[entry[1]].item())
        rows = [self._judged(*entry) for entry in listed[:most]]
        if every:
            checked = np.concatenate([group.task.documents.rows for group in self.groups])
            unchecked = np.setdiff1d(range(len(self.reading.corpus)), checked).tolist()
            rows += [self._found(document) | {"suspect": False} for document in unchecked]
        return rows

    @cached_property
    def overlaps(self) -> list[Row]:
        """The most confused pairs first. Each has a typical mistake of either side."""
        rows: list[Row] = []
        for group in self.groups:
            task, decisions, odds = group.task, group.held_out.decisions, group.verdicts.log_odds
            for overlap in find_overlaps(task.labels, decisions):
                names = [task.classes[number] for number in overlap.pair]
                examples = [
                    self._judged(group, _median(side, odds)) | {"suggested": [other]}
                    for side, other in zip(overlap.mistaken, reversed(names), strict=True)
                    if len(side)
                ]
                rows.append(
                    {
                        "group": group.name or None,
                        "label": names[0],
                        "other_label": names[1],
                        "confused": sum(map(len, overlap.mistaken)),
                        "confused_share": overlap.share,
                        "f1_unmerged": macro_f1(task.labels, decisions),
                        "f1_merged": overlap.f1_merged,
                        "f1_any_merge": overlap.f1_any_merge,
                        "examples": examples,
                    }
                )
        return sorted(rows, key=lambda row: -row["confused_share"])[:MOST_PAIRS]

    def examples(self) -> list[Row]:
        """Those of all overlaps, each with the number of its `pair`."""
        pairs = enumerate(self.overlaps)
        return [each | {"pair": number} for number, pair in pairs for each in pair["examples"]]

    def _found(self, document: int) -> Row:
        corpus = self.reading.corpus
        return vars(self.reading.origin(document)) | {
            "group": corpus.groups[document] if corpus.groups else None,
            "label": sorted(corpus.labels[document]),
            "text": corpus.texts[document] if corpus.texts else None,
        }

    def _judged(self, group: CheckedGroup, position: int) -> Row:
        task, verdicts = group.task, group.verdicts
        first, end = verdicts.suggested.indptr[position : position + 2]
        suggested = [task.classes[number] for number in verdicts.suggested.indices[first:end]]
        too_rare = [label for label in task.documents.labels[position] if label in task.left_out]
        return self._found(int(task.documents.rows[position])) | {
            "suggested": sorted(suggested + too_rare),
            "score": float(verdicts.chances[position]),
            "bits": float(verdicts.bits[position]),
            "suspect": bool(verdicts.suspect[position]),
        }


def _median(documents: Indices, odds: Floats) -> int:
    """The most suspect would show a wrong label, and not how the classes overlap."""
    return int(documents[np.argsort(odds[documents], kind="stable")[len(documents) // 2]])


def check_labels(
    reading: Reading,
    protocol: Protocol,
    tasks: Mapping[str, Task],
    held_out: Mapping[str, HeldOutScores],
    embedded: Embedded | None = None,
    jobs: int | None = None,
) -> LabelCheck:
    """`tasks` hold every document, and `held_out` may come from any model. Both are by group."""
    groups = []
    for name, task in tasks.items():
        rows, vectors = task.documents.rows, None
        texts = texts_of(reading.corpus, rows, protocol) or None
        if embedded:
            chosen = np.flatnonzero(np.isin(rows, embedded.rows))
            vectors = chosen, embedded.vectors[np.searchsorted(embedded.rows, rows[chosen])]
        with threadpool_limits(jobs, "blas"):
            verdicts = judge_labels(task, held_out[name], texts, vectors)
        groups.append(CheckedGroup(name, task, held_out[name], verdicts))
    return LabelCheck(reading, groups)
