"""Whether the label check and `compare` can be trusted, on samples of the shipped corpora.

    python -m tests.speed.label_check flips SCRATCH     finding and counting 5% of flipped labels
    python -m tests.speed.label_check compare           the alarms of `compare`, true and false
    python -m tests.speed.label_check cost              the time and memory of `textgauge check`

`flips` runs cleanlab too, if the extra `peer` is installed. SCRATCH is a data folder that keeps the
vectors; that of `textgauge rebuild` has them already.
"""

import argparse
import tempfile
import warnings
import zlib
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from threadpoolctl import threadpool_limits

from tests.checking import check_of
from tests.speed.growth import spliced
from tests.speed.processes import TEXTGAUGE, measure, score
from tests.speed.task_accuracy import read, rows_of
from tests.speed.whole_task import sample
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.building import Embedded, embed_corpus, first_tasks
from textgauge.bench.task.check.checking import CheckedGroup
from textgauge.bench.task.check.comparing import WORSE, compare
from textgauge.bench.task.check.overlap import macro_f1
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.folds import hashed_sample
from textgauge.bench.task.running import cross_validate
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.vector_cache import StoredVectors

SIZES, FLIPPED = (500, 3000), 0.05
KINDS = ("any", "nearest")
# The noise model's fit was last adjusted on these.
TUNED_ON = ("trec_questions_fine", "sst2", "sst5", "snips", "tweeteval_emotion", "subj", "hwu64")
COMPARED = (
    *("ag_news_test", "sms_spam", "trec_questions", "sst2", "dair_emotion", "sst5", "liar"),
    "massive_intent_part",
)


def english_corpora():
    """Every English corpus with no groups and enough documents."""
    for name, entry in catalog().items():
        if entry.english_prose and not entry.by and entry.size and entry.size[0] >= max(SIZES):
            yield name


def samples(name, scratch):
    """For each size, the texts, labels and vectors of a random sample. Nothing if multi-label."""
    reading = read(name)
    if any(len(labels) != 1 for labels in reading.corpus.labels):
        return
    embedder = choose_embedder("default", reading)
    for size in sorted(SIZES, reverse=True):
        rows = hashed_sample(count_terms(reading.corpus).fingerprints, size)
        corpus = rows_of(reading.corpus, rows)
        cache = StoredVectors(Registry(scratch), corpus.content_hash)
        vectors = embed_corpus(corpus, STANDARD, embedder, limit=size, cache=cache, jobs=1).vectors
        yield corpus.texts, np.array([label for [label] in corpus.labels]), np.float32(vectors)


def flip(labels, seed, vectors=None):
    """5% of the labels changed: to any other class, or to the one with the nearest mean vector."""
    rng, (names, number) = np.random.default_rng(seed), np.unique(labels, return_inverse=True)
    rows = rng.choice(len(labels), round(FLIPPED * len(labels)), replace=False)
    if vectors is None:
        number[rows] = (number[rows] + rng.integers(1, len(names), len(rows))) % len(names)
    else:
        means = np.array([vectors[number == k].mean(axis=0) for k in range(len(names))])
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        number[rows] = (means @ means.T - 9 * np.eye(len(names))).argmax(axis=1)[number[rows]]
    return names[number]


def flipped(name, labels, vectors, kind):
    seed = zlib.crc32(f"{name} {len(labels)} {kind}".encode())
    return flip(labels, seed, vectors if kind == "nearest" else None)


def checked(texts, labels, vectors=None):
    embedded = None if vectors is None else Embedded(np.arange(len(texts)), vectors)
    return check_of((texts, list(labels)), embedded, ReadOptions(exact_labels=True))


def our_scores(check):
    """As `textgauge check --all` gives them. A document that was not checked comes last."""
    scores = np.zeros(check.reading.input_row_count)
    for document in check.documents(every=True):
        scores[document["row"] - 1] = document.get("score", 0)
    return scores


def cleanlab_scores(labels, vectors):
    from cleanlab.rank import get_label_quality_scores

    number = np.unique(labels, return_inverse=True)[1]
    model, folds = (
        LogisticRegression(C=10, max_iter=1000),
        StratifiedKFold(5, shuffle=True, random_state=0),
    )
    chances = cross_val_predict(model, vectors, number, cv=folds, method="predict_proba")
    return -get_label_quality_scores(number, chances)


