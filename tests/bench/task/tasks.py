"""Small whole tasks for tests."""

import numpy as np
from scipy import sparse
from sklearn.metrics import f1_score

from tests.synthetic import topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task.building import Embedded, build_tasks
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.models import BOTH, MODELS, WORDS
from textgauge.bench.task.results import RANDOM, TaskKey


def task_of(texts, labels, vectors=None, **roles):
    rows = [(label,) if isinstance(label, str) else label for label in labels]
    corpus = Corpus(rows, list(texts), **roles)
    embedded = None if vectors is None else Embedded(np.arange(len(corpus)), vectors)
    return build_tasks(corpus, STANDARD, MODELS[BOTH if embedded else WORDS], embedded).get("")


def curve_of(task, selection=RANDOM):
    return run_curve(task, TaskKey("", WORDS, "", selection, TASK_VERSION))


def uneven(documents=400, classes=4, **how):
    """Texts and labels in which the first class is a quarter as frequent as the others."""
    frame = topic_frame(documents, classes, **{"signal": 0.12} | how)
    frame = frame[(frame["label"] != "class0") | (frame.index % 4 == 0)]
    return list(frame["text"]), list(frame["label"])


def several_labels(documents=300):
    """Each document joins two texts, and has the labels of both."""
    texts, labels = uneven(2 * documents, 5, signal=0.25, length=15)
    pairs = range(0, len(texts) - 1, 2)
    return [" ".join(texts[k : k + 2]) for k in pairs], [tuple({*labels[k : k + 2]}) for k in pairs]


def class_vectors(labels, signal, width=24, seed=0):
    """Noise around one direction for each class."""
    rng, index = np.random.default_rng(seed), np.unique(labels, return_inverse=True)[1]
    centres = rng.normal(size=(index.max() + 1, width))
    return signal * centres[index] + rng.normal(size=(len(labels), width))


def pooled_f1(labels, decisions, merge=None):
    """scikit-learn's macro F1 of single labels, with each decision weighted by its share."""
    documents, chosen, shares = sparse.find(decisions)
    merge = np.arange(labels.shape[1]) if merge is None else merge
    truth = labels.indices[documents]
    return f1_score(merge[truth], merge[chosen], average="macro", sample_weight=shares)
