"""What `--embeddings multilingual` adds to macro F1 at 1,000 labels, outside English.

    python -m tests.speed.multilingual [--minutes N] [NAME ...]

Each corpus is cut to a random 1,500 documents. Those with the shortest texts go first, until the
minutes of CPU time are used up. Needs the extra `models`.
"""

import argparse
import re
import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from tests.conftest import SHARED
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import VectorCache, choose_embedder
from textgauge.bench.task import scores
from textgauge.bench.task.building import build_tasks, embed_corpus
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.models import BOTH, MODELS, WORDS
from textgauge.bench.task.results import RANK, TaskKey
from textgauge.workflows.sources import from_catalog, read_source

DOCUMENTS = 1500
CHARACTERS_READ = 450  # about the model's 128 tokens


def readings(names):
    """Those of the catalog, and the fresh corpora that their list puts under other languages."""
    for name, entry in catalog().items():
        if entry.language != "English" and name in (names or [name]):
            yield name, from_catalog(entry, ReadOptions(), SHARED / "corpora").reading
    sources = (SHARED / "fresh" / "SOURCES.md").read_text("utf-8")
    table = sources.split("## Other languages")[1].split("\n## ")[0]
    for name in re.findall(r"(?m)^\| `(\w+)`", table):
        if name in (names or [name]):
            yield name, read_source(SHARED / "fresh" / f"{name}.parquet", ReadOptions()).reading


def sample_of(corpus):
    return corpus.take(np.sort(np.random.default_rng(0).permutation(len(corpus))[:DOCUMENTS]))


def f1_at_1000(corpus, model, embedded=None):
    task = build_tasks(corpus, STANDARD, MODELS[model], embedded)[""]
    if task.mean_pool < scores.DIFFICULTY_LABELS:
        return np.nan
    return scores.macro_f1(run_curve(task, TaskKey("", model, "", RANK, TASK_VERSION))).value[0]


def main(names, minutes):
    samples, found = {}, {}
    for name, reading in readings(names):
        samples[name] = sample_of(reading.corpus)
    embedder = choose_embedder("multilingual", reading, print)
    cost = {n: sum(min(len(t), CHARACTERS_READ) for t in c.texts) for n, c in samples.items()}
    for name in sorted(samples, key=cost.get):
        if time.process_time() > 60 * minutes:
            break
        corpus, start = samples[name], time.process_time()
        if np.isnan(words := f1_at_1000(corpus, WORDS)):
            print(f"{name:<28} has too few documents", flush=True)
            continue
        embedded = embed_corpus(
            corpus, STANDARD, embedder, limit=DOCUMENTS, cache=VectorCache(), jobs=1
        )
        both = f1_at_1000(corpus, BOTH, embedded)
        found[name], seconds = both - words, time.process_time() - start
        print(f"{name:<28} {words:.3f} {both:.3f} {found[name]:+.3f} {seconds:4.0f} s", flush=True)
    gains = pd.Series(found)
    print(f"Mean gain {gains.mean():+.3f} over {len(gains)} of {len(samples)} corpora.")
    print(f"Least {gains.min():+.3f}, on {gains.idxmin()}.")
    print("Not measured:", ", ".join(sorted(samples.keys() - found.keys())) or "none")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--minutes", type=float, default=np.inf)
    with threadpool_limits(1):
        main(**vars(parser.parse_args()))
