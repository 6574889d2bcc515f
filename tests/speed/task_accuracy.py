"""Whether the whole task's numbers can be trusted, on the shipped corpora.

    python -m tests.speed.task_accuracy peers SCRATCH         against scikit-learn's classifiers
    python -m tests.speed.task_accuracy samples               samples, flipped or shuffled labels
    python -m tests.speed.task_accuracy deletion [--seed N]   one row less

SCRATCH is the folder of `textgauge rebuild`, whose cached vectors spare embedding again.
"""

import argparse
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

import textgauge
from tests.conftest import SHARED
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import VectorCache, choose_embedder
from textgauge.bench.task import scores
from textgauge.bench.task.building import build_tasks, embed_corpus, first_tasks
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.models import BOTH, MODELS, WORDS
from textgauge.bench.task.results import RANDOM, TaskKey
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.workflows.sources import from_catalog

SIZES = (128, 1024, 4096)
FOREIGN = ("thucnews_titles_zh", "afrisenti_ha")
# The learner's constants were chosen on these. The others are a fair test of them.
SEEN = """ag_news_test banking77 cola trec_questions trec_questions_fine sst5 sst2 liar sms_spam
    dair_emotion massive_intent_part mpqa amazon_counterfactual_en financial_phrasebank acl_arc
    astd_ar afrisenti_sw afrisenti_ha tweeteval_emoji_sample tweeteval_irony germeval2018_de
    goemotions reuters10 reuters_modapte rcv1_subsets clickbait thucnews_titles_zh""".split()  # noqa: SIM905


def read(name):
    return from_catalog(catalog()[name], ReadOptions(), SHARED / "corpora").reading


def shipped(home=None):
    table = textgauge.results(home=home).task()
    return table[[not catalog()[name].by for name in table["corpus"]]]


def curve(corpus, embedded=None):
    run = run_curve(
        build_tasks(corpus, STANDARD, MODELS[BOTH if embedded else WORDS], embedded)[""],
        TaskKey("", WORDS, "", RANDOM, TASK_VERSION),
    )
    return pd.Series(scores.macro_f1(run).value, run.sizes), scores.chance(run)


def difficulty(corpus):
    f1, chance = curve(corpus)
    return min(1, (1 - f1[1000]) / (1 - chance))


def rows_of(corpus, rows):
    matrix = None if corpus.matrix is None else corpus.matrix[rows]
    texts = corpus.texts and [corpus.texts[row] for row in rows]
    return Corpus([corpus.labels[row] for row in rows], texts, matrix)


def beside(task, x, peer):
    """Our F1 and the peer's, from the same labels, on up to 3,000 documents of three folds."""
    held_out = np.concatenate([task.split(fold)[1] for fold in range(3)])
    pool, held_out = task.order()[~np.isin(task.order(), held_out)], held_out[:3000]
    labels = task.labels.toarray()
    judged = labels[held_out].any(axis=0)
    for size in (size for size in SIZES if size <= len(pool)):
        classifier = task.train(rows := pool[:size])
        ours = classifier.decide(classifier.scores(task.features.take(held_out)))
        if task.multi_label:
            theirs = OneVsRestClassifier(peer).fit(x[rows], labels[rows]).predict(x[held_out])
        else:
            chosen = peer.fit(x[rows], labels[rows].argmax(axis=1)).predict(x[held_out])
            theirs = np.eye(labels.shape[1], dtype=bool)[chosen]
        truth = labels[held_out][:, judged]
        yield (
            size,
            *(f1_score(truth, found[:, judged], average="macro") for found in (ours, theirs)),
        )


