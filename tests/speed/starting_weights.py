"""I_pc of a plain committee whose perceptrons start from random weights, in place of zeros.

    python -m tests.speed.starting_weights reuters10.parquet webkb.parquet

Madani et al. do not say how theirs start. A deviation of 0 is the committee of textgauge.
"""

import sys

import numpy as np

from tests.bench.per_class.trials import dataset_of, positive_of
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import PROTOCOLS

DEVIATIONS = (0, 0.1, 1)
SPLITS, MEMBERS, BIAS = 3, 16, 0.1


class Committee:
    def __init__(self, x, deviation, rng):
        self.x, self.rng = x, rng
        self.w, self.b = rng.normal(0, deviation, (x.shape[1], MEMBERS)), np.zeros(MEMBERS)
        self.mean = self.w.mean(axis=1)

    def show(self, document, sign, once=False):
        """Whether any member changed."""
        span = slice(*self.x.indptr[document : document + 2])
        terms, values = self.x.indices[span], self.x.data[span]
        repeats = np.ones(MEMBERS) if once else self.rng.poisson(1, MEMBERS)
        margins = sign * (values @ self.w[terms] + BIAS * self.b)
        mistakes = np.clip(np.floor(-margins / (values @ values + BIAS)) + 1, 0, repeats)
        self.w[terms] += sign * np.outer(values, mistakes)
        self.b += sign * mistakes
        self.mean[terms] = self.w[terms].mean(axis=1)
        return mistakes.any()

    def scores(self):
        return self.x @ self.mean + BIAS * self.b.mean()


def max_f1(scores, positive):
    hits = np.cumsum(positive[np.argsort(-scores)])
    return np.max(2 * hits / (np.arange(1, len(hits) + 1) + positive.sum()))


def curve_and_ceiling(x, positive, deviation, split):
    rng, sign = np.random.default_rng(split), np.where(positive, 1, -1)
    held_out, pool = np.split(rng.permutation(len(sign)), [len(sign) // 10])
    passive, active = Committee(x, deviation, rng), Committee(x, deviation, rng)
    for document in pool:
        passive.show(document, sign[document])
    pair = pool[positive[pool]][0], pool[~positive[pool]][0]
    curve, distance = [], np.zeros(len(sign))
    taken = np.zeros(len(sign))
    taken[held_out] = np.inf
    for step in range(1, 2 ** int(np.log2(len(pool))) + 1):
        document = pair[step - 1] if step <= 2 else np.argmin(distance + taken)
        taken[document] = np.inf
        if active.show(document, sign[document], once=step <= 2):
            distance = np.abs(active.scores())
        if step > 1 and step.bit_count() == 1:
            curve.append(max_f1(active.scores()[held_out], positive[held_out]))
    return [*curve, max_f1(passive.scores()[held_out], positive[held_out])]


def profile(x, positive, deviation):
    runs = [curve_and_ceiling(x, positive, deviation, split) for split in range(SPLITS)]
    *curve, ceiling = np.mean(runs, axis=0)
    return 1 - np.minimum(np.array(curve) / ceiling, 1).mean()


def main():
    for path in sys.argv[1:]:
        corpus = read_corpus(path).corpus
        dataset = dataset_of(corpus, PROTOCOLS["madani"])
        x = dataset.x.to_scipy().astype(np.float64)
        for deviation in DEVIATIONS:
            each = [profile(x, positive_of(dataset, label), deviation) for label in corpus.classes]
            print(f"{path}: deviation {deviation}, I_pc {np.mean(each):.2f}", flush=True)


if __name__ == "__main__":
    main()
