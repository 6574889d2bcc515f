"""Whether the label check can be trusted, on corpora that did not shape it.

    python -m tests.speed.label_check flips     finding and counting 5% of flipped labels
    python -m tests.speed.label_check real      the same for errors that people found
    python -m tests.speed.label_check swaps     counting the swaps between two distinct classes
    python -m tests.speed.label_check unaltered the estimate for corpora as they are
    python -m tests.speed.label_check cost      the time and memory of `textgauge check`

`flips` and `real` need cleanlab, from the extra `peer`. --scratch names a data folder that has the
vectors already, such as that of `textgauge rebuild`.
"""

import argparse
import tempfile
import warnings
import zlib
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits

from tests.speed.growth import spliced
from tests.speed.noisy_samples import FRESH, OTHER_LANGUAGES, flip, real_errors, shuffled
from tests.speed.processes import TEXTGAUGE, measure, score
from tests.speed.whole_task import sample
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task.building import first_tasks
from textgauge.bench.task.check.overlap import macro_f1
from textgauge.bench.task.running import cross_validate

SIZES, KINDS = (500, 1500), ("any", "nearest")
PEER_C = (1, 4, 16)
PEER_SCORES = ("self_confidence", "normalized_margin", "confidence_weighted_entropy")
DISTINCT_FROM = 0.9  # macro F1 on words between the two classes, before any swap
SWAPPED = (0.1, 0.25)


def our_scores(check, documents):
    """In the order of `textgauge check --all`."""
    scores = np.full(documents, -documents)
    scores[[row["row"] - 1 for row in check["documents"]]] = -np.arange(len(check["documents"]))
    return scores


def cleanlab_scores(drawn):
    """For each of its settings, from logistic regression on the words and the same embeddings."""
    from cleanlab.rank import get_label_quality_scores

    words = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), min_df=2, dtype=np.float32)
    x = sparse.hstack([words.fit_transform(drawn.texts), sparse.csr_array(drawn.vectors)], "csr")
    names, number = np.unique(drawn.labels, return_inverse=True)
    chances = {c: np.zeros((len(number), len(names))) for c in PEER_C}
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(x, number):
        model = LogisticRegression(max_iter=1000, warm_start=True)
        for c in PEER_C:
            model.set_params(C=c).fit(x[train], number[train])
            chances[c][np.ix_(test, model.classes_)] = model.predict_proba(x[test])
    return {
        f"C={c} {method}": -get_label_quality_scores(number, chances[c], method=method)
        for c in PEER_C
        for method in PEER_SCORES
    }


def precisions(drawn, wrong):
    """The check, and the average precision of its ranking and of the peer's."""
    check = drawn.check(every=True)
    scores = {"ours": our_scores(check, len(wrong)), **cleanlab_scores(drawn)}
    return check, {name: average_precision_score(wrong, each) for name, each in scores.items()}


def f1_on_words(drawn):
    corpus = Corpus([(label,) for label in drawn.labels], list(drawn.texts))
    task = first_tasks(corpus, STANDARD)[""]
    return macro_f1(task.labels, cross_validate(task, jobs=1).decisions)


def flip_cases(name, drawn):
    before, f1 = drawn.check()["estimated_wrong"], f1_on_words(drawn)
    for kind in KINDS:
        seed = zlib.crc32(f"{name} {len(drawn.labels)} {kind}".encode())
        noisy = flip(drawn.labels, seed, drawn.vectors if kind == "nearest" else None)
        check, found = precisions(drawn.relabelled(noisy), wrong := noisy != drawn.labels)
        rise = (check["estimated_wrong"] - before) / wrong.sum()
        yield {"corpus": name, "size": len(noisy), "kind": kind, "f1": f1, "rise": rise, **found}


def flips(options):
    found = []
    for name in options.corpus or FRESH:
        documents = shuffled(name, options.scratch)
        found += [row for size in SIZES for row in flip_cases(name, documents.take(slice(size)))]
    table = pd.DataFrame(found).assign(all="")
    settings = table.filter(like="C=")
    print("cleanlab's mean average precision", settings.mean().round(3), sep="\n")
    best = settings.mean().idxmax()
    for_the_kind = settings.groupby(table["kind"]).mean().idxmax(axis=1)
    table["cleanlab"] = table[best]
    table["cleanlab_by_kind"] = [row[for_the_kind[row["kind"]]] for _, row in table.iterrows()]
    print(f"Its best setting is {best}, and for each kind", for_the_kind.to_dict())
    for keys in (["all"], ["size", "kind"], ["corpus"]):
        means = table.groupby(keys)[["ours", "cleanlab", "cleanlab_by_kind"]].mean()
        print(means.assign(ratio=means["ours"] / means["cleanlab"]).round(3), "\n")
    print("cleanlab is ahead in", (table["cleanlab"] > table["ours"]).sum(), "of", len(table))
    print("The estimate's rise over the number flipped, by whether the clean F1 is above 0.85")
    print(_counted(table, table["f1"] > 0.85))


