"""The verdicts of `compare` on edits whose worth is known, in corpora that did not shape it.

    python -m tests.speed.versions [--scratch FOLDER] [--corpus NAME] [--samples N]

--scratch names a data folder that has the vectors already, such as that of `textgauge rebuild`.
"""

import argparse
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

from tests.speed.noisy_samples import FLIPPED, FRESH, flip, real_errors, shuffled
from textgauge.bench.task.check.comparing import compare
from textgauge.bench.task.check.predictions import Predictions

SIZE, RESTORED = 1500, 48


class Version(NamedTuple):
    predictions: Predictions
    as_suggested: np.ndarray  # its labels, with the suggestions accepted unread


def scored(drawn):
    """A person who finds few suspects reads on in the list."""
    check, labels = drawn.check(every=True, comparable=True), drawn.labels.copy()
    for document in check["documents"][: max(check["suspects"], RESTORED)]:
        labels[document["row"] - 1] = document["suggested"][0]
    return Version(Predictions.from_bytes(check["predictions"]), labels)


def by_a_faulty_rule(drawn):
    """The documents with one word, about 5% of all, get the class that suits them least."""
    has_word = CountVectorizer(binary=True).fit_transform(drawn.texts).tocsc()
    word = np.abs(np.diff(has_word.indptr) - FLIPPED * len(drawn.texts)).argmin()
    rows, labels = has_word[:, word].indices, drawn.labels.copy()
    common = pd.Series(labels).value_counts().index[:4]
    labels[rows] = min(common, key=lambda label: (labels[rows] == label).sum())
    return labels


def edits(drawn, seed):
    """Each edit's name, and the versions before and after it."""
    noisy = flip(drawn.labels, seed)
    clean, flipped = scored(drawn), scored(drawn.relabelled(noisy))
    read = np.where(flipped.as_suggested != noisy, drawn.labels, noisy)
    spoilt, unread, corrected, ruled = (
        scored(drawn.relabelled(labels))
        for labels in (clean.as_suggested, flipped.as_suggested, read, by_a_faulty_rule(drawn))
    )
    return {
        "5% flipped": (clean, flipped),
        "a faulty rule": (clean, ruled),
        "1% of rows deleted": (clean, scored(drawn.take(slice(SIZE // 100, None)))),
        "restoring: flips undone": (flipped, clean),
        "restoring: suspects read": (flipped, corrected),
        "restoring: suggestions undone": (spoilt, clean),
        "restoring: wrong suggestions undone": (unread, corrected),
        "suggestions accepted unread": (clean, spoilt),
    }


def real_corrections(scratch):
    """Ten times a few of the errors that people found, and then all."""
    drawn, truth = real_errors(scratch)
    old, wrong = scored(drawn), np.flatnonzero(drawn.labels != truth)
    rng = np.random.default_rng(0)
    for rows in [*(rng.choice(wrong, RESTORED, replace=False) for _ in range(10)), wrong]:
        labels = drawn.labels.copy()
        labels[rows] = truth[rows]
        yield "errors_jira", "restoring: real errors", old, scored(drawn.relabelled(labels))


def cases(options):
    for name in options.corpus or FRESH:
        documents = shuffled(name, options.scratch)
        for seed in range(options.samples):
            rows = np.random.default_rng(seed).permutation(len(documents.labels))[:SIZE]
            drawn = documents.take(rows)
            drawn = drawn._replace(vectors=None) if seed % 2 else drawn  # every other on words
            yield from ((name, edit, *pair) for edit, pair in edits(drawn, seed).items())
    if not options.corpus:
        yield from real_corrections(options.scratch)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scratch")
    parser.add_argument("--corpus", action="append")
    parser.add_argument("--samples", type=int, default=2)
    with threadpool_limits(1):
        found = [
            (name, edit, compare(old.predictions, new.predictions).verdict)
            for name, edit, old, new in cases(parser.parse_args())
        ]
    table = pd.DataFrame(found, columns=["corpus", "edit", "verdict"])
    print(pd.crosstab(table["edit"], table["verdict"]).to_string())
    is_harmful = table["edit"].isin(["5% flipped", "a faulty rule"])
    print(table[is_harmful != (table["verdict"] == "worse")].to_string())


if __name__ == "__main__":
    main()
