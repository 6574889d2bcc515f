"""The problems of a dataset: each class against the rest."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.corpora.documents import Mask, own_parts
from textgauge.bench.per_class.results import Problem
from textgauge.bench.wording import counted

if TYPE_CHECKING:
    from textgauge.bench.per_class.dataset import Dataset

MIN_DISTINCT = 10
PROVISIONAL_BELOW = 50
TOP_WORDS = 20


def find_problems(
    dataset: "Dataset", group: str | None
) -> Iterator[tuple[Problem, NDArray[np.int64]]]:
    """Each problem, scored or not, with its positive documents."""
    from textgauge.bench.per_class.feature_order import top_words  # loads the compiler

    members = defaultdict(list)
    for document, labels in enumerate(dataset.documents.labels):
        for label in set(labels):
            members[label].append(document)
    classes = sorted(members)
    if len(classes) == 2 and all(len(set(labels)) == 1 for labels in dataset.documents.labels):
        classes = [min(reversed(classes), key=lambda label: len(members[label]))]

    # Nothing in this loop may visit every document: a corpus can have thousands of classes.
    copies = np.bincount(dataset.cluster)
    parts = (
        None if dataset.parts is None else [(part, part.sum()) for part in own_parts(dataset.parts)]
    )
    for label in classes:
        positives = np.array(members[label])
        clusters, inside = np.unique(dataset.cluster[positives], return_counts=True)
        distinct = [len(clusters), len(copies) - int(np.sum(inside == copies[clusters]))]
        reason = _too_few(distinct) if parts is None else _missing_side(parts, positives)
        if not reason and dataset.x.width < 2:
            least = dataset.protocol.min_documents
            reason = f"fewer than two words occur in {least} or more documents"
        described = dataset.has_words and not reason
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
            top_words=top_words(dataset, positives, TOP_WORDS) if described else (),
        )
        yield problem, positives


def _too_few(distinct: list[int]) -> str | None:
    for side, count in zip(("positive", "negative"), distinct, strict=True):
        if count < MIN_DISTINCT:
            return f"{counted(count, f'distinct {side} document')}; needs {MIN_DISTINCT}"
    return None


def _missing_side(parts: list[tuple[Mask, int]], positives: NDArray[np.int64]) -> str | None:
    """`parts` are the training and the test part, each with its size."""
    for name, (part, size) in zip(("training", "test"), parts, strict=True):
        inside = np.count_nonzero(part[positives])
        if inside in (0, size):
            return f"no {'negative' if inside else 'positive'} document in the {name} part"
    return None
