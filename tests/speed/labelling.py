"""Labels saved by `next`, beside small-text, and the calibration of `predict`.

    python -m tests.speed.labelling FOLDER [--words NAME,NAME] [--seeds N]

FOLDER holds corpora as Parquet files. Three tenths of each are held out, with their near copies.
From a pilot of 300 random labels, seven batches of 100 are chosen. English corpora get the default
embedding, and those named by --words do not. small-text takes part if it is installed.
"""

import argparse
import warnings
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.building import embed_corpus
from textgauge.bench.task.folds import fold_of
from textgauge.bench.task.labelling.prediction import acceptable, predict_pool
from textgauge.bench.task.labelling.project import Project
from textgauge.bench.task.labelling.selection import next_batch
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.vector_cache import StoredVectors

PILOT, BATCH, LAST = 300, 100, 1000
CHOSEN_SIZES = np.arange(PILOT, LAST + 1, BATCH)
RANDOM_SIZES = np.geomspace(500, 5600, 60)


class Simulation:
    def __init__(self, corpus, vectors, seed):
        self.corpus, self.vectors = corpus, vectors
        is_test = fold_of(copy_groups(corpus), seed + 100) < 3
        self.test = np.flatnonzero(is_test)
        self.order = np.random.default_rng(seed).permutation(np.flatnonzero(~is_test))
        self.binarizer = MultiLabelBinarizer().fit([corpus.labels[row] for row in self.test])
        self.truth = self.binarizer.transform([corpus.labels[row] for row in self.test])

    def project(self, labelled):
        waiting = np.setdiff1d(self.order, labelled)
        texts, labels = self.corpus.texts, self.corpus.labels
        known = Corpus([labels[row] for row in labelled], [texts[row] for row in labelled])
        pool = Corpus([()] * len(waiting), [texts[row] for row in waiting])
        vectors = None if self.vectors is None else self.vectors[np.r_[labelled, waiting]]
        return Project(known, pool, STANDARD, vectors), waiting

    def features(self, project, rows):
        return project.representation.features(count_terms(self.corpus), self.vectors, rows)

    def f1(self, project):
        classifier, classes = project.classifier, np.array(project.task.classes)
        chosen = classifier.decide(classifier.scores(self.features(project, self.test)))
        return self.f1_of([classes[row] for row in chosen])

    def f1_of(self, labels):
        chosen = self.binarizer.transform(labels)
        return f1_score(self.truth, chosen, average="macro", zero_division=0)

    def calibration(self, project, waiting):
        predicted = predict_pool(project, jobs=1)
        truth = [set(self.corpus.labels[row]) for row in waiting]
        right = np.array([set(a) == b for a, b in zip(predicted.labels, truth, strict=True)])
        bins = np.array_split(np.argsort(predicted.confidence), 10)
        gaps = [abs(predicted.confidence[rows].mean() - right[rows].mean()) for rows in bins]
        accepted = acceptable(predicted, 0.95)
        return np.mean(gaps), right[accepted].mean() if accepted.sum() >= 100 else np.nan

    def small_text(self, x):
        """Its linear SVM with breaking ties, as in its own examples. Returns the last F1."""
        import small_text as peer

        names, y = np.unique([own[0] for own in self.corpus.labels], return_inverse=True)
        factory = peer.SklearnClassifierFactory(peer.ConfidenceEnhancedLinearSVC(), len(names))
        pool = peer.SklearnDataset(x[self.order], y[self.order], target_labels=np.unique(y))
        learner = peer.PoolBasedActiveLearner(factory, peer.BreakingTies(), pool)
        learner.initialize_data(np.arange(PILOT), pool.y[:PILOT])
        for _ in CHOSEN_SIZES[1:]:
            learner.update(pool.y[learner.query(BATCH)])
        return self.f1_of(names[learner.classifier.model.predict(x[self.test])][:, None])


def simulate(corpus, vectors, seed):
    run, found = Simulation(corpus, vectors, seed), {}
    labelled, chosen = run.order[:PILOT], []
    for size in CHOSEN_SIZES:
        project, waiting = run.project(labelled)
        chosen.append(run.f1(project))
        if size in (PILOT, LAST):
            found[f"error_{size}"], found[f"accuracy_{size}"] = run.calibration(project, waiting)
        labelled = np.r_[labelled, waiting[next_batch(project, BATCH)]]
    sizes = [n for n in (500, 1000, 1400, 2000, 2800, 4000) if n < 0.9 * len(run.order)]
    sizes.append(len(run.order))
    random = [run.f1(run.project(run.order[:size])[0]) for size in sizes]
    if find_spec("small_text") and not corpus.multi_label:
        tfidf = TfidfVectorizer().fit([corpus.texts[row] for row in run.order])
        found["usual"] = run.small_text(sparse.csr_matrix(tfidf.transform(corpus.texts)))
        ours = run.features(project, np.arange(len(corpus)))
        both = sparse.hstack([ours.words[:, :-1], sparse.csr_array(ours.embeddings)], "csr")
        found["same"] = run.small_text(sparse.csr_matrix(both))
    return found, chosen, np.interp(np.log(RANDOM_SIZES), np.log(sizes), random), sizes[-1]


def labels_to_reach(f1, sizes, curve):
    """Past either end of the curve, that end's labels, which understates a large saving."""
    rising = (np.maximum.accumulate(curve) + np.minimum.accumulate(curve[::-1])[::-1]) / 2
    return np.exp(np.interp(f1, rising + 1e-9 * np.arange(len(sizes)), np.log(sizes)))


def measure(path, on_words, seeds):
    reading = read_corpus(path)
    corpus, vectors = reading.corpus, None
    if not on_words:
        embedder, cache = choose_embedder("default", reading), StoredVectors(Registry(), None)
        vectors = embed_corpus(corpus, STANDARD, embedder, limit=10**9, cache=cache, jobs=1).vectors
    found, chosen, random, pools = zip(
        *(simulate(corpus, vectors, seed) for seed in range(seeds)), strict=True
    )
    row, chosen = dict(pd.DataFrame(found).mean()), np.mean(chosen, axis=0)
    matched = min(labels_to_reach(chosen[-1], RANDOM_SIZES, np.mean(random, axis=0)), min(pools))
    row |= {"f1": chosen[-1], "random": matched / LAST}
    for peer in {"usual", "same"} & row.keys():
        row[f"share_of_{peer}"] = labels_to_reach(row[peer], CHOSEN_SIZES, chosen) / LAST
    return row


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words", default="")
    parser.add_argument("--seeds", type=int, default=2)
    options, rows = parser.parse_args(), {}
    warnings.simplefilter("ignore")
    for path in sorted(options.folder.glob("*.parquet")):
        rows[path.stem] = measure(path, path.stem in options.words.split(","), options.seeds)
        print(
            path.stem, {name: round(float(v), 3) for name, v in rows[path.stem].items()}, flush=True
        )
    table = pd.DataFrame(rows).T
    ratios = table.filter(regex="random|share")
    print("Means:", table.drop(columns=ratios.columns).mean().round(3).to_dict())
    print("Geometric means:", np.exp(np.log(ratios).mean()).round(2).to_dict())
    if "usual" in table:
        print("Our curve ends at 1,000 labels, so a peer that is ahead counts as a share of 1.")
        print("F1 over small-text's:", (-table[["usual", "same"]].sub(table["f1"], axis=0)).mean())


if __name__ == "__main__":
    main()
