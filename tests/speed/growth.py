"""How the default per-class methods grow from 200 to 200,000 documents, and gain from two workers.

    python -m tests.speed.growth documents short
    python -m tests.speed.growth documents long
    python -m tests.speed.growth workers

No real corpus here is large enough, so documents are spliced: each takes a third of its words from
each of three real ones, two of its own class and one of any.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from tests.speed.processes import any_corpus_file, corpus_files, score, warm_up
from textgauge.bench.methods import choose_methods, per_class
from textgauge.bench.protocols import STANDARD

METHODS = ",".join(per_class(choose_methods(STANDARD)))
SOURCES = {"short": "ag_news_test", "long": "20newsgroups"}


def spliced(source, documents):
    real, rng = pd.read_parquet(any_corpus_file(source)), np.random.default_rng(0)
    labels = np.array([row[0].split(".")[0] for row in real["labels"]])  # comp.graphics is comp
    thirds = [[" ".join(text.split()[k::3]) for k in range(3)] for text in real["text"]]
    members = {label: np.flatnonzero(labels == label) for label in set(labels)}
    firsts, strangers = rng.integers(len(real), size=(2, documents))
    texts = [
        f"{thirds[a][1]} {thirds[rng.choice(members[labels[a]])][2]} {thirds[b][0]}"
        for a, b in zip(firsts, strangers, strict=True)
    ]
    return pd.DataFrame({"text": texts, "label": labels[firsts]})


def documents(options):
    print("| documents | CPU s | wall s | peak GB | CPU against a tenth of the documents |")
    last = None
    with tempfile.TemporaryDirectory() as folder:
        for size in (200, 2000, 20_000, 200_000):
            path = Path(folder) / "spliced.parquet"
            spliced(SOURCES[options.texts], size).to_parquet(path)
            cost = score(path, "--methods", METHODS)
            ratio = f"{cost.cpu / last.cpu:.1f}" if last else ""
            print(f"| {size:,} | {cost.cpu:.1f} | {cost.wall:.1f} | {cost.peak_gb:.2f} | {ratio} |")
            last = cost


def workers(options):
    path = corpus_files()[options.corpus]
    for _ in range(options.repeats):
        one, two = (score(path, "--methods", METHODS, "--jobs", jobs).wall for jobs in (1, 2))
        print(f"{options.corpus}: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    by_documents, by_workers = commands.add_parser("documents"), commands.add_parser("workers")
    by_documents.add_argument("texts", choices=SOURCES)
    by_documents.set_defaults(run=documents)
    by_workers.add_argument("corpus", nargs="?", default="20newsgroups", choices=corpus_files())
    by_workers.add_argument("--repeats", type=int, default=3)
    by_workers.set_defaults(run=workers)
    options = parser.parse_args()
    warm_up(METHODS)
    options.run(options)


if __name__ == "__main__":
    main()
