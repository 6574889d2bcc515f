"""For each document of a task: the chance that its label is wrong, a suggestion, and its bits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.representations.fragments import weigh_fragments
from textgauge.bench.task.check.leave_one_out import (
    Texts,
    kernel_ridge,
    leave_one_out_scores,
    naive_bayes,
)
from textgauge.bench.task.check.noise import Choices, fit_noise
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.held_out import HeldOutScores, candidate_ranks
from textgauge.bench.task.task import Task

SUSPECT_FROM = 0.2  # the chance of being wrong at which a label is worth a second look
_LOWEST_SCORE = -2  # the SVM gives far less to a class that it never saw


@dataclass(frozen=True, eq=False)
class Verdicts:
    log_odds: Floats  # that the label is wrong; chances near 1 would tie
    suggested: sparse.csr_array  # documents by classes: the labels that the text speaks for
    disputed: NDArray[np.bool_]  # those are not the document's own
    bits: Floats
    slips: float  # documents with a wrong label, as the fitted rate has it
    label_bits: float  # the labels' entropy: what a perfect reader would get from a text

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        return 1 / (1 + np.exp(-self.log_odds.astype(np.float64)))

    @cached_property
    def suspect(self) -> NDArray[np.bool_]:
        return self.disputed & (self.chances >= SUSPECT_FROM)

    @property
    def wrong(self) -> float:
        """The estimated number of wrong labels. A rate near 0 is no match for plain suspects."""
        return max(self.slips, float(self.chances[self.suspect].sum()))


def judge_labels(
    task: Task,
    held_out: HeldOutScores,
    texts: Sequence[str] | None = None,
    embedded: tuple[Indices, NDArray] | None = None,
) -> Verdicts:
    """`texts` has one for each document. `embedded` is some of the documents, and their vectors."""
    scores = _scores_of_all_models(task, held_out, texts, embedded)
    return (_many_labels if task.multi_label else _one_label)(task, held_out.candidates, scores)


def _scores_of_all_models(
    task: Task,
    held_out: HeldOutScores,
    texts: Sequence[str] | None,
    embedded: tuple[Indices, NDArray] | None,
) -> Floats:
    """By model, document and candidate."""
    fingerprints, candidates = task.documents.fingerprints, held_out.candidates
    distinct, scores = Texts.of(fingerprints), [np.maximum(held_out.scores, _LOWEST_SCORE)]
    if texts is None:
        terms = task.features.words[distinct.first][:, :-1]
    else:
        terms = weigh_fragments([texts[document] for document in distinct.first.tolist()])
    if terms.nnz and terms.data.min() >= 0:
        model = naive_bayes(terms, against_the_rest=task.multi_label)
        scores.append(leave_one_out_scores(model, distinct, task.labels, candidates))
    if task.features.embeddings.size:  # the corpus came as vectors
        embedded = np.arange(len(task)), task.features.embeddings
    if embedded is None or not len(embedded[0]):
        return np.array(scores)

    documents, vectors = embedded
    distinct = Texts.of(fingerprints[documents])
    centred = vectors[distinct.first].astype(np.float32)
    centred -= centred.mean(axis=0)
    scores.append(np.zeros_like(scores[0]))
    model = kernel_ridge(centred)
    scores[-1][documents] = leave_one_out_scores(
        model, distinct, task.labels[documents], candidates[documents]
    )
    if len(documents) == len(task):
        return np.array(scores)
    # Words count for more where there is no embedding, so there they get weights of their own.
    has_vector = np.isin(np.arange(len(task)), documents)[:, None]
    return np.array([*(s * has_vector for s in scores), *(s * ~has_vector for s in scores[:-1])])


def _one_label(task: Task, candidates: NDArray[np.int32], scores: Floats) -> Verdicts:
    """A document is one choice between all classes."""
    shares, stands_for = _class_shares(task), candidate_ranks(task.labels)[1]
    fit = fit_noise(
        Choices(candidates, scores, stands_for, shares, np.ones_like(shares), len(shares) - 1)
    )
    log_odds = np.log(fit.beliefs[:, 1:].sum(axis=1)) - np.log(fit.beliefs[:, 0])
    best = (fit.chances / stands_for).argmax(axis=1)
    suggested = _label_sets(task, candidates, best[:, None] == np.arange(candidates.shape[1]))
    return Verdicts(
        log_odds, suggested, best > 0, fit.bits, float(fit.slips.sum()), _entropy(shares)
    )


def _many_labels(task: Task, candidates: NDArray[np.int32], scores: Floats) -> Verdicts:
    """A document is one choice for each class: outcome 2c is without class c, and 2c + 1 with."""
    shares = np.minimum(_class_shares(task), np.float32(1 - 0.5 / len(task)))
    priors = np.column_stack([1 - shares, shares])
    # A class is taken to be added by mistake as often as it is missed.
    proneness = priors.min(axis=1, keepdims=True) / priors
    label_counts = np.diff(task.labels.indptr)
    given = np.arange(candidates.shape[1]) < label_counts[:, None]
    sides = np.column_stack([given.ravel(), ~given.ravel()])
    outcomes = 2 * candidates.reshape(-1, 1) + sides
    scores = scores.reshape(len(scores), -1, 1) * sides
    fit = fit_noise(
        Choices(outcomes, scores, np.ones(2, np.float32), priors.ravel(), proneness.ravel(), 1)
    )

    # One slip that swaps two classes shows in both, so a document counts by its worst class.
    slip_odds = (np.log(fit.beliefs[:, 1]) - np.log(fit.beliefs[:, 0])).reshape(given.shape)
    worst = slip_odds.max(axis=1)
    is_worst = slip_odds == worst[:, None]
    opposed = (fit.chances[:, 1] > 0.5).reshape(given.shape)
    changed = opposed & (is_worst | (slip_odds >= np.log(SUSPECT_FROM / (1 - SUSPECT_FROM))))
    suggested = given ^ changed
    if label_counts.all():  # then no suggestion is empty either
        inside = np.where(sides[:, 0], fit.chances[:, 0], fit.chances[:, 1]).reshape(given.shape)
        empty = np.flatnonzero(~suggested.any(axis=1))
        suggested[empty, inside[empty].argmax(axis=1)] = True
    return Verdicts(
        worst,
        _label_sets(task, candidates, suggested),
        (suggested != given).any(axis=1),
        fit.bits.reshape(given.shape) @ candidate_ranks(task.labels)[1],
        float(fit.slips.reshape(given.shape).max(axis=1).sum()),
        _entropy(priors),
    )


def _class_shares(task: Task) -> Floats:
    return (np.bincount(task.labels.indices) / len(task)).astype(np.float32)


def _entropy(shares: Floats) -> float:
    return float(-(shares * np.log2(shares)).sum())


def _label_sets(
    task: Task, candidates: NDArray[np.int32], chosen: NDArray[np.bool_]
) -> sparse.csr_array:
    indices = np.nonzero(chosen)[0], candidates[chosen]
    return sparse.csr_array((chosen[chosen], indices), shape=task.labels.shape)
