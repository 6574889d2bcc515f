"""Trials on made-up corpora, and slow, readable references for the kernels."""

from dataclasses import astuple

import numpy as np

from tests.synthetic import topic_corpus
from textgauge.bench.corpora.documents import grouped_documents
from textgauge.bench.methods import METHODS, per_class
from textgauge.bench.per_class.dataset import build_dataset
from textgauge.bench.per_class.methods.running import run_method
from textgauge.bench.per_class.splits import make_split
from textgauge.bench.per_class.trial import Trial
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms

PER_CLASS = per_class(METHODS)


def dataset_of(corpus, protocol=STANDARD):
    counts = count_terms(corpus, protocol.terms)
    groups = grouped_documents(corpus, counts.fingerprints, copy_groups(corpus, protocol.terms))
    return build_dataset(groups[None], counts, protocol)


def positive_of(dataset, label="class0"):
    return np.array([label in labels for labels in dataset.documents.labels])


def trial_of(corpus=None, protocol=STANDARD, *, split=0, start=0, **shape):
    dataset = dataset_of(corpus or topic_corpus(**shape), protocol)
    return Trial(make_split(dataset, np.flatnonzero(positive_of(dataset)), split), start)


def dense(trial):
    return trial.dataset.x.to_scipy().toarray().astype(np.float64)


def run(method, trial):
    return run_method(METHODS[method], trial)


def numbers(outcome):
    """Everything in an outcome, as values that compare with ==."""
    curves = {name: [list(v) for v in astuple(curve)] for name, curve in outcome.curves.items()}
    return {**vars(outcome), "curves": curves}


def study_numbers(study, methods, splits=2, **options):
    batches = study.run(study.plan(methods, splits), **options)
    return {run.key: (run.pool, run.chance, numbers(run.outcome)) for b in batches for run in b}


def brute_max_f1(scores, positive):
    return max(
        2 * np.sum(positive & (scores >= bar)) / (np.sum(scores >= bar) + positive.sum())
        for bar in set(scores)
    )


def held_out_max_f1(trial, w, bias):
    held_out = trial.judge.documents
    scores = (dense(trial)[held_out] @ w + bias).round(6)
    return brute_max_f1(scores, positive_of(trial.dataset)[held_out])


def information_gain(present, positive):
    """Section 4.3's formula, for one feature."""
    total = 0.0
    for c in (positive, ~positive):
        for t in (present, ~present):
            if joint := np.mean(c & t):
                total += joint * np.log(joint / (c.mean() * t.mean()))
    return total


class SlowCommittee:
    def __init__(self, width):
        self.w, self.b = np.zeros((16, width)), np.zeros(16)

    def show(self, row, sign, repeats):
        for member, times in enumerate(repeats):
            for _ in range(times):
                if sign * (self.w[member] @ row + 0.1 * self.b[member]) <= 0:
                    self.w[member] += sign * row
                    self.b[member] += sign

    @property
    def mean(self):
        return self.w.mean(axis=0), 0.1 * self.b.mean()
