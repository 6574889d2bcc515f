"""Choose the SVM's C for the `bednar` protocol, from the training part of ModApte alone.

    python -m tests.speed.svm_cost

The rule: cross-validate in five folds, pool each category's counts over the folds, and take the
smallest C whose macro F1 is within one standard error (paired, over categories) of the best.
Only then is the test part used, to show how much the results depend on C.
"""

from dataclasses import replace

import numpy as np
from scipy import stats

from tests.bench.per_class.trials import dataset_of, positive_of
from tests.speed.processes import corpus_files
from textgauge.bench.corpora.documents import own_parts
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.per_class.learners import svm
from textgauge.bench.per_class.learners.full_svm import fit_full, solve_together
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.splits import make_split
from textgauge.bench.per_class.trial import Trial
from textgauge.bench.protocols import PROTOCOLS

COSTS, FOLDS = (0.1, 1.0, 10.0, 100.0, 1000.0), 5


def cross_validated_f1(dataset, fold, positive):
    """`fold` is -1 outside the training part."""
    labels = [np.where(positive, 1, -1) * ((fold >= 0) & (fold != k)) for k in range(FOLDS)]
    called = np.zeros(len(dataset), np.bool_)
    for k, solution in enumerate(solve_together(dataset, labels)):
        called[fold == k] = solution.scores[fold[labels[k] == 0] == k] > 0
    return 2 * np.sum(called & positive) / (called.sum() + positive.sum())


def macro_f1_on_the_test_part(dataset, labels):
    """With 100 labels chosen actively, 100 at random, and all: means over categories and starts."""
    found = []
    for label in labels:
        split = make_split(dataset, np.flatnonzero(positive_of(dataset, label)), 0)
        for start in range(dataset.protocol.default_splits):
            trial = Trial(split, start)
            [active] = svm.judge_sampled(trial, [svm.sample_one_by_one(trial, np.array([100]))])
            learner = svm.Svm(split, dataset.x, split.y)
            learner.learn(trial.order[:100])
            random = split.judge.curve(np.array([100]), learner.score_all(split.judge.x)[:, None])
            found.append(Curve.joined([active, random, split.once(fit_full).curve]))
    hits = np.array([2 * curve.true_positives for curve in found])
    errors = np.array([curve.false_positives + curve.false_negatives for curve in found])
    return (hits / (hits + errors)).mean(axis=0)


def main():
    corpus = read_corpus(corpus_files()["reuters_modapte"]).corpus
    dataset = dataset_of(corpus, PROTOCOLS["bednar"])
    training, _ = own_parts(dataset.parts)
    fold = np.full(len(dataset), -1)
    fold[training] = np.random.default_rng(0).permutation(training.sum()) % FOLDS
    classes = [positive_of(dataset, label) & training for label in corpus.classes]
    under = {c: replace(dataset, protocol=replace(dataset.protocol, svm_c=c)) for c in COSTS}
    f1 = {c: np.array([cross_validated_f1(under[c], fold, p) for p in classes]) for c in COSTS}
    best = max(f1.values(), key=np.mean)
    print("| C | macro F1 | below the best | standard error |")
    for c, scores in f1.items():
        gaps = best - scores
        print(f"| {c:g} | {scores.mean():.3f} | {gaps.mean():.4f} | {stats.sem(gaps):.4f} |")
    print("Chosen:", min(c for c in COSTS if np.mean(best - f1[c]) <= stats.sem(best - f1[c])))
    print("| C | test macro F1: 100 active labels | 100 random | all |")
    for c in COSTS:
        scores = macro_f1_on_the_test_part(under.pop(c), corpus.classes)
        print(f"| {c:g} | {' | '.join(f'{score:.3f}' for score in scores)} |")


if __name__ == "__main__":
    main()
