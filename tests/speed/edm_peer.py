"""The other published measure of difficulty, on the corpora of the shipped fine-tuning.

    pip install edm
    python -m tests.speed.edm_peer CORPORA

It writes registry/queries/task/edm.csv, which the page “Across corpora” reads. `edm` is given the
texts and labels that our models get: all of them, as its authors do, and the learner's own 1,000.
"""

import contextlib
import io
import sys

import numpy as np
import pandas as pd
from edm import datastructures
from edm.report.report_creator import get_difficulty_estimate

from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task.building import first_tasks, texts_of
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.maintenance.rebuilding import fine_tuning_steps
from textgauge.registry.queries.task import learner_evidence
from textgauge.workflows.sources import from_catalog

HEADING = """\
# The difficulty of Collins, Rozanov & Zhang (2018), as their package edm 0.0.4 computes it, on all
# of a corpus and on the 1,000 documents of the fine-tuning. Made by tests/speed/edm_peer.py.
"""


def edm_difficulty(corpus, task, rows):
    texts = texts_of(corpus, task.documents.rows[rows], STANDARD)
    labels = np.array(task.classes)[task.labels[rows].indices].tolist()
    with contextlib.redirect_stdout(io.StringIO()):
        counts = datastructures.get_bags_of_words(texts, labels)[:3]
        return {name: value for name, value, _ in get_difficulty_estimate(*counts)}["Difficulty"]


def measure(name, folder):
    corpus = from_catalog(catalog()[name], ReadOptions(), folder).reading.corpus
    [task] = first_tasks(corpus, STANDARD).values()
    trained_on = task.split(task.fold_numbers[0])[0][:DIFFICULTY_LABELS]
    return {
        "corpus": name,
        "content_hash": corpus.content_hash[:16],
        "edm": edm_difficulty(corpus, task, np.arange(len(task))),
        "edm_1000": edm_difficulty(corpus, task, trained_on),
    }


if __name__ == "__main__":
    table = pd.DataFrame([measure(step.corpus, sys.argv[1]) for step in fine_tuning_steps()])
    text = HEADING + table.to_csv(index=False, float_format="%.4f", lineterminator="\n")
    learner_evidence.EDM_FIGURES.write_text(text, encoding="utf-8")
    print(text)
