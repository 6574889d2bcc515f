"""What selecting from a sample and in batches moves, against exact selection on the same splits.

    python -m tests.speed.approximation goemotions 32768
    python -m tests.speed.approximation 20newsgroups 10000 2500

Each number is a sample size, in place of the protocol's `exact_up_to`.
"""

import sys
import tempfile
from dataclasses import replace

import numpy as np

from tests.scoring import score_with
from tests.speed.processes import corpus_files
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.study.protocols import STANDARD
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results, View


def problems(reading, exact_up_to):
    protocol = replace(STANDARD, exact_up_to=exact_up_to)
    with tempfile.TemporaryDirectory() as home:
        registry = Registry(home)
        name = score_with(registry, reading, protocol=protocol, methods="committee-active,feedback")
        found = Results(registry, View(protocol=protocol.name)).problems(name)
    return found.set_index("problem").sort_index()


def main(corpus, *samples):
    reading = read_corpus(corpus_files()[corpus])
    exact = problems(reading, len(reading.corpus))
    print("| corpus | sample | positives in it | labels needed | I_pc | feedback gain |")
    for sample in map(int, samples):
        rough = problems(reading, sample)
        factor = np.exp(np.log(rough["labels_needed"] / exact["labels_needed"]).mean())
        moved = [(rough[column] - exact[column]).mean() for column in ("I_pc", "feedback_gain")]
        positives = exact["positives"].median() * sample / len(reading.corpus)
        print(
            f"| {corpus} | {sample:,} of {len(reading.corpus):,} | {positives:,.0f} "
            f"| × {factor:.2f} | {moved[0]:+.3f} | {moved[1]:+.3f} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
