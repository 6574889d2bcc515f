"""The committee asks for the label of the pool document with the smallest absolute mean score.

It asks one document at a time from the whole pool. A corpus past the protocol's `exact_up_to`
would make that quadratic, so there it scores the pool each time the labels have grown by half,
shortlists the documents nearest its boundary, and asks from the shortlist in small batches.
"""

import numpy as np

from bench.kernels.committee import ask_and_teach
from bench.kernels.lanes import aligned_zeros
from bench.kernels.rows import Floats, Indices
from bench.learners import committee
from bench.learners.batches import ask_in_batches, learn_along, nearest_zero
from bench.results import Outcome
from bench.trial import Trial

SHORTLIST = 2048
GROWTH = 0.5
BATCHES_PER_SHORTLIST = 16


def run(trial: Trial) -> Outcome:
    curve = committee.instance_curve(trial, *select(trial))
    return Outcome({"committee-active": curve}, committee.ceiling(trial))


def select(trial: Trial) -> tuple[Indices, Floats]:
    """The pool in the order asked, and each document's dual coefficient."""
    dataset = trial.dataset
    if not dataset.protocol.own_split and not dataset.approximate:
        repeats, weights = trial.once(committee.draw_repeats), aligned_zeros(dataset.x.width + 1)
        return ask_and_teach(dataset.x, dataset.gram(), trial.y, repeats, trial.pair, weights)
    learner = committee.Committee(trial)
    if dataset.protocol.own_split:
        list(learn_along(learner, trial.order, trial.label_counts(), active=True))
    else:
        _ask_from_shortlists(learner, trial)
    return np.concatenate(learner.documents), np.concatenate(learner.coefficients)


def _ask_from_shortlists(learner: committee.Committee, trial: Trial) -> None:
    learner.learn(trial.pair)
    unlabelled = trial.y != 0
    unlabelled[trial.pair] = False
    while len(pool := np.flatnonzero(unlabelled)):
        wanted = min(len(pool), int(GROWTH * (len(trial.order) - len(pool))))
        listed = min(len(pool), max(SHORTLIST, 2 * wanted))
        shortlist = np.sort(pool[nearest_zero(learner.score(pool), listed)])
        batches = min(wanted, BATCHES_PER_SHORTLIST)
        counts = np.diff(np.arange(batches + 1) * wanted // batches)
        for batch in ask_in_batches(learner, shortlist, counts):
            unlabelled[batch] = False
