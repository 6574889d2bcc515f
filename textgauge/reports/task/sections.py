"""What is shown of one corpus's whole task."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from textgauge.bench.task.results import RANDOM
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Heading, Section, ShownTable, Text
from textgauge.reports.common import metrics_of
from textgauge.reports.models import of_the_model
from textgauge.reports.selecting import alone, row_of
from textgauge.reports.table import Table
from textgauge.reports.task.figures import curves_figure
from textgauge.reports.task.sentences import describe_task
from textgauge.reports.task.tables import TASK_TABLES

_SCORES = ("difficulty", "f1_100", "f1_1000", "f1_all", "chance")
_FIRST_CLASSES, _FIRST_CONFUSIONS = 12, 8
_NARROW_HEADINGS = {"label": "Hardest class first", "taken_for": "Most often taken for"}


def why_no_task(results: Results, corpus: str) -> Section:
    """Why the corpus has no scores for its whole task. Empty if it has them."""
    return [] if len(results.task(corpus)) else [Text(*describe_task(results, corpus), look="info")]


def task_scores(results: Results, corpus: str) -> Section:
    return [metrics_of(row_of(of_the_model(results.task(corpus), results), corpus), _SCORES)]


def task_in_short(results: Results, corpus: str) -> Section:
    return [Heading("In short"), Text(*describe_task(results, corpus), look="list")]


def task_curves(results: Results, corpus: str, others: Sequence[str] = ()) -> Section:
    """All the corpus's curves or, beside other corpora, that of the view's model alone."""
    curves = pd.concat(map(results.task_curves, (corpus, *others)), ignore_index=True)
    points = results.titled(curves)
    if others:
        points = of_the_model(points[points["selection"] == RANDOM], results)
    return [Heading("F1 with more labels"), curves_figure(points, results)]


def task_classes(results: Results, corpus: str) -> Section:
    """Each class's F1, and the commonest mistakes."""
    section: Section = []
    for name, heading, first, bar in (
        ("classes", "Each class", _FIRST_CLASSES, "f1"),
        ("confusions", "What is confused", _FIRST_CONFUSIONS, None),
    ):
        if len((table := _table_of(name, results, corpus)).frame):
            section += [Heading(heading), ShownTable(table, first, captioned=True, bar=bar)]
    return section


def hardest_classes(results: Results, corpus: str, count: int) -> Section:
    """For a narrow screen: the classes of all subsets together, the lowest F1 first."""
    table = _table_of("classes", results, corpus)
    judged = table.frame.dropna(subset="f1").sort_values("f1", kind="stable")
    return [ShownTable(replace(table, frame=judged), count, headings=_NARROW_HEADINGS)]


def _table_of(name: str, results: Results, corpus: str) -> Table:
    return replace(TASK_TABLES[name](alone(results, corpus)).without("corpus"), digits=2)
