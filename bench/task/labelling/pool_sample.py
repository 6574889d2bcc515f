"""A sample of a corpus's unlabelled documents, which stands for all of them."""

import zlib
from typing import NamedTuple

import numpy as np

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.features import Features, Indices
from textgauge.bench.task.folds import hashed_sample
from textgauge.bench.task.labelling.apart import Sample
from textgauge.bench.task.labelling.project import Project
from textgauge.bench.task.task import Task

MIN_POOL = 100  # documents; fewer rows without a label are gaps in the file, and no pool
SAMPLE_SIZE = 2000


class TaskWithPool(NamedTuple):
    """Labelled documents and others, with the same features."""

    task: Task
    pool: Features
    documents: Sample  # the task's and then the pool's

    @classmethod
    def of(cls, project: Project) -> "TaskWithPool":
        assert project.task is not None
        rows = np.concatenate([project.task.documents.rows, project.pool_rows])
        copies = copy_groups(project.everything, project.protocol.terms)
        documents = Sample(project.features(rows), copies[rows])
        pool = documents.features.take(np.arange(len(project.task), len(rows)))
        return cls(project.task, pool, documents)


def sample_of(pool: Corpus) -> Indices:
    """Drawn by a hash of each text, so that a later round finds most of them embedded."""
    if len(pool) < MIN_POOL:
        return np.empty(0, np.intp)
    if pool.texts is None:
        return hashed_sample(count_terms(pool).fingerprints, SAMPLE_SIZE)
    # Counting the terms of a large pool would take most of the time.
    hashes = [zlib.crc32(text.encode(errors="replace")) for text in pool.texts]
    return hashed_sample(np.array(hashes, np.uint64), SAMPLE_SIZE)
