"""Whether the whole task's numbers hold on data as people really have it.

    python -m tests.speed.messy_data near_copies   with a retweet and a shortened copy of each text
    python -m tests.speed.messy_data typos         with six mistyped labels among 500
    python -m tests.speed.messy_data intervals     how often the 95% intervals hold
    python -m tests.speed.messy_data growth        the time that finding near copies takes

They read the corpora in shared/fresh, on which nothing was designed.
"""

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from tests.bench.task.tasks import curve_of, task_of
from tests.conftest import SHARED
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import outlook
from textgauge.bench.task.mistyped import mistyped_labels


def corpora(seed=0):
    """Each corpus's name, and its documents in random order."""
    for path in sorted((SHARED / "fresh").glob("*.parquet")):
        frame = pd.read_parquet(path, columns=["text", "labels"]).sample(frac=1, random_state=seed)
        yield path.stem, Corpus(list(map(tuple, frame["labels"])), list(frame["text"]))


def curve(corpus):
    return curve_of(task_of(corpus.texts, corpus.labels))


def with_near_copies(corpus, rng):
    def less_one_word(text):
        words = text.split()
        return " ".join(np.delete(words, rng.integers(len(words))) if len(words) > 1 else words)

    retweets = [
        f"RT @user{rng.integers(10**5)}: {text} https://t.co/{rng.integers(16**10):x}"
        for text in corpus.texts
    ]
    return Corpus(corpus.labels * 3, [*corpus.texts, *retweets, *map(less_one_word, corpus.texts)])


def near_copies(options):
    """Beside the move: that if only exact copies share a fold, and that with the true groups."""
    rng, found = np.random.default_rng(options.seed), {}
    for name, corpus in corpora(options.seed):
        sample = corpus.take(np.arange(400))
        copied = with_near_copies(sample, rng)
        task = task_of(copied.texts, copied.labels)
        documents, true_groups = task.documents, np.tile(copy_groups(sample), 3)
        runs = [
            curve_of(replace(task, documents=replace(documents, copy_groups=keys)))
            for keys in (documents.copy_groups, documents.fingerprints, true_groups[documents.rows])
        ]
        plain, *others = (scores.macro_f1(run).value[-1] for run in (curve(sample), *runs))
        words = np.median([len(text.split()) for text in sample.texts])
        found[name] = words, plain, *(others - plain)
    table = pd.DataFrame(found, ["words", "f1", "move", "exact copies", "true groups"]).T
    print(table.round(3).to_string(), table.abs().median().round(3), sep="\n")
    print(
        f"Moves of under 0.03, of {len(table)}:", (table.iloc[:, 2:].abs() < 0.03).sum(), sep="\n"
    )


def mistype(label, rng):
    """With one letter left out, doubled, changed, or swapped with the next. None if it has none."""
    places = [k for k in range(len(label) - 1) if label[k : k + 2].isalpha()]
    while places:
        k, other = rng.choice(places), rng.choice(list("aeiostnrl"))
        edits = label[k + 1], label[k] + label[k : k + 2], label[k] + other, label[k + 1] + label[k]
        if (typed := label[:k] + rng.choice(edits) + label[k + 2 :]) != label:
            return typed
    return label


def typos(options):
    """The target is the F1 that the clean labels are forecast to give at 1,000."""
    rng, found, wrongly = np.random.default_rng(options.seed), [], {}
    for name, corpus in corpora(options.seed):
        sample = corpus.take(np.arange(500))
        wrongly[name] = mistyped_labels(corpus) | mistyped_labels(sample)
        clean = curve(sample)
        target = outlook([clean]).f1_at(scores.DIFFICULTY_LABELS).value

        def answers(run, target=target):
            seen = outlook([run])
            f1 = seen.f1_at(scores.DIFFICULTY_LABELS)
            return scores.difficulty(f1, scores.chance(run)).value, seen.labels_for(target).value

        rows = [row for row in rng.permutation(500) if sample.labels[row]]
        victim = sample.labels[rows[0]][0]
        same = [row for row in rows if sample.labels[row][0] == victim][:6]
        slips = {
            "the same six times": dict.fromkeys(same, mistype(victim, rng)),
            "six different": {row: mistype(sample.labels[row][0], rng) for row in rows[:6]},
            "a class of two": dict.fromkeys(rows[:2], "something else"),
        }
        before = answers(clean)
        for kind, typed in slips.items():
            labels = list(sample.labels)
            for row, label in typed.items():
                labels[row] = (label, *labels[row][1:])
            messy = Corpus(labels, sample.texts)
            named = np.mean([label in mistyped_labels(messy) for label in typed.values()])
            after = answers(curve(messy))
            found.append((kind, name, named, after[0] - before[0], after[1] / before[1] - 1))
    table = pd.DataFrame(found, columns=["kind", "corpus", "named", "difficulty", "budget"])
    table["holds"] = (table["difficulty"].abs() < 0.02) & (table["budget"].abs() < 1 / 3)
    print(table.groupby("kind").agg({"corpus": "size", "named": "mean", "holds": "sum"}))
    print(table[~table["holds"]].round(3).to_string(index=False))
    print("Real classes taken for typos:", {name: each for name, each in wrongly.items() if each})


def intervals(options):
    """The truth, for one sample, is the mean F1 of the corpus's other samples.

    That mean is uncertain too, so the distance to it is taken times √((n − 1) / n).
    """
    found, size = [], options.documents
    for name, corpus in corpora(options.seed):
        count = min(len(corpus) // size, options.samples)
        if count < 4:
            continue
        runs = [curve(corpus.take(np.arange(k * size, (k + 1) * size))) for k in range(count)]
        for point, where in (("32 labels", 1), ("100 labels", 3), ("all labels", -1)):
            value, low, high = np.array([np.array(scores.macro_f1(r))[:, where] for r in runs]).T
            others = (value.sum() - value) / (count - 1)
            truth = value + (others - value) * np.sqrt((count - 1) / count)
            found += [(point, name, holds) for holds in (low <= truth) & (truth <= high)]
    table = pd.DataFrame(found, columns=["point", "corpus", "holds"])
    print(table.groupby("point")["holds"].agg(["size", "mean"]).round(3))
    print(table.groupby("corpus")["holds"].mean().nsmallest(3).round(2))


def growth(options):
    """Texts are joined in pairs to make more of them, and each has two near copies."""
    rng = np.random.default_rng(options.seed)
    texts = [text[:100] for _, corpus in corpora() for text in corpus.texts]
    for size in (10_000, 40_000, 160_000):
        joined = [f"{texts[a]} {texts[b]}" for a, b in rng.integers(len(texts), size=(size, 2))]
        corpus, seconds = with_near_copies(Corpus([("a",)] * size, joined), rng), []
        for step in (count_terms, copy_groups):
            start = time.process_time()
            step(corpus)
            seconds.append(time.process_time() - start)
        print(
            f"{len(corpus):,} documents: {1e6 * seconds[1] / len(corpus):.1f} µs each, "
            f"{seconds[1] / seconds[0]:.2f} times as long as counting their terms"
        )


def main():
    commands = {command.__name__: command for command in (near_copies, typos, intervals, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--documents", type=int, default=400, help="in a sample, for intervals")
    parser.add_argument(
        "--samples", type=int, default=20, help="of a corpus at most, for intervals"
    )
    options = parser.parse_args()
    with threadpool_limits(1):
        commands[options.command](options)


if __name__ == "__main__":
    main()
