"""Charts of what the corpora show together."""

import numpy as np
import pandas as pd

from textgauge.reports.charts import rows, style
from textgauge.reports.charts.style import INK, Chart, field, layer
from textgauge.reports.columns import describe, format_cell, format_interval
from textgauge.reports.marks import own_rows

_NAMED = 10  # corpora in the scatter; more names would cover each other
_NAME_ROOM = (0.22, 0.05)  # that a name needs, as shares of the chart's width and height


def two_difficulties(frame: pd.DataFrame, agreement: pd.DataFrame) -> Chart | None:
    """One point a corpus: its difficulty against the labels that its learnable classes need."""
    frame = frame.dropna(subset="labels_needed").reset_index(drop=True)
    if frame.empty:
        return None
    ranked = frame["class_rank"].notna()
    data = frame[["corpus", "title"]].assign(
        x=frame["labels_needed"],
        y=frame["difficulty"],
        own=own_rows(frame),
        colour=np.where(own_rows(frame), style.OWN, style.USUAL),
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
        "limit": 150,
    }
    layers = [
        style.clickable(layer(data, "point", dot, tooltip=tooltip, **axes, **style.PAINTED)),
        layer(_worth_naming(data), "text", name, text=field("title"), **axes),
    ]
    chart = style.finish(layers, 380, "Difficulty against labels needed per class")
    hollow = ["Hollow: under half of the classes are learnable"] * (not ranked.all())
    return style.noted(chart, *_agreement_in_words(agreement), *hollow)


def embedding_gains(frame: pd.DataFrame) -> Chart | None:
    series = {f"gain_{labels}": f"At {labels:,} labels" for labels in (1000, 100)}
    return rows.side_by_side(frame, series, "Rise in macro F1 from adding embeddings", "gain_1000")


def relation(frame: pd.DataFrame) -> Chart | None:
    """One pair of measures from `Results.relations`: r for each kind of task."""
    frame = frame[frame["holds"] != "not measured"]
    if frame.empty:
        return None
    names = frame["tasks"].str.capitalize().str.replace("english", "English")
    named = frame.assign(name=names + " (" + frame["n"].astype("str") + ")")
    series = {"pearson": "Pooled", "pearson_within": "Within corpora", "published": "Published"}
    x, y = (describe(frame[side].iloc[0]).in_a_sentence for side in "xy")
    return rows.side_by_side(named, series, f"Correlation of {x} and {y}", "pearson")


def _worth_naming(data: pd.DataFrame) -> pd.DataFrame:
    """The user's own, then those on which the two disagree most, if their names cover no point."""
    x = np.log(data["x"])
    x = ((x - x.min()) / (x.max() - x.min())).fillna(0)
    data = data.assign(on_left=x > 0.7, gap=(data["x"].rank() - data["y"].rank()).abs())
    middle = x + np.where(data["on_left"], -0.5, 0.5) * _NAME_ROOM[0]
    named: list[int] = []
    for row in data.sort_values(["own", "gap"], ascending=False).index:
        level = (data["y"] - data["y"][row]).abs() < _NAME_ROOM[1] / 2
        covered = level & ((x - middle[row]).abs() < _NAME_ROOM[0] / 2) & (data.index != row)
        crossed = (level & ((middle - middle[row]).abs() < _NAME_ROOM[0]))[named]
        if data["own"][row] or not (covered.any() or crossed.any()):
            named.append(row)
    return data.loc[named[:_NAMED]]


def _agreement_in_words(agreement: pd.DataFrame) -> list[str]:
    rows = agreement[agreement["y"] == "labels_needed"].dropna(subset="spearman_low")
    return [
        f"{describe('spearman').title} {format_cell(row, 'spearman')} "
        f"({format_interval(row, 'spearman')}) over {row['n']} corpora"
        for row in rows.to_dict("records")
    ]