def peers(options):
    stored, found, paired = shipped(options.scratch), [], {}
    curves = textgauge.results(home=options.scratch).task_curves()
    curves = curves[(curves["selection"] == RANDOM) & ~curves["forecast"]]
    curves = curves.pivot_table("macro_f1", ["corpus", "labels"], "model").dropna()
    gains = curves["words+embeddings"] - curves["words"]
    for name, models in stored.groupby("corpus")["model"]:
        reading = read(name)
        task = first_tasks(reading.corpus, STANDARD)[""]
        svm = LinearSVC(class_weight="balanced")
        facts = name, name in SEEN, task.multi_label
        words = task.features.words[:, :-1]
        words.indices, words.indptr = sparse.safely_cast_index_arrays(words)  # for liblinear
        found += [("words", *facts, *row) for row in beside(task, words, svm)]
        if len(models) > 1 or name in FOREIGN:
            cache = StoredVectors(Registry(options.scratch), None)
            embedder, limit = (
                choose_embedder("default", reading),
                5000 if name in FOREIGN else 10_000,
            )
            embedded = embed_corpus(
                reading.corpus, STANDARD, embedder, limit=limit, cache=cache, jobs=2
            )
            task = build_tasks(
                reading.corpus, STANDARD, MODELS[BOTH if embedded else WORDS], embedded
            )[""]
            vectors = embedded.vectors[np.searchsorted(embedded.rows, task.documents.rows)]
            logistic = LogisticRegression(C=10, class_weight="balanced", max_iter=300)
            found += [("both", *facts, *row) for row in beside(task, np.float32(vectors), logistic)]
            if name in FOREIGN or len(embedded.rows) < len(reading.corpus):
                # The stored curve on words has other documents, and so other draws of labels.
                words = curve(rows_of(reading.corpus, embedded.rows))[0]
                if name in FOREIGN:
                    both = curve(reading.corpus, embedded)[0]
                else:
                    both = curves.loc[name, "words+embeddings"]
                paired[name] = (both - words).dropna()
            else:
                paired[name] = gains[name]
    columns = ["model", "corpus", "seen", "multi_label", "labels", "ours", "peer"]
    table = pd.DataFrame(found, columns=columns).assign(
        gap=lambda rows: rows["ours"] - rows["peer"]
    )
    for keys in (["model"], ["model", "labels"], ["model", "seen"], ["model", "multi_label"]):
        means = {name: (name, "mean") for name in ("ours", "peer", "gap")}
        print(table.groupby(keys).agg(corpora=("corpus", "nunique"), **means).round(3), "\n")
    for how, added in (("as stored", gains), ("on the same documents", pd.concat(paired))):
        added = added[added.index.get_level_values(1).isin(SIZES)]
        print(f"The least that embeddings add to words, {how}:", added.nsmallest(5), sep="\n")
        print("As a mean of the sizes:", added.groupby(level=0).mean().nsmallest(3), sep="\n")
    print(added[list(FOREIGN)].round(3))


def samples(options):
    stored, rng, found = shipped(), np.random.default_rng(0), []
    chosen = stored.query("model == 'words' and classes <= 30 and documents > 2000")
    for name, whole in zip(chosen["corpus"], chosen["difficulty"], strict=True):
        corpus = read(name).corpus
        sample = rows_of(corpus, rng.choice(len(corpus), 2000, replace=False))
        row = {"corpus": name, "whole": whole, 0: difficulty(sample)}
        order, labels = rng.permutation(2000), list(sample.labels)
        for done, percent in ((0, 5), (5, 10), (10, 15)):
            for k in order[20 * done : 20 * percent]:
                labels[k] = (rng.choice([c for c in sample.classes if c not in labels[k]]),)
            row[percent] = difficulty(replace(sample, labels=list(labels)))
        shuffled = replace(sample, labels=[sample.labels[k] for k in order])
        row["shuffled"] = difficulty(shuffled)
        row["shuffled copies"] = difficulty(rows_of(shuffled, np.tile(np.arange(400), 5)))
        found.append(row)
    table = pd.DataFrame(found).set_index("corpus")
    print(table.round(3).to_string(), table.mean().round(3), sep="\n")
    print(f"A sample is off by {(table[0] - table['whole']).abs().mean():.3f} on average.")
    rising = (table[[0, 5, 10, 15]].diff(axis=1).iloc[:, 1:] > 0).all(axis=1)
    print(
        f"Flips raise it each time on {rising.sum()} of {len(table)}; not on", *table.index[~rising]
    )


def deletion(options):
    """A sample's rows are in the corpus's order, and its first ones are deleted in turn."""
    rng, found = np.random.default_rng(options.seed), []
    for name in ("ag_news_test", "sst2", "trec_questions", "dair_emotion", "sms_spam", "banking77"):
        reading = read(name)
        rows = np.sort(rng.choice(len(reading.corpus), 500, replace=False))
        labels = [reading.corpus.labels[row] for row in rows]
        embedder, cache = choose_embedder("default", reading), Remembering()

        def points(rows, model, reading=reading, embedder=embedder, cache=cache):
            corpus, how = rows_of(reading.corpus, rows), {"limit": 500, "cache": cache, "jobs": 2}
            embedded = None if model == WORDS else embed_corpus(corpus, STANDARD, embedder, **how)
            return curve(corpus, embedded)[0].loc[100:].to_numpy()

        for model, tries in ((WORDS, 20), ("both", 5)):
            whole = points(rows, model)
            for k in range(tries):
                move = abs(points(np.delete(rows, k), model) - whole).max()
                found.append((name, model, labels.count(labels[k]), move))
    table = pd.DataFrame(found, columns=["corpus", "model", "class_size", "move"])
    print(table.groupby(["corpus", "model"])["move"].agg(["mean", "max"]).round(4))
    print(f"Over 0.01 in {(table['move'] > 0.01).sum()} of {len(table)} tries. The largest moves:")
    print(table.nlargest(5, "move").round(4).to_string(index=False))


class Remembering(VectorCache, dict):
    def find(self, model, keys):
        return dict(self)

    def keep(self, model, vectors):
        self.update(vectors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for command in (peers, samples, deletion):
        commands.add_parser(command.__name__).set_defaults(run=command)
    commands.choices["peers"].add_argument("scratch")
    commands.choices["deletion"].add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # of classes that a small training set lacks
    with threadpool_limits(1):
        options.run(options)


if __name__ == "__main__":
    main()
