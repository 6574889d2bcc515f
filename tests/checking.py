"""Corpora with known wrong labels, and the label check of them."""

import numpy as np

from tests.synthetic import topic_frame
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task.building import first_tasks
from textgauge.bench.task.check.checking import CheckChoices, check_labels
from textgauge.bench.task.running import cross_validate


def flipped(frame, count, seed=0):
    """A copy in which some labels are another class's, and their rows, from 1."""
    rng, classes = np.random.default_rng(seed), sorted(set(frame["label"]))
    rows, labels = rng.permutation(len(frame))[:count].tolist(), list(frame["label"])
    for row in rows:
        labels[row] = str(rng.choice([name for name in classes if name != labels[row]]))
    return frame.assign(label=labels), {row + 1 for row in rows}


def noisy_frame(documents=300, classes=3, wrong=15, **how):
    return flipped(topic_frame(documents, classes, **{"signal": 0.3} | how), wrong)


def check_of(source, embedded=None, options=None, *, every=False, further=(), comparable=False):
    reading = read_corpus(source, options)
    tasks = first_tasks(reading.corpus, STANDARD)
    held_out = {group: cross_validate(task, jobs=1) for group, task in tasks.items()}
    choices = CheckChoices(every, further)
    return check_labels(
        reading, STANDARD, tasks, held_out, embedded, choices, comparable=comparable, jobs=1
    )
