"""Telling labels that were chosen from labels that were drawn at random.

Chosen documents lie near the classifier's boundaries, so cross-validation on them gives far too
low an F1. Documents that merely come from another source may be harder too, but their words or
their lengths give them away. Two sets of documents are compared by the chance that one of the
first has the higher value (the area under the ROC curve), which is 0.5 if they are alike.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.documents import own_parts
from textgauge.bench.task.features import Indices
from textgauge.bench.task.labelling.apart import Sample, evenly, score_apart
from textgauge.bench.task.labelling.pool_sample import TaskWithPool
from textgauge.bench.task.models.protocol import Classifier, Flags
from textgauge.bench.task.models.svm import Svm
from textgauge.bench.task.task import Task

_FEW_CHOSEN = 0.02  # a share of the labels that changes no result
_COMPARED = 1000  # documents at most
_FEWEST = 40  # on either side of a comparison
_CLEARLY = 4.0  # standard errors
_NEARER = 0.56  # the chance that a chosen document has the smaller margin
_ANOTHER_SOURCE = 0.75


def random_rows(tasks: Mapping[str, Task], rounds: Sequence[int] | None) -> Indices | None:
    """Of a corpus in which some labels were chosen, the other rows. None for any other corpus.

    `rounds` says so where the file has them. Otherwise the order of its rows may.
    """
    if rounds is None or not any(rounds):
        return _before_the_choosing(tasks[""]) if "" in tasks else None
    rows = np.flatnonzero(np.equal(rounds, 0))
    return rows if len(rows) < (1 - _FEW_CHOSEN) * len(rounds) else None


def were_chosen_from(both: TaskWithPool) -> bool:
    """Whether the labelled documents lie nearer the boundaries than the pool's."""
    labelled, pool = len(both.task), len(both.pool)
    margins = score_apart(both.task.train, labelled, both.documents, 5).margins
    lead = _chance_of_higher(margins, np.arange(len(margins)) >= labelled)
    return lead > max(_NEARER, 0.5 + _CLEARLY * ((1 / labelled + 1 / pool) / 12) ** 0.5)


def is_foreign(both: TaskWithPool, is_random: Flags) -> bool:
    """Whether the pool comes from another source than the labelled documents.

    Chosen ones are a little unlike the pool anyway, so those known to be random are preferred.
    """
    task, labelled = both.task, len(both.task)
    some = np.flatnonzero(is_random) if is_random.sum() >= 3 * _FEWEST else np.arange(labelled)
    some = some[evenly(len(some), _COMPARED // 2)]
    rows = np.concatenate([some, labelled + evenly(len(both.pool), _COMPARED // 2)])
    documents = both.documents.take(rows)
    # Choosing changes the shares of the classes, so documents that seem of one class are compared.
    scores = score_apart(task.take(some).train, len(some), documents, 5).scores
    return _are_told_apart(documents, rows < labelled, scores.argmax(axis=1))


def _before_the_choosing(task: Task) -> Indices | None:
    """The early rows, if the later ones are far harder and look chosen by a classifier of those.

    A corpus's own test part counts as its earliest rows.
    """
    if len(task) < 3 * _FEWEST:
        return None
    rows, parts = task.documents.rows, task.documents.parts
    is_test = np.zeros(len(task), np.bool_) if parts is None else own_parts(parts)[1]
    order, places = np.lexsort((rows, ~is_test)), evenly(len(task), _COMPARED)
    sample = task.take(np.sort(order[places]))
    in_order = np.argsort(np.argsort(order[places]))  # the sample's documents, as the file has them
    early = _easier_start(sample, in_order)
    if not early or not _were_nearer(sample, in_order[:early], in_order[early:]):
        return None
    is_early = np.isin(np.arange(len(sample)), in_order[:early])
    if _are_told_apart(Sample.of(sample), is_early, sample.labels.toarray().argmax(axis=1)):
        return None
    return np.sort(rows[order[: places[early - 1] + 1]])


def _easier_start(task: Task, order: Indices) -> int:
    """The documents before the point from which each class's are clearly harder, or 0."""
    scores = score_apart(task.train, len(task), Sample.of(task), 3).scores
    truth = task.labels.toarray()
    own = np.where(truth, scores, np.inf).min(axis=1)
    rival = np.where(truth, -np.inf, scores).max(axis=1)
    ease = np.minimum(own, -rival) if task.multi_label else own - rival
    ranks, count = _centred_ranks(ease, truth.argmax(axis=1))[order], len(order)
    starts = np.arange(_FEWEST, count - _FEWEST + 1)
    leads = np.cumsum(ranks)[starts - 1] / np.sqrt(starts * (count - starts) / count / 12)
    return int(starts[leads.argmax()]) if leads.max() > _CLEARLY else 0


def _were_nearer(task: Task, early: Indices, later: Indices) -> bool:
    """Whether the next documents lie near the boundaries that the early ones give."""
    first, following = task.take(np.sort(early)), later[: max(len(early) // 2, 100)]
    documents = Sample.of(first).followed_by(Sample.of(task).take(following))
    margins = score_apart(first.train, len(first), documents, 3).margins
    return _chance_of_higher(margins, np.arange(len(margins)) < len(first)) > _NEARER


def _are_told_apart(documents: Sample, is_first: Flags, classes: Indices) -> bool:
    """Whether words or lengths show which set a document is in, among those of one class."""
    sides = sparse.csr_array(np.column_stack([is_first, ~is_first]))

    def train(rows: Indices) -> Classifier:
        learner = Svm(multi_label=False, compiled=False)
        return Classifier.train(learner, documents.features.take(rows), sides[rows], False)

    scores = score_apart(train, len(is_first), documents, 2).scores
    by_words = _chance_of_higher(scores[:, 0], is_first, classes)
    by_length = _chance_of_higher(np.diff(documents.features.words.indptr), is_first, classes)
    return max(by_words, by_length, 1 - by_length) > _ANOTHER_SOURCE


def _chance_of_higher(values: NDArray, is_first: Flags, classes: Indices | None = None) -> float:
    """That a document of the first set has a higher value than one of the second and its class."""
    classes = np.zeros(len(values), np.intp) if classes is None else classes
    sizes, firsts = np.bincount(classes), np.bincount(classes, is_first)
    pairs = np.sum(firsts * (sizes - firsts) / np.maximum(sizes, 1))
    if pairs < _FEWEST / 4:  # the sets hardly share a class, which tells them apart by itself
        return 1.0
    return 0.5 + float(_centred_ranks(values, classes)[is_first].sum() / pairs)


def _centred_ranks(values: NDArray, classes: Indices) -> NDArray:
    """Within each class, from −0.5 to 0.5. Equal values share a rank."""
    ranks = np.zeros(len(values))
    for number in np.unique(classes):
        own = values[classes == number]
        below, up_to = (np.searchsorted(np.sort(own), own, side) for side in ("left", "right"))
        ranks[classes == number] = (below + up_to) / (2 * len(own)) - 0.5
    return ranks
