"""Is a corpus hard if its classes need many labels?"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from textgauge.bench.wording import counted
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Heading, Section, ShownTable, Strong, Text
from textgauge.reports.charts import style
from textgauge.reports.charts.style import INK, Chart, layer
from textgauge.reports.columns import Row, describe, format_cell, format_interval
from textgauge.reports.common import not_scored
from textgauge.reports.kinds import FigureKind, TableKind, by_name, intervals
from textgauge.reports.marks import own_rows

_AGREEMENT = {0.8: "Mostly", 0.5: "Often, but far from always", 0.0: "Only loosely"}  # by least ρ
_FIRST_ROWS = 12
_NAMED = 10  # corpora in the scatter; more names would cover each other
# The room that a name needs, as shares of the plot's width and height.
_NAME_ROOM, _NARROW_NAME_ROOM = (0.22, 0.05), (0.48, 0.12)


def two_difficulties(results: Results) -> Section:
    question = Heading("Is a corpus hard if its classes need many labels?")
    if (both := results.two_difficulties())["labels_needed"].isna().all():
        return [question, not_scored("corpora with both kinds of score", "default")]
    agreement = TABLES["difficulty-agreement"](results)
    scores = [describe(name).label for name in agreement.frame["y"]]
    return [
        question,
        Text(*describe_agreement(agreement.frame, both)),
        Text(
            "The two ask different questions.",
            Strong("Difficulty"),
            "says how far one classifier for all classes is from perfect after 1,000 labels.",
            Strong("Labels needed"),
            "say how soon a single class gets near its own best, however low that is. Classes "
            "that cannot be learnt well are left out, and if they are over half of a corpus, it "
            "has no rank per class.",
            look="small",
        ),
        FIGURE(results, caption="Each point is a corpus."),
        Heading("Difficulty against each per-class score"),
        ShownTable(replace(agreement, frame=agreement.frame.assign(y=scores))),
        Heading("Both ranks of each corpus"),
        ShownTable(TABLES["two-difficulties"](results), _FIRST_ROWS, bar="difficulty"),
    ]


def describe_agreement(agreement: pd.DataFrame, both: pd.DataFrame) -> list[str]:
    """Whether hard corpora are those whose classes need many labels."""
    sentences = []
    for row in _with_labels_needed(agreement):
        answer = "These corpora do not show it"
        if row["spearman_low"] > 0:
            answer = next(words for least, words in _AGREEMENT.items() if row["spearman"] >= least)
        sentences.append(
            f"{answer}. Over the {row['n']} corpora that have both ranks, the rank correlation is "
            f"{format_cell(row, 'spearman')} (95% interval {format_interval(row, 'spearman')}), "
            "where 1 would be the same order and 0 no relation."
        )
    unranked = both["class_rank"].isna()
    if unranked.any() and not unranked.all():
        theirs, others = (both.loc[rows, "difficulty"].mean() for rows in (unranked, ~unranked))
        sentences.append(
            f"That leaves out {counted(unranked.sum(), 'corpus', 'corpora')} with no rank per "
            f"class, whose mean difficulty is {theirs:.2f}, against {others:.2f} for the rest."
        )
    return sentences


def _with_labels_needed(agreement: pd.DataFrame) -> list[Row]:
    """The row of that score, if there are corpora enough for an interval."""
    rows = agreement[agreement["y"] == "labels_needed"].dropna(subset="spearman_low")
    return list(rows.to_dict("records"))


def _chart(frame: pd.DataFrame, results: Results) -> Chart | None:
    """One point a corpus: its difficulty against the labels that its learnable classes need."""
    frame = frame.dropna(subset="labels_needed").reset_index(drop=True)
    if frame.empty:
        return None
    ranked = frame["class_rank"].notna()
    data = frame[["corpus", "title"]].assign(
        x=frame["labels_needed"],
        y=frame["difficulty"],
        own=own_rows(frame),
        colour=np.where(own_rows(frame), style.OWN, style.SHIPPED),
        solid=ranked.astype(float),
    )
    shown = ["corpus", "difficulty", "labels_needed", "learnable_problems", "all_problems"]
    data, tooltip = style.with_tooltips(data, frame, shown)
    axes = {
        "x": style.log_quantity("x", "Labels needed per class, log scale", data["x"]),
        "y": style.quantity("y", "Difficulty of the whole task", domain=[0, 1], padding=8),
    }
    dot = {"size": 60, "opacity": 0.9, "strokeWidth": 1.4, "cursor": "pointer"}
    name = {
        "align": {"expr": "datum.on_left ? 'right' : 'left'"},
        "dx": {"expr": "datum.on_left ? -8 : 8"},
        "fontWeight": {"expr": "datum.own ? 700 : 400"},
        "color": INK,
        "fontSize": 11,
        "limit": {"expr": f"min({style.FULL_WIDTH} * 0.36, 150)"},
        "text": {"expr": f"{style.IS_NARROW} ? datum.narrow_name : datum.wide_name"},
    }
    x = np.log(data["x"])
    across = ((x - x.min()) / (x.max() - x.min())).fillna(0)
    names = data.assign(across=across, on_left=across > 0.5)
    names = names.assign(
        wide_name=_worth_naming(names, _NAME_ROOM),
        narrow_name=_worth_naming(names, _NARROW_NAME_ROOM),
    )
    layers = [
        style.clickable(layer(data, "point", dot, tooltip=tooltip, **axes, **style.PAINTED)),
        layer(names, "text", {**name, "aria": False}, **axes),
    ]
    chart = style.finish(layers, 380, "Difficulty against labels needed per class")
    hollow = ["Hollow: under half of the classes are learnable"] * (not ranked.all())
    agreement = [
        f"{describe('spearman').title} {format_cell(row, 'spearman')} "
        f"({format_interval(row, 'spearman')}) over {row['n']} corpora"
        for row in _with_labels_needed(results.difficulty_agreement())
    ]
    return style.noted(chart, *agreement, *hollow)


def _worth_naming(data: pd.DataFrame, room: tuple[float, float]) -> pd.Series:
    """The user's own, then those on which the two disagree most, if their names cover no point.

    Gives their titles, and an empty one for each of the others.
    """
    (width, height), x = room, data["across"]
    data = data.assign(gap=(data["x"].rank() - data["y"].rank()).abs())
    middle = x + np.where(data["on_left"], -0.5, 0.5) * width
    named: list[int] = []
    for row in data.sort_values(["own", "gap"], ascending=False).index:
        level = (data["y"] - data["y"][row]).abs() < height / 2
        covered = level & ((x - middle[row]).abs() < width / 2) & (data.index != row)
        crossed = (level & ((middle - middle[row]).abs() < width))[named]
        if data["own"][row] or not (covered.any() or crossed.any()):
            named.append(row)
    return data["title"].where(data.index.isin(named[:_NAMED]), "")


# fmt: off
TABLES = by_name(
    TableKind(
        "two-difficulties", "The whole task against each class alone",
        "Each corpus's difficulty as a whole, beside what its learnable classes need one at a "
        "time. A corpus has no rank per class if under half of its classes are learnable.",
        Results.two_difficulties,
        ("corpus", "difficulty", "rank", "labels_needed", "class_rank", "learnable_problems",
         "all_problems"),
        whole_task=True, in_kit=False,
    ),
    TableKind(
        "difficulty-agreement", "Agreement of the two kinds of difficulty",
        "Difficulty against each per-class score, over the n corpora that have both ranks.",
        Results.difficulty_agreement,
        ("y", "n", "spearman"),
        intervals("spearman"),
        meanings={"n": "The number of corpora."},
        whole_task=True, in_kit=False,
    ),
)
# fmt: on
FIGURE = FigureKind.of_table(
    TABLES["two-difficulties"],
    "Each corpus's difficulty as a whole, against the labels that a typical learnable class needs "
    "by itself.",
    _chart,
)
