"""A user's own learner and given predictions, beside our models."""

from __future__ import annotations

import pandas as pd

from textgauge.bench.task.curves import FIRST_LABELS
from textgauge.bench.task.folds import FOLDS
from textgauge.bench.task.models import WITH_PREDICTIONS
from textgauge.bench.task.results import RANDOM
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.bench.wording import counted, listed
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure, Heading, Section, ShownTable
from textgauge.reports.charts import curves
from textgauge.reports.charts.style import Chart
from textgauge.reports.columns import Row, format_column, is_missing
from textgauge.reports.kinds import TableKind, by_name, intervals
from textgauge.reports.models import in_a_sentence
from textgauge.reports.selecting import alone

_TOO_GOOD = 0.995  # a macro F1 that two people seldom reach with each other

# fmt: off
TABLES = by_name(
    TableKind(
        "learners", "Your learners beside our models",
        "Each learner against our models, with the same labels and on the same folds.",
        Results.learner_gains,
        ("corpus", "model", "labels", "folds", "macro_f1", "compared_with", "compared_f1", "gain"),
        intervals("gain"),
        meanings={"labels": "The number of random labels.", "model": "The learner's name."},
        whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "predictions", "Given predictions",
        "The macro F1 of each column of predictions, and the random labels with which each of our "
        "models matches it.",
        Results.predictions,
        ("corpus", "model", "predictions", "macro_f1", "unusable", "labels_to_match"),
        intervals("macro_f1", "labels_to_match"),
        whole_task=True, uses_model=False,
    ),
)
# fmt: on


def other_models(results: Results, corpus: str) -> Section:
    """Empty for a corpus that has neither."""
    results, section = alone(results, corpus), Section()
    if len((table := TABLES["predictions"](results)).frame):
        caption = "Our models with random labels, against the best column of predictions."
        section += [
            Heading("The given predictions"),
            Figure("predictions", lambda: _chart(results, corpus), caption),
            ShownTable(table.without("corpus")),
        ]
    if len((table := TABLES["learners"](results)).frame):
        section += [
            Heading("Other learners, on the same folds"),
            ShownTable(table.without("corpus")),
        ]
    return section


def describe_learners(gains: pd.DataFrame) -> list[str]:
    """From one corpus's rows of `Results.learner_gains`."""
    return [_describe_learner(points) for _, points in gains.groupby("model", sort=False)]


def describe_predictions(predictions: pd.DataFrame) -> list[str]:
    """From one corpus's rows of `Results.predictions`."""
    sentences = []
    for _, rows in predictions.groupby("predictions", sort=False):
        by_model = rows.to_dict("records")
        sentences += [_how_good(by_model[0]), _how_many_labels(by_model)]
    return sentences


def _describe_learner(points: pd.DataFrame) -> str:
    """At 1,000 labels if it has that point, and else at its last."""
    labels = points["labels"].max()
    labels = DIFFICULTY_LABELS if DIFFICULTY_LABELS in points["labels"].array else labels
    first, *_ = rows = points[points["labels"] == labels].to_dict("records")
    ours = [f"{row['compared_f1']:.2f} with {in_a_sentence(row['compared_with'])}" for row in rows]
    folds = f", on {first['folds']} of the {FOLDS} folds" * (first["folds"] < FOLDS)
    best = max(rows, key=lambda row: row["compared_f1"])
    verdict = ""
    if not is_missing(best["gain_low"]) and best["gain_low"] <= 0 <= best["gain_high"]:
        verdict = " The difference from our best is within the noise."
    return (
        f"The learner {first['model']} reaches a macro F1 of {first['macro_f1']:.2f} with "
        f"{labels:,} labels{folds}. On the same documents, ours reaches {listed(ours)}.{verdict}"
    )


def _how_good(row: Row) -> str:
    words = f"The predictions in “{row['predictions']}” have a macro F1 of {row['macro_f1']:.2f}"
    if not is_missing(row["macro_f1_low"]):
        words += f" (95% interval {row['macro_f1_low']:.2f} to {row['macro_f1_high']:.2f})"
    if row["judged"] < row["documents"]:
        words += f", on the {counted(row['judged'], 'document')} for which there are any"
    words += "."
    if row["unusable"]:
        unusable = counted(row["unusable"], "answer is", "answers are")
        words += f" {unusable} empty or no class, and counted as wrong."
    if row["macro_f1"] >= _TOO_GOOD:
        words += " If the labels were made from these predictions, that says nothing of them."
    return words


def _how_many_labels(by_model: list[Row]) -> str:
    if by_model[0]["macro_f1"] <= by_model[0]["chance"]:
        return "They are no better than guessing."
    return " ".join(map(_match_of, by_model))


def _match_of(row: Row) -> str:
    ours = f"With {in_a_sentence(row['model'])}, our classifier"
    labels, low, high = (row[f"labels_to_match{end}"] for end in ("", "_low", "_high"))
    if is_missing(labels):
        verb = "is not expected to match" if row["forecast"] else "does not match"
        return f"{ours} {verb} them within {row['labels_considered']:,} labels."
    verb = "is forecast to match" if row["forecast"] else "matches"
    if labels <= FIRST_LABELS:
        return f"{ours} {verb} them with {labels} random labels or fewer."
    span = f"{low:,} or more" if is_missing(high) else f"{low:,} to {high:,}"
    return f"{ours} {verb} them at about {labels:,} random labels ({span})."


def _chart(results: Results, corpus: str) -> Chart | None:
    predictions, points = results.predictions(corpus), results.task_curves(corpus)
    best = predictions.loc[predictions["macro_f1"].idxmax()]
    is_ours = points["model"].isin([*predictions["model"], WITH_PREDICTIONS])
    points = points[is_ours & (points["selection"] == RANDOM)]
    points = points.assign(series=format_column(points, "model"), size=points["labels"])
    return curves.curves(points, "macro_f1", target=(best["macro_f1"], best["predictions"]))
