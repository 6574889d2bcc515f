"""SVM uncertainty sampling to 1,024 labels: small-text, the plain script and textgauge.

    pip install -e ".[test,peer]"
    python -m tests.speed.peer 20newsgroups

One problem and split each, in CPU seconds. textgauge starts with no Gram rows, which a whole study
shares, so this is its worst case.
"""

import sys
import time
import warnings

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC
from small_text import (
    LeastConfidence,
    PoolBasedActiveLearner,
    SklearnClassifierFactory,
    SklearnDataset,
)
from threadpoolctl import threadpool_limits

from tests.bench.per_class.trials import dataset_of, run, trial_of
from tests.speed import plain
from tests.speed.processes import corpus_files
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.per_class.splits import make_split
from textgauge.bench.per_class.trial import Trial


class MarginSvm(LinearSVC):
    """small-text asks for probabilities. These order documents by distance from the hyperplane."""

    def predict_proba(self, x):
        positive = 1 / (1 + np.exp(-self.decision_function(x)))
        return np.column_stack([1 - positive, positive])


def small_text(split):
    y = (split.y > 0).astype(int)
    factory = SklearnClassifierFactory(MarginSvm(loss="hinge", tol=0.1, random_state=0), 2)
    learner = PoolBasedActiveLearner(factory, LeastConfidence(), SklearnDataset(split.x, y))
    learner.initialize_data(np.array(split.pair), y[split.pair])
    for _ in range(1022):
        learner.update(y[np.atleast_1d(learner.query(num_samples=1))])
    return split.max_f1(learner.classifier.model.decision_function(split.x_test))


def main(name):
    warnings.simplefilter("ignore")
    dataset = dataset_of(read_corpus(corpus_files()[name]).corpus)
    label = min(min(labels) for labels in dataset.documents.labels)
    positive = np.array([label in labels for labels in dataset.documents.labels])
    split = plain.PlainSplit(csr_matrix(dataset.x.to_scipy()), positive, seed=0)
    trial = Trial(make_split(dataset, np.flatnonzero(positive), 0), 0)
    run("svm-active", trial_of())  # load the kernels
    contenders = {
        "small-text": lambda: small_text(split),
        "plain script": lambda: split.svm_active()[-1],
        "textgauge": lambda: run("svm-active", trial).curves["svm-active"].max_f1[-1],
    }
    for contender, work in contenders.items():
        with threadpool_limits(1):
            began = time.process_time()
            max_f1 = work()
        print(f"{contender}: {time.process_time() - began:.2f} s, MaxF1 {max_f1:.2f} on {label}")


if __name__ == "__main__":
    main(*sys.argv[1:])
