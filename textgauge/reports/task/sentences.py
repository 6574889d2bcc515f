"""How hard the whole task is, in plain words."""

from typing import NamedTuple

import pandas as pd

from textgauge.bench.statistics.intervals import difference
from textgauge.bench.task.models import MODELS
from textgauge.bench.task.results import ACTIVE, RANDOM
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.bench.wording import counted, first_few, listed
from textgauge.registry.queries import TASK_MEASURES, Results, View
from textgauge.registry.queries.frames import estimate_of
from textgauge.registry.queries.task.runs import Labelling
from textgauge.reports.captions import PRETRAINED
from textgauge.reports.columns import Row, describe, is_missing
from textgauge.reports.models import embedding_title, in_a_sentence, uses_embeddings, what_it_reads
from textgauge.reports.ranking.sentences import describe_neighbours, describe_place
from textgauge.reports.selecting import among_others, row_of
from textgauge.reports.task.other_models import describe_learners, describe_predictions

_SCALE = "on a scale from 0 (no mistakes) to 1 (no better than guessing)"
_WHY_A_FORECAST = (
    f"Difficulty is taken at {DIFFICULTY_LABELS:,} labels, which is more than it has to train on."
)
_TOO_CLOSE = " The two are too close to tell apart."
_NO_CURVE_YET = "Its F1 with other numbers of labels has not been measured yet."


class TaskInWords(NamedTuple):
    rank: list[str]  # the difficulty and the place in the ranking, which are known first
    scores: list[str]  # the F1 to expect, or why there is none
    other_curves: list[str]  # the corpus's own test part, other models, and active choice
    classes: list[str]  # the hardest, and those that are left out


def describe_task(results: Results, name: str) -> list[str]:
    words = task_in_words(among_others(results, name), name)
    return [sentence for part in words for sentence in part]


def task_in_words(results: Results, name: str) -> TaskInWords:
    """Under the view's model or, if the corpus lacks that, under the default one.

    It is ranked among the corpora of `results`. A caller that shows no rank saves time by giving
    only this one.
    """
    models = {row["model"]: row for row in results.task(name).to_dict("records")}
    if results.view.model not in models and View.model in models:
        results = results.with_view(model=View.model)
    board = results.task_ranking()
    place = row_of(board, name)
    if is_missing(place["model"]):
        return TaskInWords([], [place["note"]], [], [])
    measure = results.view.measure if results.view.measure in TASK_MEASURES else "difficulty"
    standing = [
        describe_place(board, name, measure, describe(measure).in_a_sentence),
        describe_neighbours(board, row_of(results.corpora(), name)),
    ]
    if place["model"] not in models:
        return TaskInWords([_difficulty(place), *filter(None, standing)], [_NO_CURVE_YET], [], [])
    row = models[place["model"]]
    curves, classes = (
        frame[frame["model"] == row["model"]]
        for frame in (results.task_curves(name), results.task_classes(name))
    )
    gains = results.learner_gains(name)
    if row["model"] not in MODELS and len(own := gains[gains["model"] == row["model"]]):
        rank = [] if is_missing(row["difficulty"]) else [_difficulty(row), *filter(None, standing)]
        return TaskInWords([*rank, *describe_learners(own)], [], [], _classes(classes))
    f1 = _f1(row, grouped=classes["group"].notna().any())
    first, scores = (f1, []) if is_missing(row["difficulty"]) else (_difficulty(row), [f1])
    is_pretrained = any(map(uses_embeddings, models)) and place["origin"] == "reference"
    ours = [other for other in models.values() if other["model"] not in gains["model"].array]
    other_curves = [
        _official(row),
        *(_other_model(other, row) for other in ours if other is not row),
        PRETRAINED if is_pretrained else "",
        _active(curves),
        *describe_learners(gains),
        *describe_predictions(results.predictions(name)),
    ]
    is_forecast = bool(row["forecast"]) and not is_missing(row["difficulty"])
    notes = (
        _WHY_A_FORECAST * is_forecast,
        _sampled(row, models),
    )
    first = f"{first} {_only_random(results.labelling(name))}".strip()
    parts = [first, *standing], [*scores, *notes], other_curves, _classes(classes)
    return TaskInWords(*(list(filter(None, part)) for part in parts))


def _difficulty(row: Row) -> str:
    if not row["forecast"]:
        return f"Its difficulty is {row['difficulty']:.2f}, {_SCALE}."
    return (
        f"Its difficulty is forecast at {row['difficulty']:.2f} (likely "
        f"{row['difficulty_low']:.2f} to {row['difficulty_high']:.2f}), {_SCALE}."
    )


