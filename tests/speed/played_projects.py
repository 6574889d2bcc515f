"""Labelling projects that are played through on the fresh corpora, for tests.speed.plans.

A third of a corpus is held out as the truth. The project starts with 300 random labels, and then
chooses its labels by margin from the rest. It is scored as `textgauge score` would score its file:
the rows stay in their order, and nothing says which of them were chosen.
"""

import pickle
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tests.conftest import SHARED
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.task.building import build_tasks, embed_corpus, first_tasks
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.labelling.survey import Survey
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.models import BOTH, MODELS, WORDS
from textgauge.bench.task.results import RANDOM, TaskKey, TaskRun
from textgauge.maintenance.forecast.projects import label_by_margin
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.vector_cache import StoredVectors

PILOT, STOPS = 300, (500, 700, 1000, 1500)
PILOTS, PROJECTS = {WORDS: 4, BOTH: 2}, {WORDS: 2, BOTH: 1}  # the first pilots become projects
OTHER_LANGUAGES = {"bn", "cs", "fa", "he", "it", "nl", "pl", "pt", "sv", "th", "vi"}


class Round(NamedTuple):
    today: Today
    true_f1: float  # over the classes that today's F1 counts
    true_f1_of_all: float  # over every class of the held-out documents


class Played(NamedTuple):
    corpus: str
    model: str
    truth: TaskRun  # the whole corpus's random curve
    pilots: list[TaskRun]
    rounds: list[list[Round]]  # of each pilot, beginning with itself


def fresh_corpora():
    return sorted((SHARED / "fresh").glob("*.parquet"))


def played(folder, model):
    """Each corpus is played once, and kept in the folder. Only English ones get embeddings."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, known in MODELS.items():  # no rank is waiting, so the quicker solver will do
        MODELS[name] = replace(known, uncompiled=None)
    for source in fresh_corpora():
        if model == BOTH and source.stem.rpartition("_")[2] in OTHER_LANGUAGES:
            continue
        if not (path := folder / f"{source.stem}-{model}.pickle").exists():
            path.write_bytes(pickle.dumps(tuple(_play(source, model))))
        yield Played(*pickle.loads(path.read_bytes()))


def _play(source, model):
    reading = read_corpus(source)
    corpus, embedded = replace(reading.corpus, parts=None), None
    if model == BOTH:
        how = {"limit": len(corpus), "cache": StoredVectors(Registry(), None), "jobs": 1}
        embedded = embed_corpus(corpus, STANDARD, choose_embedder("default", reading), **how)
    whole = build_tasks(corpus, STANDARD, MODELS[model], embedded)[""]
    pilots, rounds = [], []
    for seed in range(PILOTS[model]):
        order = np.random.default_rng(seed).permutation(len(corpus))
        test, first, rest = np.split(order, [len(order) // 3, len(order) // 3 + PILOT])
        project = np.concatenate([first, rest])
        stops = [stop for stop in STOPS if stop < 0.8 * len(project) and seed < PROJECTS[model]]
        inside = whole.take(np.flatnonzero(np.isin(whole.documents.rows, project)))
        states = [np.sort(rows) for rows in (first, *label_by_margin(inside, first, stops))]
        pilots.append(_curve(_task(corpus, states[0], model, embedded)))
        rounds.append([_round(corpus, embedded, rows, project, test) for rows in states])
    return Played(source.stem, model, _curve(whole), pilots, rounds)


def _curve(task):
    return run_curve(task, TaskKey("", task.model.name, "", RANDOM, TASK_VERSION))


def _task(corpus, rows, model, embedded):
    part = corpus.take(rows.tolist())
    return build_tasks(part, STANDARD, MODELS[model], embedded and embedded.among(rows))[""]


def _round(corpus, embedded, rows, project, test):
    rest, labelled = np.setdiff1d(project, rows), corpus.take(rows.tolist())
    pool = replace(corpus.take(rest.tolist()), labels=[()] * len(rest))
    tasks, own = first_tasks(labelled, STANDARD), None
    survey = Survey(labelled, pool, None, STANDARD, tasks)
    if embedded:
        own = embedded.among(rows)._replace(pool=embedded.vectors[rest[survey.sample_positions]])
        tasks = build_tasks(labelled, STANDARD, MODELS[BOTH], own)
    today = survey.today(tasks, own, jobs=1)[""]

    project = survey.project("", own)
    counts, vectors = count_terms(corpus, STANDARD.terms), embedded and embedded.vectors
    scores = project.classifier.scores(project.representation.features(counts, vectors, test))
    decided = dict(zip(project.task.classes, project.classifier.decide(scores).T, strict=True))
    f1 = {}
    for name in {label for row in test for label in corpus.labels[row]}:
        truth = np.array([name in corpus.labels[row] for row in test])
        named = decided.get(name, np.zeros(len(test), bool))
        f1[name] = plain_f1(np.sum(truth & named), np.sum(truth ^ named))
    counted = [value for name, value in f1.items() if name in (today.class_f1 or f1)]
    return Round(today, np.mean(counted), np.mean(list(f1.values())))
