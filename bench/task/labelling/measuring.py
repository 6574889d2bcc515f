"""Today's macro F1, whether the labels were drawn at random or chosen."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.task.curves import official_split
from textgauge.bench.task.held_out import outcomes
from textgauge.bench.task.labelling.calibration import Calibration
from textgauge.bench.task.labelling.project import Project
from textgauge.bench.task.labelling.today import POOL, TEST_PART, Today, left_out_share
from textgauge.bench.task.models import WORDS
from textgauge.bench.task.running import cross_validate
from textgauge.bench.task.task import MIN_DISTINCT, Task, distinct_documents

MIN_JUDGED = 100  # documents to train on, and in a test part

# The pool's estimate errs by the labels' own noise, by how much they were chosen, and by the
# classes that it leaves out. These weights were fitted to projects on the shipped corpora.
_BY_NOISE, _BY_CHOOSING, _BY_LEFT_OUT = 1.45, 0.21, 0.12


def judge_on_pool(project: Project, today: Today, jobs: int | None = None) -> Today:
    """`today` with an F1. The project's pool is a sample that stands for `today.pool_size`.

    The labelled documents and the pool together are a random sample of their source. So held-out
    decisions on the first count as they fell, and decisions on the second as a calibration expects.
    """
    task = project.task
    if task is None or len(task) < MIN_JUDGED:
        return today
    counted = np.flatnonzero(distinct_documents(task.labels, task.documents) >= MIN_DISTINCT)
    classifier, held_out = project.classifier, cross_validate(task, jobs, repeated=False)
    scores = project.pool_scores(np.arange(len(project.pool)))
    calibration = Calibration.fit(classifier, held_out, task.labels)
    truth = calibration.for_pool(scores).probabilities(scores)[:, counted]
    decided = classifier.decide(scores)[:, counted]
    known = [part[:, counted] for part in outcomes(task.labels, held_out.decisions)]
    own_hits, own_errors = (part.sum(axis=0) for part in known)
    hits = own_hits + today.pool_size * (truth * decided).mean(axis=0)
    errors = own_errors + today.pool_size * np.abs(truth - decided).mean(axis=0)
    found = _described(today, task, counted, hits, errors, truth.mean(axis=0), decided.mean(axis=0))
    choosing = np.log(calibration.margin_ratio(scores))
    return replace(
        found,
        basis=POOL,
        error=pool_error(found, _standard_error(*known), choosing),
        cross_validated=float(plain_f1(own_hits, own_errors).mean()),
    )


def pool_error(today: Today, noise: float, choosing: float) -> float:
    classes = len(today.class_f1)
    parts = (
        _BY_NOISE * noise,
        _BY_CHOOSING * choosing * np.sqrt(today.f1 * (1 - today.f1) / classes),
        _BY_LEFT_OUT * left_out_share(today.left_out, classes, today.labels),
    )
    return float(np.linalg.norm(parts))


def has_test_part(task: Task) -> bool:
    return min(map(len, official_split(task))) >= MIN_JUDGED


def judge_on_test_part(task: Task, today: Today) -> Today:
    """`today` with the F1 of the corpus's own training part on its own test part."""
    training, test = official_split(task)
    classifier, truth = task.train(training), task.labels[test]
    blocks = classifier.scores_in_blocks(task.features, test)
    decided = sparse.vstack([sparse.csr_array(classifier.decide(s)) for _, s in blocks], "csr")
    counted = np.flatnonzero(truth.sum(axis=0))
    known = [part[:, counted] for part in outcomes(truth, decided.astype(np.float64))]
    hits, errors = (part.sum(axis=0) for part in known)
    shares, named = (part.sum(axis=0)[counted] / len(test) for part in (truth, decided))
    found = _described(today, task.take(np.sort(training)), counted, hits, errors, shares, named)
    return replace(
        found, basis=TEST_PART, error=_standard_error(*known), left_out=len(task.left_out)
    )


def _described(
    today: Today,
    trained: Task,
    counted: NDArray,
    hits: NDArray,
    errors: NDArray,
    shares: NDArray,
    named: NDArray,
) -> Today:
    """Of the `counted` classes: their shares of new documents, and of the decisions on those."""
    class_f1, sizes = plain_f1(hits, errors), trained.labels.sum(axis=0)[counted]
    return replace(
        today,
        labels=len(trained),
        f1=float(class_f1.mean()),
        class_f1={trained.classes[k]: float(f1) for k, f1 in zip(counted, class_f1, strict=True)},
        left_out=len(trained.classes) - len(counted),
        micro_f1=float(plain_f1(hits.sum(), errors.sum())),
        guessing=float(np.mean(2 * shares * named / (shares + named))),
        rarity=float(np.mean(np.maximum(sizes, 1) ** -0.5)),
        imbalance=float(np.log(len(shares) * np.sum((shares / shares.sum()) ** 2))),
        words_alone=trained.model.name == WORDS,
    )


def _standard_error(hits: sparse.csr_array, errors: sparse.csr_array) -> float:
    """Of macro F1, from how much each document moves it. One more mistake is always possible."""
    all_hits, all_errors = hits.sum(axis=0), errors.sum(axis=0)
    scale = 2 / np.maximum(2 * all_hits + all_errors, 1) ** 2 / hits.shape[1]
    moves = hits @ (all_errors * scale) - errors @ (all_hits * scale)
    return float(np.hypot(np.linalg.norm(moves), 1 / hits.shape[0]))
