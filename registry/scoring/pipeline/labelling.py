"""The steps of `next` and `predict`. Like the label check, they store no result."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings.embedders import VectorCache
from textgauge.bench.task.answers import read_answers
from textgauge.bench.task.features import Indices
from textgauge.bench.task.labelling.prediction import Predicted, predict_pool
from textgauge.bench.task.labelling.project import Project, pool_corpus
from textgauge.bench.task.labelling.selection import next_batch, shortlist
from textgauge.registry.scoring.pipeline.embedding import EmbeddingStep
from textgauge.registry.scoring.pipeline.events import Event
from textgauge.registry.scoring.pipeline.predictions import unknown_answers
from textgauge.registry.scoring.request import ScoreRequest

_WORDS_ALONE = (
    "The classifier reads words alone. Embeddings save labels: run this again when the hub can be "
    "reached, or give a model's folder to"
)


class Chosen(NamedTuple):
    positions: Indices  # in the pool, the most useful first
    project: Project


def choose_batch(
    reading: Reading, request: ScoreRequest, cache: VectorCache, count: int
) -> Generator[Event, None, Chosen]:
    project = yield from _on_words(reading, request)
    embedding = EmbeddingStep(reading, request, cache)
    if project.task:  # a random batch needs no model
        yield from embedding.choose_model()
    if embedding.has_model:
        candidates = shortlist(project, max(request.embed_limit, 10 * count))
        vectors = yield from embedding.embed_project(candidates, _WORDS_ALONE)
        if vectors is not None:
            pool = project.pool.take(candidates.tolist())
            rows = np.concatenate([np.arange(len(project.labelled)), project.pool_rows[candidates]])
            answers = [column.take(rows) for column in project.answers]
            project = Project(project.labelled, pool, project.protocol, vectors, answers)
            return Chosen(candidates[next_batch(project, count)], project)
    return Chosen(next_batch(project, count), project)


def predict_labels(
    reading: Reading, request: ScoreRequest, cache: VectorCache
) -> Generator[Event, None, tuple[Predicted, Project]]:
    project = yield from _on_words(reading, request)
    if project.task is None:
        raise TextgaugeError(
            "There is nothing to learn from yet: that takes labels of at least two classes. "
            "`textgauge next` writes a first batch to label."
        )
    embedding = EmbeddingStep(reading, request, cache)
    yield from embedding.choose_model()
    vectors = yield from embedding.embed_project(np.arange(len(reading.pool)), _WORDS_ALONE)
    if vectors is not None:
        project = Project(
            project.labelled, project.pool, project.protocol, vectors, project.answers
        )
    return predict_pool(project, request.jobs), project


def _on_words(reading: Reading, request: ScoreRequest) -> Generator[Event, None, Project]:
    if not len(reading.pool):
        raise TextgaugeError(
            f"Every document of {reading.name} has a label already. Add rows with an empty label, "
            "or give a file of unlabelled documents to ",
            Option("pool"),
            ".",
        )
    if reading.by:
        raise TextgaugeError(
            "One classifier chooses and predicts for all rows, so leave out ", Option("by"), "."
        )
    protocol = request.chosen_protocol
    answers = read_answers(reading, protocol)
    for column in answers if len(reading.corpus) else ():
        yield from unknown_answers(column, len(column.classes))
    return Project(reading.corpus, pool_corpus(reading.pool), protocol, answers=answers)
