"""The whole task's waiting times, beside the scripts in `peer_scripts.py`.

    python -m tests.speed.whole_task first             the first answer, on words
    python -m tests.speed.whole_task fresh             the very first run after installing
    python -m tests.speed.whole_task growth            ten times the documents, or the classes
    python -m tests.speed.whole_task embeddings PYTHON
    python -m tests.speed.whole_task everything PYTHON

PYTHON is an interpreter that has sentence-transformers and cleanlab. A peer that can use several
cores is timed with one and with all, and the quicker counts.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from tests.speed.growth import spliced
from tests.speed.processes import TEXTGAUGE, corpus_files, measure, opened_home, score
from tests.speed.task_accuracy import curve
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.representations.embeddings.embedders import VectorCache, choose_embedder
from textgauge.bench.task.building import Embedded

PEER = Path(__file__).with_name("peer_scripts.py")
ON_WORDS = ("--methods", "task", "--embeddings", "none")


def sample(folder, name, documents, classes=None):
    """A CSV of some of a corpus's documents, from its largest classes."""
    frame = pd.read_parquet(corpus_files()[name])
    frame = frame.assign(label=frame["labels"].str[0])[["text", "label"]]
    frame = frame[frame["label"].isin(frame["label"].value_counts().index[:classes])]
    frame.sample(documents, random_state=0).to_csv(path := folder / f"{name}.csv", index=False)
    return path


def quickest_peer(python, script, path, runs=1):
    commands = ([python, PEER, script, path, jobs] for jobs in {1, usable_cores()})
    return min(median(measure(command, "").wall for _ in range(runs)) for command in commands)


def until_the_rank(arguments, **environment):
    """Seconds until `textgauge score` prints the difficulty."""
    environment, began = os.environ | environment | {"PYTHONUNBUFFERED": "1"}, time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*TEXTGAUGE, "score", *arguments], env=environment, **pipes) as run:
        next(line for line in run.stdout if "ifficulty" in line)
        run.kill()
        return time.perf_counter() - began


def first(folder, options):
    for name, classes in (("massive_intent_part", 30), ("goemotions", 28)):
        path = sample(folder, name, 7000, classes)
        ranked = []
        for _ in range(3):
            with opened_home() as home:
                ranked.append(until_the_rank([path, *ON_WORDS], TEXTGAUGE_HOME=home))
        ours = median(score(path, *ON_WORDS).wall for _ in range(3))
        peer = quickest_peer(sys.executable, "curve", path, runs=3)
        print(f"{name}: {ours:.1f} s against {peer:.1f} s, {peer / ours:.2f} times;", end=" ")
        print(f"the rank after {median(ranked):.1f} s, {peer / median(ranked):.2f} times")


def fresh(folder, options):
    """With no data folder and no compiled kernels, under the default methods."""
    path = sample(folder, "massive_intent_part", 7000, 30)
    seconds = until_the_rank([path], TEXTGAUGE_HOME=folder / "home", NUMBA_CACHE_DIR=folder)
    opening = measure([*TEXTGAUGE, "list"], folder / "new").wall
    print(f"The rank comes after {seconds:.1f} s. An empty data folder opens in {opening:.1f} s.")


def growth(folder, options):
    news = spliced("ag_news_test", 200_000)
    intents = pd.read_parquet(corpus_files()["clinc150"])
    number = pd.factorize(intents["labels"].str[0])[0]
    pairs = {
        "20,000 and 200,000 documents": (news[:20_000], news),
        "15 and 150 classes": [intents[["text"]].assign(label=number % k) for k in (15, 150)],
    }
    for title, frames in pairs.items():
        costs = []
        for frame in frames:
            frame.to_parquet(path := folder / "corpus.parquet")
            costs.append(score(path, *ON_WORDS))
        small, large = costs
        ratio, peak = large.wall / small.wall, large.peak_gb
        print(f"{title}: {small.wall:.1f} and {large.wall:.1f} s, {ratio:.1f} times, {peak:.2f} GB")


def embeddings(folder, options):
    for name in ("ag_news_test", "banking77"):
        reading = read_corpus(path := sample(folder, name, 2000))
        peer = float(subprocess.check_output([options.python, PEER, "embed", path]))
        model = choose_embedder("default", reading)
        model.load()
        began = time.perf_counter()
        vectors = model.embed(reading.corpus.texts, VectorCache(), usable_cores())
        ours = time.perf_counter() - began
        both = (Embedded(np.arange(2000), given) for given in (vectors, np.load(f"{path}.npy")))
        mine, theirs = (curve(reading.corpus, embedded)[0].loc[100:].mean() for embedded in both)
        print(f"{name}: {ours:.1f} s against {peer:.1f} s, {peer / ours:.2f} times;", end=" ")
        print(f"mean F1 from 100 labels up {mine:.4f} against {theirs:.4f}")


def everything(folder, options):
    path = sample(folder, "massive_intent_part", 3000, 30)
    steps = (
        ["score", path, "--methods", "task", "--name", "pilot"],
        ["plan", "pilot", "--target", 0.9],
        ["check", path],
    )
    with opened_home() as home:
        ours = [measure([*TEXTGAUGE, *step], home).wall for step in steps]
    peer = quickest_peer(options.python, "all", path)
    each = " + ".join(f"{seconds:.1f}" for seconds in ours)
    print(f"{each} s against {peer:.1f} s, {peer / sum(ours):.2f} times")


def main():
    benchmarks = {run.__name__: run for run in (first, fresh, growth, embeddings, everything)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("python", nargs="?", default=sys.executable)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmarks[options.benchmark](Path(folder), options)


if __name__ == "__main__":
    main()