def flip_cases(name, texts, labels, vectors):
    clean = checked(texts, labels, vectors)
    [group] = clean.groups
    for kind in KINDS:
        noisy = flipped(name, labels, vectors, kind)
        check, wrong = checked(texts, noisy, vectors), noisy != labels
        peer = cleanlab_scores(noisy, vectors) if find_spec("cleanlab") else None
        before, after = (each.summary()["estimated_wrong"] for each in (clean, check))
        yield {
            "corpus": name,
            "size": len(texts),
            "kind": kind,
            "ours": average_precision_score(wrong, our_scores(check)),
            "cleanlab": np.nan if peer is None else average_precision_score(wrong, peer),
            "clean_f1": macro_f1(group.task.labels, group.held_out.decisions),
            "clean_estimate": before,
            "rise": (after - before) / wrong.sum(),
        }


def flips(options):
    found = []
    for name in options.corpus or english_corpora():
        for drawn in samples(name, options.scratch):
            found += flip_cases(name, *drawn)
            print(pd.DataFrame(found[-len(KINDS) :]).round(3).to_string(header=False), flush=True)
    table = pd.DataFrame(found).assign(tuned_on=lambda rows: rows["corpus"].isin(TUNED_ON), all="")
    print("Mean average precision")
    for keys in (["all"], ["kind"], ["size", "kind"], ["tuned_on"]):
        means = table.groupby(keys).agg(
            corpora=("corpus", "nunique"), ours=("ours", "mean"), cleanlab=("cleanlab", "mean")
        )
        print(means.assign(ratio=means["ours"] / means["cleanlab"]).round(3), "\n")
    print("cleanlab is ahead in", (table["cleanlab"] > table["ours"]).sum(), "of", len(table))
    easy = table[table["clean_f1"] > 0.85].assign(close=lambda rows: abs(rows["rise"] - 1) <= 1 / 3)
    print("The estimate's rise over the number flipped, where the clean F1 is above 0.85")
    print(easy.groupby(["size", "kind"])["rise"].agg(["size", "mean", "min", "max"]).round(2))
    print(f"Within a third in {easy['close'].sum()} of {len(easy)} cases. Not in:")
    print(easy[~easy["close"]].round(2).to_string())


def predictions(texts, labels):
    """What scoring stores for `compare`, less the difficulty, which no verdict rests on."""
    corpus = Corpus([(str(label),) for label in labels], list(texts))
    task = first_tasks(corpus, STANDARD)[""]
    group = CheckedGroup("", task, cross_validate(task, jobs=1), None)
    with mock.patch(f"{Predictions.__module__}.label_counts", return_value=[]):
        return Predictions.of([group])


def alarms(options):
    totals = np.zeros(2, int)
    for name in (names := options.corpus or COMPARED):
        corpus, rng = read(name).corpus, np.random.default_rng(1)
        found = np.zeros(2, int)
        for attempt in range(options.tries):
            if attempt % 5 == 0:  # another sample, so that no one sample's luck decides
                drawn = rows_of(corpus, rng.choice(len(corpus), 1500, replace=False))
                texts, labels = np.array(drawn.texts, object), np.array(drawn.labels)[:, 0]
                old = predictions(texts, labels)
                found[0] += compare(old, predictions(texts, flip(labels, attempt))).verdict == WORSE
            kept = rng.permutation(1500)[15:]
            found[1] += compare(old, predictions(texts[kept], labels[kept])).verdict == WORSE
        totals += found
        print(name, _alarms(found, options.tries, 1), flush=True)
    print("In all,", _alarms(totals, options.tries, len(names)))


def _alarms(found, tries, corpora):
    return (
        f"worse with 5% flipped in {found[0]} of {-(-tries // 5) * corpora} tries, "
        f"and with 1% fewer rows in {found[1]} of {tries * corpora}"
    )


def cost(options):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        spliced("ag_news_test", 200_000).to_parquet(large := folder / "large.parquet")
        paths = {
            "5,000 news items, 4 classes": sample(folder, "ag_news_test", 5000),
            "5,000 queries, 77 classes": sample(folder, "banking77", 5000),
            "200,000 news items, 4 classes": large,
        }
        for title, path in paths.items():
            arguments = "check", path, "--embeddings", "none", "--output", folder / "suspects.csv"
            print(title, measure([*TEXTGAUGE, *arguments], folder / "home"), flush=True)
        path = sample(folder, "massive_intent_part", 7000, 30)
        for methods in ("task", "check"):
            spent = score(path, "--methods", methods, "--embeddings", "none")
            print(f"score --methods {methods}, 7,000 commands, 30 classes", spent, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for name, run in {"flips": flips, "compare": alarms, "cost": cost}.items():
        commands.add_parser(name).set_defaults(run=run)
    commands.choices["flips"].add_argument("scratch")
    commands.choices["compare"].add_argument("--tries", type=int, default=20)
    for name in ("flips", "compare"):
        commands.choices[name].add_argument("--corpus", action="append")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # of classes with fewer documents than folds
    with threadpool_limits(1):
        options.run(options)


if __name__ == "__main__":
    main()
