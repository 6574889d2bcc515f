"""How hard the whole task is, in plain words."""

import pandas as pd

from textgauge.bench.task.models import BOTH, EMBEDDINGS, WORDS
from textgauge.bench.task.results import ACTIVE, RANDOM
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.bench.wording import counted, first_few, listed
from textgauge.registry.queries import TASK_MEASURES, Results
from textgauge.reports.captions import PRETRAINED
from textgauge.reports.columns import Row, describe, is_missing
from textgauge.reports.sentences.place import among_others, describe_place

ALIKE_WITHIN = 0.05  # of difficulty
_SCALE = "on a scale from 0 (no mistakes) to 1 (no better than guessing)"
_SEES = {WORDS: "words", BOTH: "words and sentence embeddings", EMBEDDINGS: "the given vectors"}


def describe_task(results: Results, name: str) -> list[str]:
    """Its difficulty and rank, the F1 to expect, what raises that, and its hardest class."""
    results = among_others(results, name)
    models = {row["model"]: row for row in results.task(name).to_dict("records")}
    if models and results.view.model not in models and WORDS in models:
        results = results.with_view(model=WORDS)
    board = results.task_ranking()
    place = board[board["corpus"] == name].to_dict("records")[0]
    if is_missing(place["model"]):
        return [place["note"]]
    row = models[place["model"]]
    measure = results.view.measure if results.view.measure in TASK_MEASURES else "difficulty"
    curves, classes = (
        frame[frame["model"] == row["model"]]
        for frame in (results.task_curves(name), results.task_classes(name))
    )
    standing = [describe_place(place, board, describe(measure).in_a_sentence), _alike(place, board)]
    f1 = _f1(row, grouped=classes["group"].notna().any())
    sentences = [
        *([f1, *standing] if is_missing(row["difficulty"]) else [_difficulty(row), *standing, f1]),
        _sampled(row, models),
        _official(row),
        _embeddings(models) if row["model"] == WORDS else "",
        PRETRAINED if BOTH in models and place["origin"] == "reference" else "",
        _active(curves),
        *_classes(classes),
    ]
    return [sentence for sentence in sentences if sentence]


def _difficulty(row: Row) -> str:
    if not row["forecast"]:
        return f"Its difficulty is {row['difficulty']:.2f}, {_SCALE}."
    return (
        f"Its difficulty is forecast at {row['difficulty']:.2f} (likely "
        f"{row['difficulty_low']:.2f} to {row['difficulty_high']:.2f}), {_SCALE}. Difficulty is "
        f"taken at {DIFFICULTY_LABELS:,} labels, which is more than it has to train on."
    )


def _alike(place: Row, board: pd.DataFrame) -> str:
    others = board[board["ranked"] & (board["corpus"] != place["corpus"])]
    gaps = (others["difficulty"] - place["difficulty"]).abs().sort_values()
    alike = others.loc[gaps[gaps <= ALIKE_WITHIN].index[:2], "title"]
    return (
        f"It is about as hard as {' and '.join(alike)}." if place["ranked"] and len(alike) else ""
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
        f"{who}, using {_SEES[row['model']]}, reaches a macro F1 of {listed(steps)}. "
        f"Guessing gives {row['chance']:.2f}."
    )


def _sampled(row: Row, models: dict[str, Row]) -> str:
    if row["documents"] >= models.get(WORDS, row)["documents"]:
        return ""
    return f"Only a sample of {row['documents']:,} documents was embedded."


def _official(row: Row) -> str:
    if is_missing(row["f1_official"]):
        return ""
    return f"On the corpus's own test part, macro F1 is {row['f1_official']:.2f}."


def _embeddings(models: dict[str, Row]) -> str:
    """At a number of labels that both models have: only some documents may have been embedded."""
    if BOTH not in models:
        return ""
    words, both = models[WORDS], models[BOTH]
    whole = both["labels_all"] < DIFFICULTY_LABELS
    column, labels = ("f1_all", both["labels_all"]) if whole else ("f1_1000", DIFFICULTY_LABELS)
    if is_missing(both[column]) or (whole and labels != words["labels_all"]):
        return ""
    new, old = f"{both[column]:.2f}", f"{words[column]:.2f}"
    change = f"stays at {old}" if new == old else f"is {new} in place of {old}"
    return f"With sentence embeddings as well, macro F1 at {labels:,} labels {change}."


def _active(curves: pd.DataFrame) -> str:
    """At the most labels that leave a choice: with the whole pool, both have the same ones."""
    f1 = curves[~curves["forecast"]].pivot_table("macro_f1", "labels", "selection")
    f1 = f1[f1.index <= min(DIFFICULTY_LABELS, 0.6 * f1.index.max())].dropna()
    if ACTIVE not in f1 or len(f1) < 2:
        return ""
    labels, last = f1.index[-1], f1.iloc[-1]
    return (
        f"If the classifier chooses which documents to label, {labels:,} labels give "
        f"{last[ACTIVE]:.2f}, against {last[RANDOM]:.2f} at random."
    )


def _classes(classes: pd.DataFrame) -> list[str]:
    sentences, judged = [], classes.dropna(subset="f1").sort_values("f1", kind="stable")
    if len(judged) > 2 and judged["group"].isna().all() and judged["f1"].iloc[0] < 0.995:
        worst = judged.iloc[0]
        mistake = f", most often taken for “{worst['taken_for']}”" * (
            not is_missing(worst["taken_for"])
        )
        sentences.append(
            f"The hardest class is “{worst['label']}”, with an F1 of {worst['f1']:.2f}{mistake}."
        )
    if left_out := list(classes.loc[classes["f1"].isna(), "label"].unique()):
        count = counted(len(left_out), "class is", "classes are")
        sentences.append(f"{count} too small and left out: {first_few(left_out, 5)}.")
    return sentences
