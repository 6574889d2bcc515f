"""What the committee's batches move in a large corpus, against exact selection on the same splits.

    python -m tests.speed.approximation 32768

Five corpora of short English texts make one of over 100,000. Each number takes the place of the
protocol's `exact_up_to`: a smaller one makes the committee turn to batches sooner.
"""

import sys
import time
from dataclasses import replace

import numpy as np

from tests.bench.per_class.trials import dataset_of, positive_of
from tests.speed.processes import corpus_files
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.per_class.learners import committee
from textgauge.bench.per_class.splits import make_split
from textgauge.bench.per_class.trial import Trial
from textgauge.bench.statistics.crossing import crossing
from textgauge.bench.statistics.intervals import Estimate

PARTS = ("goemotions", "clinc150", "banking77", "hwu64", "ag_news_test")
RARE = ("card_arrival", "pending_top_up", "weather", "nervousness", "embarrassment")
COMMON = ("Sports", "Business", "gratitude", "admiration")
SPLITS = 10


def joined_corpus():
    parts = [read_corpus(corpus_files()[name]).corpus for name in PARTS]
    labels = [row for part in parts for row in part.labels]
    return Corpus(labels, [text for part in parts for text in part.texts])


def labels_needed(dataset, positives):
    """With the CPU seconds that a split takes."""
    began, curves, ceilings = time.process_time(), [], []
    for number in range(SPLITS):
        trial = Trial(make_split(dataset, positives, number), 0)
        curves.append(committee.instance_curve(trial, active=True))
        ceilings.append(committee.ceiling(trial))
    mean = np.mean([curve.max_f1 for curve in curves], axis=0)[None]
    needed, _ = crossing(
        curves[0].sizes[None], Estimate(mean, mean, mean), 0.95 * np.mean(ceilings)
    )
    return needed.value[0], (time.process_time() - began) / SPLITS


def main(*limits):
    dataset = dataset_of(joined_corpus())
    versions = [
        replace(dataset, protocol=replace(dataset.protocol, exact_up_to=int(limit)))
        for limit in (len(dataset), *limits)
    ]
    updates = [f"batches after {committee.affordable_updates(d):,} updates" for d in versions[1:]]
    print(f"Labels needed, and CPU seconds for a split, among {len(dataset):,} documents.")
    print(f"| class | share | exact | {' | '.join(updates)} |")
    for label in (*RARE, *COMMON):
        positives = np.flatnonzero(positive_of(dataset, label))
        found = ["{:,.0f} ({:.2f} s)".format(*labels_needed(d, positives)) for d in versions]
        print(
            f"| {label} | {len(positives) / len(dataset):.2%} | {' | '.join(found)} |", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
