"""The whole task's waiting times, beside the scripts in `peer_scripts.py`.

    python -m tests.speed.whole_task first             the first answer, on words
    python -m tests.speed.whole_task fresh             the very first run after installing
    python -m tests.speed.whole_task rank              the rank with 20 classes and with 2,000
    python -m tests.speed.whole_task classes           all of the task with 5,000 classes
    python -m tests.speed.whole_task stopping          Ctrl-C during that
    python -m tests.speed.whole_task defaults          every default on 20,000 short texts
    python -m tests.speed.whole_task growth            ten times the documents, or the classes
    python -m tests.speed.whole_task embeddings PYTHON
    python -m tests.speed.whole_task everything PYTHON

PYTHON is an interpreter that has sentence-transformers and cleanlab. A peer that can use several
cores is timed with one and with all, and the quicker counts.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from tests.speed.growth import spliced
from tests.speed.processes import (
    TEXTGAUGE,
    any_corpus_file,
    corpus_files,
    measure,
    opened_home,
    score,
    warm_up,
)
from tests.speed.task_accuracy import curve
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.representations.embeddings.embedders import VectorCache, choose_embedder
from textgauge.bench.task.building import Embedded

PEER = Path(__file__).with_name("peer_scripts.py")
ON_WORDS = ("--methods", "task", "--embeddings", "none")


def sample(folder, name, documents, class_count=None):
    """A CSV of some of a corpus's documents, from its largest classes."""
    frame = pd.read_parquet(any_corpus_file(name))
    frame = frame.assign(label=frame["labels"].str[0])[["text", "label"]]
    frame = frame[frame["label"].isin(frame["label"].value_counts().index[:class_count])]
    frame.sample(documents, random_state=0).to_csv(path := folder / f"{name}.csv", index=False)
    return path


def quickest_peer(python, script, path, runs=1):
    commands = ([python, PEER, script, path, jobs] for jobs in {1, usable_cores()})
    return min(median(measure(command, "").wall for _ in range(runs)) for command in commands)


def many_classes(folder, documents, count):
    """No real corpus here has thousands of classes, so each class is made from one news item.

    A document has eight words of its class's item, and eight of any other.
    """
    items = pd.read_parquet(corpus_files()["ag_news_test"])["text"].str.split().tolist()
    rng = np.random.default_rng(1)
    labels, others = rng.integers(count, size=documents), rng.integers(len(items), size=documents)
    texts = [
        " ".join(items[item][k] for item in pair for k in rng.integers(len(items[item]), size=8))
        for pair in zip(labels, others, strict=True)
    ]
    frame = pd.DataFrame({"text": texts, "label": [f"class {label}" for label in labels]})
    frame.to_csv(path := folder / "classes.csv", index=False)
    return path


@contextmanager
def scoring(arguments, **environment):
    """`textgauge score` under way, with all that it prints on `stdout`."""
    environment = os.environ | environment | {"PYTHONUNBUFFERED": "1", "COLUMNS": "200"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*TEXTGAUGE, "score", *arguments], env=environment, **pipes) as run:
        try:
            yield run
        finally:
            run.kill()


def wait_for_the_rank(run):
    next(line for line in run.stdout if re.search(r"ifficulty\D{0,20}\d\.\d\d", line))


def until_the_rank(arguments, **environment):
    """Seconds until `textgauge score` prints the difficulty."""
    began = time.perf_counter()
    with scoring(arguments, **environment) as run:
        wait_for_the_rank(run)
        return time.perf_counter() - began


def usually_until_the_rank(path):
    seconds = []
    for _ in range(3):
        with opened_home() as home:
            seconds.append(until_the_rank([path, *ON_WORDS], TEXTGAUGE_HOME=home))
    return median(seconds)


def first(folder, options):
    for name, count in (("massive_intent_part", 30), ("goemotions", 28), ("mrda_acts", 12)):
        ranked = usually_until_the_rank(path := sample(folder, name, 7000, count))
        ours = median(score(path, *ON_WORDS).wall for _ in range(3))
        peer = quickest_peer(sys.executable, "curve", path, runs=3)
        print(f"{name}: {ours:.1f} s against {peer:.1f} s, {peer / ours:.2f} times;", end=" ")
        print(f"the rank after {ranked:.1f} s, {peer / ranked:.2f} times")


def rank(folder, options):
    few, many = (usually_until_the_rank(many_classes(folder, 20_000, k)) for k in (20, 2000))
    print(f"20 classes {few:.1f} s, 2,000 classes {many:.1f} s: {many / few:.2f} times as late")


def classes(folder, options):
    """Each line of progress is shown with its time, so that its estimate can be judged."""
    arguments = [many_classes(folder, 60_000, 5000), "--methods", "task", "--details"]
    with opened_home() as home, scoring(arguments, TEXTGAUGE_HOME=home) as run:
        began = time.perf_counter()
        for line in run.stdout:
            if re.search(r"runs\.|texts\.|% done|difficulty is|Error", line):
                print(f"{time.perf_counter() - began:5.0f} s  {line.strip()[:150]}")
        _, status, usage = os.wait4(run.pid, 0)
    wall, cpu = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    print(f"Status {status} after {wall:.0f} s, {cpu:.0f} CPU s, {usage.ru_maxrss / 1e6:.2f} GB")


def stopping(folder, options):
    arguments = [many_classes(folder, 60_000, 5000), "--methods", "task"]
    for delay in (1, 4, 7):
        with opened_home() as home, scoring(arguments, TEXTGAUGE_HOME=home) as run:
            wait_for_the_rank(run)
            time.sleep(delay)
            run.send_signal(signal.SIGINT)
            began = time.perf_counter()
            run.communicate()
            took = time.perf_counter() - began
        print(f"Ctrl-C {delay} s after the rank: status {run.returncode} after {took:.1f} s")


def defaults(folder, options):
    warm_up("default")
    cost = score(sample(folder, "dair_emotion", 20_000))
    print(f"{cost.cpu:.1f} CPU s, {cost.wall:.1f} s, {cost.peak_gb:.2f} GB")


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
    runs = first, fresh, rank, classes, stopping, defaults, growth, embeddings, everything
    benchmarks = {run.__name__: run for run in runs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("python", nargs="?", default=sys.executable)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        benchmarks[options.benchmark](Path(folder), options)


if __name__ == "__main__":
    main()
