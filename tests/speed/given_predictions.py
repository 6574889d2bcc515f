"""What given predictions are found to be worth, and how good the model is that uses them.

    python -m tests.speed.given_predictions worth FRESH [--with-copies]
    python -m tests.speed.given_predictions model FRESH/extras [--embeddings none]

`worth` trains our classifier on n documents, and gives its predictions for other documents of the
same corpus to `score`. Like a fold, it keeps a text's copies on one side, unless `--with-copies`.
`model` scores the sets that have a language model's answers.
"""

import argparse
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd

import textgauge
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.hashing import scramble
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.task.models import BOTH, WITH_PREDICTIONS, WORDS
from textgauge.registry.scoring.pipeline.steps import Pipeline

SIZES = (50, 100, 200, 400, 800)
JUDGED = 3000  # documents at most


def worth(folder, with_copies, draws=2):
    tries = []
    for path in sorted(folder.glob("*.parquet")):
        corpus = read_corpus(path).corpus
        if corpus.multi_label or len(corpus) < 3 * max(SIZES):
            continue
        frame = pd.DataFrame({"text": corpus.texts, "label": [own[0] for own in corpus.labels]})
        frame = frame.sample(frac=1, random_state=0)
        if not with_copies:
            groups = scramble(copy_groups(corpus, STANDARD.terms))[frame.index]
            frame = frame.iloc[np.argsort(groups, kind="stable")]
        apart = min(2 * max(SIZES), len(frame) // 3)
        others, judged = frame[:apart], frame[apart:][:JUDGED]
        columns = {}
        for size in SIZES:
            for draw in range(draws):
                seen = others.sample(size, random_state=size + draw)
                model = textgauge.Classifier(embeddings="none").fit(seen["text"], seen["label"])
                columns[f"{size}-{draw}"] = model.predict(judged["text"])
        found = _matches(judged, columns)
        tries.append(found.assign(corpus=path.stem, n=found["predictions"].str.split("-").str[0]))
    tries = pd.concat(tries).astype({"n": int})
    value, low, high = (
        tries[f"labels_to_match{end}"].astype(float).fillna(np.inf) for end in ("", "_low", "_high")
    )
    tries["within_2"] = (value / tries["n"]).between(0.5, 2)
    tries["in_range"] = tries["n"].between(low.clip(lower=16), high)
    tries["ratio"] = value / tries["n"]
    figures = {"within_2": "mean", "in_range": "mean", "ratio": "median"}
    for by in ("corpus", "n"):
        print(tries.groupby(by).agg(figures).round(2))
    print(f"{len(tries)} tries on {tries['corpus'].nunique()} corpora")
    print(tries.agg(figures).round(3))


def _matches(judged, columns):
    """The curves are scored once, without the model that would use all ten columns."""
    roles = {"text_column": "text", "label_column": "label", "predictions": list(columns)}
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.object(Pipeline, "_further_models", lambda *_: ()),
    ):
        _score(judged.assign(**columns), home, "none", **roles)
        return textgauge.predictions("t", home=home)


def model(folder, embeddings):
    for path in sorted(folder.glob("llm_*.parquet")):
        with tempfile.TemporaryDirectory() as home:
            _score(path, home, embeddings, predictions="llm")
            given = textgauge.predictions("t", home=home)
            curves = textgauge.task_curves("t", home=home)
        curves = curves.query("selection == 'random' and not forecast and labels >= 100")
        f1 = curves.pivot_table("macro_f1", "labels", "model")
        f1["answers"] = given["macro_f1"][0]
        parts = f1[["answers", BOTH if BOTH in f1 else WORDS]]
        f1["over the better part"] = f1[WITH_PREDICTIONS] - parts.max(axis=1)
        print(path.stem, given.filter(regex="model|macro|match|forecast"), f1.round(3), sep="\n")


def _score(source, home, embeddings, **roles):
    options = {"name": "t", "methods": "task", "jobs": 1, "progress": False}
    textgauge.score(source, embeddings=embeddings, home=home, **options, **roles)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["worth", "model"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--embeddings", default="default")
    parser.add_argument("--with-copies", action="store_true")
    arguments = parser.parse_args()
    pd.set_option("display.width", 200, "display.max_columns", 20)
    if arguments.what == "worth":
        worth(arguments.folder, arguments.with_copies)
    else:
        model(arguments.folder, arguments.embeddings)