def real(options):
    drawn, truth = real_errors(options.scratch)
    check, found = precisions(drawn, wrong := drawn.labels != truth)
    print("Average precision. self_confidence ranks as plain logistic regression does.")
    print(pd.Series(found).round(3))
    first = wrong[[row["row"] - 1 for row in check["documents"][:100]]]
    print(f"{wrong.sum()} of {len(wrong)} labels are wrong, and {first.sum()} of the first 100.")
    print("The estimate is", check["estimated_wrong"])


def swapped(labels, pair, share):
    rng, noisy = np.random.default_rng(zlib.crc32(f"{pair} {share}".encode())), labels.copy()
    for label, other in (pair, pair[::-1]):
        own = np.flatnonzero(labels == label)
        noisy[rng.choice(own, round(share * len(own)), replace=False)] = other
    return noisy


def swap_cases(documents):
    """Up to 200 documents of either class, alone and among 400 of other classes."""
    sizes = pd.Series(documents.labels).value_counts()
    for pair in combinations(sizes[sizes >= 100].index[:3], 2):
        own = np.concatenate([np.flatnonzero(documents.labels == label)[:200] for label in pair])
        others = np.flatnonzero(~np.isin(documents.labels, pair))[:400]
        if f1_on_words(documents.take(own)) < DISTINCT_FROM:
            continue
        for rows in [own, np.concatenate([own, others])][: 1 + bool(len(others))]:
            drawn = documents.take(rows)
            variants = {"words": drawn._replace(vectors=None), "both": drawn}
            if drawn.vectors is None:
                variants = {"words, not English": drawn}
            for reads, each in variants.items():
                before = each.check()["estimated_wrong"]
                for share in SWAPPED:
                    noisy = swapped(each.labels, pair, share)
                    after = each.relabelled(noisy).check()["estimated_wrong"]
                    rise = (after - before) / (noisy != each.labels).sum()
                    case = {"pair": pair, "among_others": len(rows) > len(own)}
                    yield case | {"reads": reads, "share": share, "rise": rise}


def swaps(options):
    table = pd.DataFrame(
        row | {"corpus": name}
        for name in options.corpus or (*FRESH, *OTHER_LANGUAGES)
        for row in swap_cases(shuffled(name, options.scratch))
    )
    print(table["pair"].nunique(), "pairs of", table["corpus"].nunique(), "corpora")
    print("The estimate's rise over the number swapped")
    print(_counted(table, ["reads", "share"]))
    print("Not within a third")
    print(table[abs(table["rise"] - 1) > 1 / 3].round(2).to_string())


def _counted(table, by):
    rises = table.assign(within_a_third=abs(table["rise"] - 1) <= 1 / 3).groupby(by)
    return rises.agg(
        cases=("rise", "size"), within_a_third=("within_a_third", "sum"), median=("rise", "median")
    ).round(2)


def unaltered(options):
    for name in options.corpus or ("sst5", "liar", *FRESH, *OTHER_LANGUAGES):
        documents = shuffled(name, options.scratch)
        for size in (400, 2000, 8000) if name in ("sst5", "liar") else (400, 2000):
            check = documents.take(slice(size)).check()
            share = check["estimated_wrong"] / check["checked"]
            pairs = [pair for pair in check["overlaps"] if pair["swapped"]]
            mixed_up = [(pair["label"], pair["other_label"], pair["swapped"]) for pair in pairs]
            print(name, size, f"{share:.1%}", *mixed_up, flush=True)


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
    commands = {each.__name__: each for each in (flips, real, swaps, unaltered, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("--scratch")
    parser.add_argument("--corpus", action="append")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # of classes with fewer documents than folds
    with threadpool_limits(1):
        commands[options.command](options)


if __name__ == "__main__":
    main()
