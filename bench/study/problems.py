"""The problems of a dataset: each class against the rest."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.study.documents import Mask, own_parts
from textgauge.bench.study.results import Problem

if TYPE_CHECKING:
    from textgauge.bench.study.dataset import Dataset

MIN_DISTINCT = 10
PROVISIONAL_BELOW = 50
TOP_WORDS = 20


def find_problems(
    dataset: "Dataset", group: str | None
) -> Iterator[tuple[Problem, NDArray[np.int64]]]:
    """Each problem, scored or not, with its positive documents."""
    members = defaultdict(list)
    for document, labels in enumerate(dataset.documents.labels):
        for label in set(labels):
            members[label].append(document)
    classes = sorted(members)
    if len(classes) == 2 and all(len(set(labels)) == 1 for labels in dataset.documents.labels):
        classes = [min(reversed(classes), key=lambda label: len(members[label]))]

    for label in classes:
        positives = np.array(members[label])
        positive = np.zeros(len(dataset), np.bool_)
        positive[positives] = True
        # Clusters rise with the documents, so each change is a new one.
        distinct = [
            int(np.count_nonzero(np.diff(dataset.cluster[side], prepend=-1)))
            for side in (positive, ~positive)
        ]
        reason = _skip_reason(dataset, positive, distinct)
        problem = Problem(
            name=label if group is None else f"{group} / {label}",
            group=group,
            label=label,
            documents=len(dataset),
            features=dataset.x.width,
            positives=len(positives),
            negatives=len(dataset) - len(positives),
            skip_reason=reason,
            provisional=bool(min(distinct) < PROVISIONAL_BELOW),
            approximate=dataset.approximate,
            top_words=() if reason or not dataset.has_words else _top_words(dataset, positive),
        )
        yield problem, positives


def _skip_reason(dataset: "Dataset", positive: Mask, distinct: list[int]) -> str | None:
    sides = {"positive": positive, "negative": ~positive}
    if dataset.parts is not None:
        for part_name, part in zip(("training", "test"), own_parts(dataset.parts), strict=True):
            for side_name, side in sides.items():
                if not np.any(part & side):
                    return f"no {side_name} document in the {part_name} part"
    else:
        for side_name, count in zip(sides, distinct, strict=True):
            if count < MIN_DISTINCT:
                plural = "" if count == 1 else "s"
                return f"{count} distinct {side_name} document{plural}; needs {MIN_DISTINCT}"
    if dataset.x.width < 2:
        return f"fewer than two words occur in {dataset.protocol.min_documents} or more documents"
    return None


def _top_words(dataset: "Dataset", positive: Mask) -> tuple[str, ...]:
    """By information gain over all documents. They describe the class; no learner sees them."""
    from textgauge.bench.study.ranking import rank_features

    moments, gains, order = rank_features(dataset, np.where(positive, 1, -1).astype(np.int8))
    favours = moments.positive[:, 0] * len(dataset) > moments.both[:, 0] * moments.positives
    top = order[(favours & (gains > 0))[order]][:TOP_WORDS]
    return tuple(dataset.vocabulary[feature] for feature in top)
