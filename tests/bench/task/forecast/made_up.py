"""Runs whose curves the test chooses, and runs that are really scored."""

from functools import cache

import numpy as np

from tests.bench.task.tasks import curve_of, task_of
from tests.synthetic import topic_frame
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.models import WORDS
from textgauge.bench.task.results import RANDOM, TaskKey, TaskRun


def made_up_run(law, documents=500, classes=4, *, seed=0, selection=RANDOM, model=WORDS, group=""):
    """Even classes, where a document is right with the probability `law(labels)`."""
    rng, pool = np.random.default_rng(seed), round(0.9 * documents)
    sizes = np.array(
        [*sorted(n for n in (*(16 << k for k in range(16)), 100, 1000) if n < pool), pool]
    )
    truth, folds = np.arange(documents) % classes, np.arange(documents) // classes % 10
    luck, wrong = rng.random(documents), (truth + rng.integers(1, classes, documents)) % classes
    counts = np.zeros((3, len(sizes), 10, classes), np.int32)
    for point, size in enumerate(sizes):
        right = luck < law(size)
        for kind, (rows, named) in enumerate([(right, truth), (~right, wrong), (~right, truth)]):
            np.add.at(counts[kind, point], (folds[rows], named[rows]), 1)
    return TaskRun(
        TaskKey(group, model, "", selection, TASK_VERSION),
        documents,
        False,
        tuple(f"class{k}" for k in range(classes)),
        np.bincount(truth).astype(np.int32),
        (),
        sizes.astype(np.int32),
        *counts,
        squared_error=np.ones(len(sizes)),
        confusions=np.empty((0, 3), np.int32),
    )


def rising(ceiling=0.9, half=60):
    """From the chance of four classes to `ceiling`, and halfway there at `half` labels."""
    return lambda labels: 0.25 + (ceiling - 0.25) / (1 + (half / labels) ** 0.8)


def today_at(f1, **more):
    facts = {"basis": "pool", "error": 0.025, "micro_f1": f1, "guessing": 0.25, "rarity": 0.1}
    return Today(400, f1=f1, class_f1=dict.fromkeys("abcd", f1), imbalance=0, **facts | more)


@cache
def scored_run(*arguments, **keywords):
    frame = topic_frame(*arguments, **keywords)
    return curve_of(task_of(frame["text"], frame["label"]))
