"""How often the 95% intervals cover, on a real corpus: python -m tests.speed.coverage PATH

The corpus is scored on many splits, whose scores count as the truth. Studies of a few splits are
then drawn from them. A corpus mean is also held against the mean of such studies, which leaves
out the small bias that few splits give to every problem alike.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from tests.scoring import score_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.per_class.scores.complexity import at_doublings, complexity
from textgauge.bench.per_class.scores.shares import shares
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import mean_of
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.per_class.curves import split_curves
from textgauge.registry.queries.studies import visible_studies
from textgauge.registry.queries.view import FEATURE_MEASURES, INSTANCE_MEASURES

SPLITS, STUDIES = 200, 400
METHODS = {"committee-active": INSTANCE_MEASURES, "committee-ig": FEATURE_MEASURES}


def measure(doublings, max_f1, ceiling, splits):
    """The four measures, with the count on the log scale, for runs of `splits` rows."""
    groups = Groups(np.arange(len(ceiling)) // splits)
    found = complexity(doublings, shares(groups, max_f1, ceiling), 0.95)
    return found.needed.map(np.log2), *found[1:4]


def covered(estimate, truth):
    return np.mean((estimate.low <= truth + 1e-9) & (truth - 1e-9 <= estimate.high))


def coverage(curves, names, splits, rng):
    doublings, max_f1 = at_doublings(curves.splits, curves.grid.sizes, curves.max_f1)
    problems = len(doublings)
    firsts = np.repeat(np.tile(curves.splits.starts, STUDIES), splits)
    rows = firsts + rng.integers(0, SPLITS, len(firsts))
    truths = measure(doublings, max_f1, curves.ceiling, SPLITS)
    drawn = measure(np.tile(doublings, (STUDIES, 1)), max_f1[rows], curves.ceiling[rows], splits)
    for name, truth, each in zip(names, truths, drawn, strict=True):
        mean = mean_of(Groups(np.arange(STUDIES * problems) // problems), each)
        yield {
            "splits": splits,
            "measure": name,
            "problem": covered(each, np.tile(truth.value, STUDIES)),
            "corpus": covered(mean, truth.value.mean()),
            "corpus, bias aside": covered(mean, mean.value.mean()),
        }


def main(path, home):
    registry, rng = Registry(home), np.random.default_rng(0)
    name = score_with(registry, read_corpus(path), methods=list(METHODS), splits=SPLITS)
    studies = visible_studies(registry)
    stored = Stored(registry, studies[studies["corpus"] == name])
    rows = [
        row
        for splits in (5, 10)
        for method, names in METHODS.items()
        for row in coverage(split_curves(stored, method), names, splits, rng)
    ]
    print(pd.DataFrame(rows).round(3).to_string(index=False))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), folder)
