"""Made-up corpora whose difficulty is under the test's control."""

import numpy as np
import pandas as pd

from textgauge.bench.corpora.corpus import Corpus


def topic_frame(documents=300, classes=3, *, signal=0.2, length=30, vocabulary=600, seed=0):
    """Texts of Zipf words; a share `signal` of each comes from 40 words that its class favours."""
    rng = np.random.default_rng(seed)
    letters = np.array(list("bcdfghjklmnpqrtvwxz"))
    words = np.array(["".join(rng.choice(letters, 7)) for _ in range(vocabulary)])
    zipf = 1 / np.arange(1, vocabulary + 1)
    topics = rng.integers(vocabulary // 10, vocabulary, (classes, 40))
    labels = rng.permutation(documents) % classes
    common = rng.choice(vocabulary, (documents, length), p=zipf / zipf.sum())
    topical = topics[labels[:, None], rng.integers(0, 40, (documents, length))]
    chosen = np.where(rng.random((documents, length)) < signal, topical, common)
    return pd.DataFrame(
        {"text": [" ".join(words[row]) for row in chosen], "label": [f"class{k}" for k in labels]}
    )


def as_corpus(frame, **roles):
    return Corpus(labels=[(label,) for label in frame["label"]], texts=list(frame["text"]), **roles)


def topic_corpus(*args, **kwargs):
    return as_corpus(topic_frame(*args, **kwargs))
