"""For each document of a task: the chance that its label is wrong, a suggestion, and its bits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from textgauge.bench.representations.fragments import weigh_fragments
from textgauge.bench.task.check import mixups
from textgauge.bench.task.check.further import FurtherScores
from textgauge.bench.task.check.leave_one_out import (
    Texts,
    kernel_ridge,
    leave_one_out_scores,
    naive_bayes,
)
from textgauge.bench.task.check.noise import Choices, Fit, fit_noise
from textgauge.bench.task.check.overlap import MOST_PAIRS, confused_pairs
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.held_out import HeldOutScores, candidate_ranks
from textgauge.bench.task.task import Task

Vectors = tuple[Indices, NDArray]  # some of a task's documents, and their embeddings
Pair = tuple[int, int]

SUSPECT_FROM = 0.2  # the chance of being wrong at which a label is worth a second look
_LOWEST_SCORE = -2  # the SVM gives far less to a class that it never saw
_CERTAIN = 1000.0  # log odds beyond any that the models give
_TINY = 1e-30


@dataclass(frozen=True, eq=False)
class Verdicts:
    task: Task
    decisions: sparse.csr_array  # the held-out ones of the task's own model
    doubts: Floats  # log odds that the label, as it was meant, is wrong; chances near 1 would tie
    suggested: sparse.csr_array  # documents by classes: the labels that the text speaks for
    bits: Floats
    slips: Floats  # each document's part in the fitted number of wrong labels
    label_bits: float  # the labels' entropy: what a perfect reader would get from a text
    swapped: dict[Pair, float] = field(default_factory=dict)  # labels, in pairs that are mixed up

    @cached_property
    def mistyped(self) -> NDArray[np.bool_]:
        typos = self.task.mistyped.keys()
        return np.array([not typos.isdisjoint(labels) for labels in self.task.documents.labels])

    @cached_property
    def log_odds(self) -> Floats:
        """That the label is wrong as it was written."""
        return self.doubts + _CERTAIN * self.mistyped

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        return expit(self.log_odds.astype(np.float64))

    @cached_property
    def disputed(self) -> NDArray[np.bool_]:
        return self.mistyped | ((self.suggested != self.task.labels).sum(axis=1) > 0)

    @cached_property
    def opposed(self) -> NDArray[np.bool_]:
        """The label, as it was meant, is more likely wrong than right."""
        return self.doubts > 0

    @cached_property
    def suspect(self) -> NDArray[np.bool_]:
        return self.disputed & (self.chances >= SUSPECT_FROM)

    @property
    def wrong(self) -> float:
        """The estimated number of wrong labels. A rate near 0 is no match for plain suspects."""
        fitted = np.maximum(self.slips, self.mistyped).sum()
        return float(max(fitted, self.chances[self.suspect].sum()))


def judge_labels(
    task: Task,
    held_out: HeldOutScores,
    texts: Sequence[str] | None = None,
    embedded: Vectors | None = None,
    further: Sequence[FurtherScores] = (),
) -> Verdicts:
    """`texts` has one for each document."""
    if task.features.embeddings.size:  # the corpus came as vectors
        embedded = np.arange(len(task)), task.features.embeddings
    scores = _scores_of_own_models(task, held_out, texts, embedded)
    known = np.zeros_like(scores[0])
    for each in further:
        if each.are_log_odds:
            known += each.of_candidates(task, held_out.candidates)
        else:
            scores.append(each.of_candidates(task, held_out.candidates))
    if task.multi_label:
        return _many_labels(task, held_out, np.array(scores), known)
    vectors = embedded[1] if embedded and len(embedded[0]) == len(task) else None
    has_further = any(not each.are_log_odds for each in further)
    return _one_label(task, held_out, np.array(scores), known, vectors, has_further)


def _scores_of_own_models(
    task: Task, held_out: HeldOutScores, texts: Sequence[str] | None, embedded: Vectors | None
) -> list[Floats]:
    """For each model, by document and candidate."""
    candidates, distinct = held_out.candidates, Texts.of(task.documents)
    scores = [np.maximum(held_out.scores, _LOWEST_SCORE)]
    if texts is None:
        terms = task.features.words[distinct.first][:, :-1]
    else:
        terms = weigh_fragments([texts[document] for document in distinct.first.tolist()])
    if terms.nnz and terms.data.min() >= 0:
        model = naive_bayes(terms, distinct.leaders, against_the_rest=task.multi_label)
        scores.append(leave_one_out_scores(model, distinct, task.labels, candidates))
    if embedded is None or not len(embedded[0]):
        return scores

    documents, vectors = embedded
    distinct = Texts.of(task.documents.take(documents))
    centred = vectors[distinct.first].astype(np.float32)
    centred -= centred.mean(axis=0)
    scores.append(np.zeros_like(scores[0]))
    model = kernel_ridge(centred, distinct.leaders)
    scores[-1][documents] = leave_one_out_scores(
        model, distinct, task.labels[documents], candidates[documents]
    )
    if len(documents) == len(task):
        return scores
    # Words count for more where there is no embedding, so there they get weights of their own.
    has_vector = np.isin(np.arange(len(task)), documents)[:, None]
    return [*(s * has_vector for s in scores), *(s * ~has_vector for s in scores[:-1])]


def _one_label(
    task: Task,
    held_out: HeldOutScores,
    scores: Floats,
    known: Floats,
    vectors: NDArray | None,
    has_further: bool,
) -> Verdicts:
    """A document is one choice between all classes."""
    candidates = held_out.candidates
    shares, stands_for = _class_shares(task), candidate_ranks(task.labels)[1]
    alike, rivals = np.ones_like(shares), len(shares) - 1
    choices = Choices(candidates, scores, stands_for, shares, alike, rivals, known)
    fit = fit_noise(choices)
    # A further model may tell two classes apart that the check's own confuses.
    decisions = _likeliest(task, choices, fit) if has_further else held_out.decisions
    pairs, confused = confused_pairs(task.labels, decisions)
    often = [(a, b) for a, b in pairs[confused >= mixups.LOWEST_SHARE][:MOST_PAIRS].tolist()]
    found = {pair: _find_swaps(task, choices, fit, vectors, pair) for pair in often}
    mixed_up = {pair: swaps for pair, swaps in found.items() if swaps}
    if mixed_up:  # the other classes must not be taken to slip as often
        likely = [swaps.rows[swaps.with_label > 0] for swaps in mixed_up.values()]
        fit = fit_noise(choices, np.concatenate(likely))._replace(bits=fit.bits)
    swapped = {pair: _enter_swaps(fit, swaps) for pair, swaps in mixed_up.items()}
    beliefs = np.maximum(fit.beliefs, _TINY)
    log_odds = np.log(beliefs[:, 1:].sum(axis=1)) - np.log(beliefs[:, 0])
    suggested = _likeliest(task, choices, fit)
    return Verdicts(
        task,
        held_out.decisions,
        log_odds,
        suggested,
        fit.bits,
        fit.slips,
        _entropy(shares),
        swapped,
    )


def _likeliest(task: Task, choices: Choices, fit: Fit) -> sparse.csr_array:
    """The class that each text speaks for, by all models together."""
    best = (fit.chances / choices.stands_for).argmax(axis=1)
    is_best = best[:, None] == np.arange(choices.outcomes.shape[1])
    return _label_sets(task, choices.outcomes, is_best)


class _Swaps(NamedTuple):
    """The documents of a pair, each with the log odds that it belongs to the other class."""

    rows: Indices
    others: Indices  # that class's column among the document's candidates
    by_text: NDArray[np.float64]
    with_label: NDArray[np.float64]


def _find_swaps(
    task: Task, choices: Choices, fit: Fit, vectors: NDArray | None, pair: Pair
) -> _Swaps | None:
    rows = np.flatnonzero(np.isin(choices.outcomes[:, 0], pair))
    is_second = choices.outcomes[rows, 0] == pair[1]
    is_other = choices.outcomes[rows] == np.where(is_second, *pair)[:, None]
    others = is_other.argmax(axis=1)  # 0 if it is too unlikely to be a candidate
    in_pair = fit.beliefs[rows, 0] + fit.beliefs[rows, others]
    kept = (others > 0) & (in_pair > 0.5)  # the rest seem to belong to a third class
    rows, others, is_second = rows[kept], others[kept], is_second[kept]
    sign = np.where(is_second, -1, 1)
    of_other = fit.chances[rows, others] / choices.stands_for[others]
    # The test weighs the evidence anew, and would take a model's wrong answers for swaps.
    known = np.broadcast_to(choices.log_odds, choices.outcomes.shape)
    by_text = np.log(of_other) - np.log(fit.chances[rows, 0]) - known[rows, others] + known[rows, 0]
    mixup = mixups.find_mixup(
        is_second,
        sign * by_text,
        task.features.words[rows],
        None if vectors is None else vectors[rows].astype(np.float32),
        task.documents.copy_groups[rows],
    )
    return mixup and _Swaps(rows, others, sign * mixup.by_text, sign * mixup.with_label)


def _enter_swaps(fit: Fit, swaps: _Swaps) -> float:
    """Divide what `fit` gives to the pair's two classes anew, in place, and count the swaps."""
    rows, others = swaps.rows, swaps.others
    for chances, log_odds in ((fit.chances, swaps.by_text), (fit.beliefs, swaps.with_label)):
        in_pair = chances[rows, 0] + chances[rows, others]
        chances[rows, others], chances[rows, 0] = in_pair * expit([log_odds, -log_odds])
    swapped, right = fit.beliefs[rows, others], fit.beliefs[rows, 0]
    fit.slips[rows] = swapped + np.minimum(fit.slips[rows], 1 - swapped - right)
    return float(swapped.sum())


