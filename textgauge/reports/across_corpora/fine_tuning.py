"""Does the rank hold for a fine-tuned model, and by how much does such a model do better?"""

from __future__ import annotations

from functools import partial

import pandas as pd

from textgauge.bench.task.models import BOTH, WORDS
from textgauge.bench.wording import counted, listed
from textgauge.registry.queries import Results
from textgauge.registry.queries.task.learner_evidence import (
    EDM,
    FINE_TUNED,
    MEASURES,
    learner_agreement,
)
from textgauge.reports.blocks import Command, Figure, Heading, Section, ShownTable, SideBySide, Text
from textgauge.reports.charts import style
from textgauge.reports.charts.style import INK, Chart, layer
from textgauge.reports.columns import Row, describe, format_cell, format_interval
from textgauge.reports.kinds import FigureKind, TableKind, by_name, intervals
from textgauge.reports.models import in_a_sentence

_AGREEMENT = {0.9: "Yes", 0.7: "Mostly", 0.5: "Only in part", -1.0: "No"}  # by least ρ
_FIRST_ROWS = 12
_METHOD = (
    "DistilBERT was fine-tuned once on each corpus, with 1,000 random labels, and judged on one of "
    "the ten folds. So that this runs on one core, it trains only its upper three layers, for "
    "three epochs, on the first 64 tokens. A larger or better tuned model may gain more. The "
    "corpora are the English ones with the shortest texts. Both pretrained models may have seen "
    "them."
)
_ABOUT_EDM = (
    "edm (Collins, Rozanov & Zhang 2018) adds up statistics of the words and the classes' sizes. "
    "It trains no model, and takes no account of the number of labels."
)


def fine_tuning(results: Results) -> Section:
    section: Section = [Heading("Does the rank hold for a fine-tuned model?")]
    if found := _by_predictor(results):
        corpora = _fine_tuned(results)
        charts: list[Section] = [
            [Figure(f"fine-tuning-{name}", partial(_chart, corpora, MEASURES[name][0]))]
            for name in (WORDS, EDM)
            if name in found
        ]
        section += [
            Text(*_describe_agreement(found)),
            Text(_describe_gain(found), _where_it_gains(corpora)),
            SideBySide(charts),
            Text(_METHOD, _ABOUT_EDM * (EDM in found), look="small"),
        ]
    if len((agreement := TABLES["learner-agreement"](results)).frame):
        section += [
            ShownTable(agreement),
            Heading("In each corpus"),
            ShownTable(TABLES["learner-difficulties"](results), _FIRST_ROWS, bar="difficulty"),
        ]
    cure = Command("--learner MODULE:FUNCTION")
    return [*section, Text("To try a model of your own, score with", cure, ".", look="info")]


def for_a_budget(results: Results) -> str:
    """What a fine-tuned model may add to a plan, going by all the corpora that have one."""
    found = _by_predictor(results.with_view(corpora=(), language=None, domain=None))
    return _describe_gain(found) if found else ""


def _fine_tuned(results: Results) -> pd.DataFrame:
    frame = results.learner_difficulties()
    return frame[(frame["model"] == FINE_TUNED) & frame[EDM].notna()].reset_index(drop=True)


def _by_predictor(results: Results) -> dict[str, Row]:
    rows = learner_agreement(_fine_tuned(results)).to_dict("records")
    return {row["predictor"]: row for row in rows}


def _describe_agreement(found: dict[str, Row]) -> list[str]:
    words = found[WORDS]
    answer = next(answer for least, answer in _AGREEMENT.items() if words["spearman"] >= least)
    others = {BOTH: "With embeddings it is", EDM: "For edm, the other published measure, it is"}
    return [
        f"{answer}. Over {counted(words['n'], 'corpus', 'corpora')}, the rank correlation between "
        f"our difficulty and that of a fine-tuned DistilBERT is {_correlation(words)}, where 1 "
        "would be the same order and 0 no relation.",
        *(
            f"{start} {_correlation(found[name])}."
            for name, start in others.items()
            if name in found
        ),
    ]


def _correlation(row: Row) -> str:
    return f"{format_cell(row, 'spearman')} (95% interval {format_interval(row, 'spearman')})"


def _describe_gain(found: dict[str, Row]) -> str:
    gains = [
        f"{abs(row['gain']):.2f} {'above' if row['gain'] >= 0 else 'below'} ours with "
        + in_a_sentence(model)
        for model, row in found.items()
        if model != EDM
    ]
    return (
        f"On {found[WORDS]['n']} English corpora with 1,000 labels, the macro F1 of a fine-tuned "
        f"DistilBERT was on average {listed(gains)}."
    )


def _where_it_gains(corpora: pd.DataFrame) -> str:
    gain = corpora.set_index("title")[MEASURES[BOTH][1]].dropna().sort_values()
    if len(gain) < 2:
        return ""
    ends = [f"{gain.iloc[end]:+.2f} ({gain.index[end]})" for end in (0, -1)]
    return f"Against words and embeddings, the difference runs from {ends[0]} to {ends[1]}."


def _chart(corpora: pd.DataFrame, measure: str = MEASURES[WORDS][0]) -> Chart:
    data = corpora[["corpus"]].assign(x=corpora[measure], y=corpora["difficulty"])
    data, tooltip = style.with_tooltips(data, corpora, ["corpus", measure, "difficulty"])
    scale = {"zero": False} if measure == EDM else {"domain": [0, 1]}
    axes = {
        "x": style.quantity("x", describe(measure).title, padding=8, **scale),
        "y": style.quantity("y", "Difficulty for DistilBERT", domain=[0, 1], padding=8),
    }
    dot = {"size": 60, "filled": True, "opacity": 0.9, "color": style.SHIPPED, "cursor": "pointer"}
    layers = [style.clickable(layer(data, "point", dot, tooltip=tooltip, **axes))]
    if measure != EDM:
        same = {"color": INK, "opacity": 0.5, "strokeWidth": 1, "strokeDash": [3, 3]}
        layers.insert(0, layer(pd.DataFrame({"x": [0, 1], "y": [0, 1]}), "line", same, **axes))
    return style.finish(layers, 320, f"{axes['y']['title']} against {axes['x']['title']}")


# fmt: off
TABLES = by_name(
    TableKind(
        "learner-difficulties", "Difficulty for other learners",
        "Each corpus's difficulty for a learner, beside ours and that of edm. Gains are in macro "
        "F1 at 1,000 labels, on the learner's folds.",
        Results.learner_difficulties,
        ("corpus", "model", "difficulty", "words_difficulty", "embeddings_difficulty", EDM,
         "gain_over_words", "gain_over_embeddings"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "learner-agreement", "How well difficulty predicts other learners",
        "Each measure against a learner's difficulty, over the n corpora that have both.",
        lambda results: learner_agreement(results.learner_difficulties()),
        ("model", "predictor", "n", "spearman", "spearman_f1", "gain"),
        intervals("spearman") | {"gain": "sd"},
        meanings={"n": "The number of corpora."},
        whole_task=True, uses_model=False, in_kit=False, titled=False,
    ),
)
# fmt: on
FIGURE = FigureKind(
    "fine-tuning",
    "Difficulty for a fine-tuned model",
    "Each corpus's difficulty for a fine-tuned DistilBERT, against that for our classifier on "
    "words. Below the dashed line, DistilBERT does better.",
    _fine_tuned,
    lambda corpora, _: _chart(corpora),
    whole_task=True,
    in_kit=False,
)
