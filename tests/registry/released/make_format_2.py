"""Writes `format_2.tar.xz`: a data folder, a bundle and frames, as commit f0a855b makes them.

Run it in a checkout of that commit:

    PYTHONPATH=. TEXTGAUGE_REFERENCE=off python PATH/make_format_2.py
"""

from contextlib import suppress

import numpy as np
from writing import FEW, texts, writing

import textgauge
from tests.registry.stored import interrupt
from tests.scoring import score_with, submit_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import cancel_job

FRAMES = ["curves", "problems", "task", "task_curves", "task_classes", "checks"]


class Letters:
    def encode(self, texts):
        return np.array([[text.count(letter) + 1 for letter in "bcdfghjk"] for text in texts])


with writing("format_2.tar.xz", FRAMES, embeddings=Letters()):
    registry, vectors = Registry(), np.random.default_rng(0).normal(size=(90, 4))
    textgauge.score("grouped.csv", by="site", methods="task,check", embeddings="none")
    with suppress(KeyboardInterrupt):  # a replacement that was cut off
        corrected = read_corpus(texts("corrected", 7))
        score_with(registry, corrected, name="plain", replace=True, on_progress=interrupt, **FEW)
    submit_with(registry, texts("waiting", 4), name="waiting", methods="task", embeddings=vectors)
    submit_with(registry, texts("newer", 5), name="grouped", replace=True, **FEW)
    cancel_job(registry, submit_with(registry, texts("cancelled", 6), name="cancelled", **FEW))
