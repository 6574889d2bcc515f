"""Labels for the pool, each with the chance that a person would give the same."""

from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.task.labelling.calibration import Calibration
from textgauge.bench.task.labelling.project import Project
from textgauge.bench.task.labelling.selection import blocks_of
from textgauge.bench.task.models.protocol import Flags

Chances = NDArray[np.float64]


class Predicted(NamedTuple):
    labels: list[tuple[str, ...]]
    confidence: Chances
    labelled: int  # documents that the classifier learnt from


def predict_pool(project: Project, jobs: int | None = None) -> Predicted:
    assert project.task is not None
    calibration, classes = project.calibration(jobs), project.task.classes
    labels, confidence = [], []
    for block in blocks_of(project, np.arange(len(project.pool))):
        scores = project.pool_scores(block)
        chosen = project.classifier.decide(scores)
        names = (classes[k] for k in np.nonzero(chosen)[1].tolist())
        labels += [tuple(islice(names, count)) for count in chosen.sum(axis=1).tolist()]
        confidence.append(_chance_of_being_right(calibration, scores, chosen))
    return Predicted(labels, np.concatenate(confidence), len(project.task))


def acceptable(predicted: Predicted, accuracy: float) -> Flags:
    """The most documents that can be taken unread, if this share of them has to be right.

    The confidence of the surest tenth rests on about a tenth of the labels. So the expected
    accuracy must exceed the stated one by the standard error that so few labels leave.
    """
    order = np.argsort(-predicted.confidence, kind="stable")
    taken = np.arange(1, len(order) + 1)
    expected = np.cumsum(predicted.confidence[order]) / taken
    evidence = predicted.labelled * taken / len(order)
    enough = taken[expected - np.sqrt(accuracy * (1 - accuracy) / evidence) >= accuracy]
    accepted = np.zeros(len(order), np.bool_)
    accepted[order[: enough.max(initial=0)]] = True
    return accepted


def _chance_of_being_right(calibration: Calibration, scores: NDArray, chosen: Flags) -> Chances:
    """With several labels a document, it is right only if all of them are, and none is missing."""
    probabilities = calibration.probabilities(scores)
    if calibration.classifier.multi_label:
        return np.where(chosen, probabilities, 1 - probabilities).prod(axis=1)
    return probabilities[chosen]
