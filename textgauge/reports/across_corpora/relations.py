"""Do the papers' relations hold beyond topics?"""

from __future__ import annotations

from dataclasses import replace

import pandas as pd

from textgauge.registry.queries import Results
from textgauge.registry.queries.across_corpora import MIN_PROBLEMS
from textgauge.registry.queries.per_class.replication.rules import CORRELATED
from textgauge.reports.blocks import Entry, Figure, Heading, Section, ShownTable, Text, TextTable
from textgauge.reports.charts import rows
from textgauge.reports.charts.style import Chart
from textgauge.reports.columns import Row, describe, format_cell, is_missing
from textgauge.reports.common import definition_of, not_scored
from textgauge.reports.kinds import FigureKind, TableKind, by_name, intervals

# The papers' relations, by their two measures.
RELATIONS = {
    "I_pc-F_pc": "A class that is slow to learn from labels is slow to learn from words",
    "n_i-n_f": "A class that needs many labels needs many words",
    "C_i-C_f": "A class that is complex in labels is complex in words",
    "support_vectors-C_i": "A class with many support vectors is complex in labels",
    "C_f-feedback_gain": "Asking about words helps most where few words matter",
}


def relations(results: Results) -> Section:
    question = Heading("Do the papers' relations hold beyond topics?")
    if (table := TABLES["relations"](results)).frame.empty:
        return [question, not_scored("curves over both labels and features", "default")]
    too_few = (
        f"A verdict takes {MIN_PROBLEMS} classes that can be learnt well. A corpus of two classes "
        "counts as one, and a hard corpus may have none."
    )
    return [
        question,
        Text(
            "Madani et al. studied English texts sorted by topic. Here each of their relations is "
            "measured again for each kind of task, over the classes that can be learnt well. The "
            "verdict goes by the correlation r over all such classes together. The figure within "
            "corpora compares each class only with those of its own corpus. The Replication page "
            "keeps to the papers' own corpora and settings, so its verdict may differ."
        ),
        _overview(table.frame, results.replication()),
        Text(too_few if "not measured" in table.frame["holds"].array else "", look="small"),
        Text(table.caption, look="small"),
        Heading("One relation in detail"),
    ]


def measured_relations(results: Results) -> dict[str, str]:
    """The part of `RELATIONS` that these results bear on."""
    return {pair: RELATIONS[pair] for pair in _pairs(results.per_class().relations())}


def one_relation(results: Results, pair: str) -> Section:
    table = TABLES["relations"](results)
    frame = table.frame[_pairs(table.frame) == pair]
    caption = f"{RELATIONS[pair]}. {table.caption}"
    return [
        *(definition_of(frame[side].iloc[0]) for side in "xy"),
        Figure("relations", lambda: _chart(frame, results), _caption(frame)),
        ShownTable(replace(table.without("x", "y"), frame=frame, caption=caption)),
    ]


def _pairs(frame: pd.DataFrame) -> pd.Series:
    return frame["x"] + "-" + frame["y"]


def _overview(frame: pd.DataFrame, claims: pd.DataFrame) -> TextTable:
    """A row for each relation, and a column for each kind of task."""
    kinds, lines = list(frame["tasks"].unique()), []
    for pair, part in frame.groupby(_pairs(frame), sort=False):
        found = {row["tasks"]: row for row in part.to_dict("records")}
        known = _what_is_known(part.iloc[0].to_dict(), claims)
        verdicts = [_verdict(found[kind]) if kind in found else Entry("–") for kind in kinds]
        lines.append([Entry(RELATIONS[str(pair)], known), *verdicts])
    return TextTable(["Relation", *map(_capitalised, kinds)], lines)


def _what_is_known(relation: Row, claims: pd.DataFrame) -> list[str]:
    """The published r and, if it was measured, the replication's verdict on the claim of that r."""
    same = (claims["rule"] == CORRELATED.text) & (claims["published"] == relation["published"])
    lines = [f"Published: r = {format_cell(relation, 'published')}"]
    for claim in claims[same].dropna(subset="ours").to_dict("records"):
        carried = "" if is_missing(claim["carried_by"]) else ", rests on one corpus"
        lines.append(
            f"On the papers' corpora: {claim['holds']} (r = {claim['ours']:z.2f}{carried})"
        )
    return lines


def _verdict(row: Row) -> Entry:
    if row["holds"] == "not measured":
        return Entry(small_print=[f"Too few classes ({row['n']})"])
    figures = [f"r = {format_cell(row, 'pearson')}"]
    if not is_missing(row["pearson_within"]):
        figures.append(f"within: {format_cell(row, 'pearson_within')}")
    spans_zero = row["pearson_within_low"] <= 0 <= row["pearson_within_high"]
    if not is_missing(row["carried_by"]):
        figures.append("rests on one corpus")
    elif row["holds"] in ("yes", "partly") and spans_zero:
        figures.append("clear only between corpora")
    return Entry(small_print=figures, verdict=row["holds"])


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def _correlation_of(frame: pd.DataFrame) -> str:
    x, y = (describe(frame[side].iloc[0]).in_a_sentence for side in "xy")
    return f"Correlation of {x} and {y}"


def _caption(frame: pd.DataFrame) -> str:
    return (
        f"{_correlation_of(frame)} for each kind of task, with the number of its learnable "
        "problems in parentheses."
    )


def _chart(frame: pd.DataFrame, _: Results) -> Chart | None:
    judged = frame[frame["holds"] != "not measured"]
    names = [f"{_capitalised(row['tasks'])} ({row['n']})" for row in judged.to_dict("records")]
    series = {"pearson": "Pooled", "pearson_within": "Within corpora", "published": "Published"}
    return rows.side_by_side(judged.assign(name=names), series, _correlation_of(frame), "pearson")


# fmt: off
TABLES = by_name(
    TableKind(
        "relations", "The papers' relations beyond topics",
        "The correlations of Madani et al. for each kind of task, over its learnable problems. "
        "A relation holds if the whole 95% interval of r has the published sign, and r is at most "
        "0.15 weaker than published. If r is weaker still, it holds partly. If the interval "
        "includes 0, or leaving out one corpus halves r, the verdict is unclear where the interval "
        "also reaches the strength that would hold, and otherwise no.",
        Results.relations,
        ("x", "y", "tasks", "corpus_count", "n", "published", "pearson", "pearson_within", "holds"),
        intervals("pearson", "pearson_within"),
        meanings={"n": "The number of problems."}, in_kit=False,
    ),
)
FIGURE = FigureKind(
    "relations", "Instances against features, by kind of task", _caption,
    lambda results: results.relations().query("x == 'I_pc'"), _chart, in_kit=False,
)
# fmt: on
