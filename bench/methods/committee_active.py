"""The committee asks for the label of the pool document with the smallest absolute mean score.

It asks one document at a time from the whole pool. Past the protocol's `exact_up_to` documents that
would be quadratic. There it asks one at a time from a random sample of that size, until it has
1,024 labels or the sample stops teaching it, and then from the whole pool in growing batches.
"""

import numpy as np

from textgauge.bench.learners import committee
from textgauge.bench.learners.batches import ask_in_batches, learn_along
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.trial import LABEL_CAP, Trial

PATIENCE = 32  # queries that cause no update
GROWTH = 1 / 6  # a batch, as a share of the labels so far


def run(trial: Trial) -> Outcome:
    return Outcome({"committee-active": select(trial).curve()}, committee.ceiling(trial))


def select(trial: Trial) -> committee.Committee:
    """A committee that has asked for the whole pool."""
    learner, size = committee.Committee(trial), len(trial.order)
    if trial.dataset.protocol.own_split:
        list(learn_along(learner, trial.order, trial.label_counts(), active=True))
    elif trial.dataset.approximate:
        learner.start_asking(LABEL_CAP, PATIENCE)
        ends = [len(learner.documents)]
        while ends[-1] < size:
            ends.append(min(size, ends[-1] + 1 + int(GROWTH * ends[-1])))
        pool = np.setdiff1d(trial.split.pool, learner.documents, assume_unique=True)
        list(ask_in_batches(learner, pool, np.diff(ends)))
    else:
        learner.start_asking(size, size)
    return learner