def _f1(row: Row, grouped: bool) -> str:
    steps = [
        f"{row[column]:.2f} with {labels:,}"
        for column, labels in (("f1_100", 100), ("f1_1000", DIFFICULTY_LABELS))
        if labels < row["labels_all"] and not is_missing(row[column])
        and not (row["forecast"] and column == "f1_1000")
    ]  # fmt: skip
    everything = "of a subset's training documents" if grouped else f"{row['labels_all']:,}"
    steps.append(f"{row['f1_all']:.2f} with all {everything}")
    steps[0] += " random labels" if len(steps) > 1 else " training documents" * (not grouped)
    who = (
        "A classifier for each subset"
        if grouped
        else f"One classifier for its {row['classes']:,} classes"
    )
    return (
        f"{who}, using {what_it_reads(row['model'])}, reaches a macro F1 of {listed(steps)}. "
        f"Guessing gives {row['chance']:.2f}."
    )


def _sampled(row: Row, models: dict[str, Row]) -> str:
    if row["documents"] >= max(other["documents"] for other in models.values()):
        return ""
    return f"Only a sample of {row['documents']:,} documents was embedded."


def _only_random(labelling: Labelling) -> str:
    if not labelling.chosen:
        return ""
    return (
        f"This comes from the {labelling.random_labels:,} labels that were drawn at random, since "
        "the others were chosen for being hard."
    )


def _official(row: Row) -> str:
    if is_missing(row["f1_official"]):
        return ""
    return f"On the corpus's own test part, macro F1 is {row['f1_official']:.2f}."


def _other_model(other: Row, shown: Row) -> str:
    """At a number of labels that both models have: only some documents may have been embedded."""
    fewest = min(other["labels_all"], shown["labels_all"])
    whole = fewest < DIFFICULTY_LABELS
    column, labels = ("f1_all", fewest) if whole else ("f1_1000", DIFFICULTY_LABELS)
    if is_missing(other[column]) or (whole and other["labels_all"] != shown["labels_all"]):
        return ""
    new, old = f"{other[column]:.2f}", f"{shown[column]:.2f}"
    change = f"stays at {old}" if new == old else f"is {new} in place of {old}"
    embedding = other["embedding"]
    named = "" if is_missing(embedding) else f" ({embedding_title(embedding)})"
    doubt = _TOO_CLOSE * (new != old and not _differ(other, shown, column))
    with_it = f"With {in_a_sentence(other['model'])}{named}"
    return f"{with_it}, macro F1 at {labels:,} labels {change}.{doubt}"


def _active(curves: pd.DataFrame) -> str:
    """At the most labels that leave a choice: with the whole pool, both have the same ones."""
    f1 = curves[~curves["forecast"]].pivot_table("macro_f1", "labels", "selection")
    f1 = f1[f1.index <= min(DIFFICULTY_LABELS, 0.6 * f1.index.max())].dropna()
    if ACTIVE not in f1 or len(f1) < 2:
        return ""
    labels, last = f1.index[-1], f1.iloc[-1]
    both = curves[~curves["forecast"] & (curves["labels"] == labels)].set_index("selection")
    doubt = _TOO_CLOSE * (not _differ(both.loc[ACTIVE], both.loc[RANDOM], "macro_f1"))
    return (
        f"If the classifier chooses which documents to label, {labels:,} labels give "
        f"{last[ACTIVE]:.2f}, against {last[RANDOM]:.2f} at random.{doubt}"
    )


def _differ(one: Row, other: Row, column: str) -> bool:
    """Whether the 95% interval of their difference leaves out 0. Without intervals it does not."""
    gap = difference(estimate_of(one, column), estimate_of(other, column))
    return bool(gap.low > 0 or gap.high < 0)


def _classes(classes: pd.DataFrame) -> list[str]:
    sentences, judged = [], classes.dropna(subset="f1").sort_values("f1", kind="stable")
    if len(judged) > 2 and judged["group"].isna().all() and judged["f1"].iloc[0] < 0.995:
        worst = judged.iloc[0]
        mistake = f", most often taken for “{worst['taken_for']}”" * (
            not is_missing(worst["taken_for"])
        )
        rest = judged[1:].to_dict("records")
        close = sum(not _differ(worst, other, "f1") for other in rest)
        lowest = f"“{worst['label']}”, with an F1 of {worst['f1']:.2f}{mistake}."
        sentences.append(
            f"The class that scored lowest is {lowest} {counted(close, 'other')} may be as hard."
            if close
            else f"The hardest class is {lowest}"
        )
    if left_out := list(classes.loc[classes["f1"].isna(), "label"].unique()):
        count = counted(len(left_out), "class is", "classes are")
        sentences.append(f"{count} too small and left out: {first_few(left_out, 5)}.")
    return sentences