def _many_labels(task: Task, held_out: HeldOutScores, scores: Floats, known: Floats) -> Verdicts:
    """A document is one choice for each class: outcome 2c is without class c, and 2c + 1 with."""
    candidates = held_out.candidates
    shares = np.minimum(_class_shares(task), np.float32(1 - 0.5 / len(task)))
    priors = np.column_stack([1 - shares, shares])
    # A class is taken to be added by mistake as often as it is missed.
    proneness = priors.min(axis=1, keepdims=True) / priors
    label_counts = np.diff(task.labels.indptr)
    given = np.arange(candidates.shape[1]) < label_counts[:, None]
    sides = np.column_stack([given.ravel(), ~given.ravel()])
    outcomes = 2 * candidates.reshape(-1, 1) + sides
    scores, known = scores.reshape(len(scores), -1, 1) * sides, known.reshape(-1, 1) * sides
    fit = fit_noise(
        Choices(
            outcomes, scores, np.ones(2, np.float32), priors.ravel(), proneness.ravel(), 1, known
        )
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
        task,
        held_out.decisions,
        worst,
        _label_sets(task, candidates, suggested),
        fit.bits.reshape(given.shape) @ candidate_ranks(task.labels)[1],
        fit.slips.reshape(given.shape).max(axis=1),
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
