"""A kind of figure: from results to a frame, and from that to a chart."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from textgauge.registry.queries import TASK_MEASURES, Results
from textgauge.reports.captions import describe_setting, describe_task_setting
from textgauge.reports.charts.style import FEATURED_CORPORA, Chart, noted


@dataclass(frozen=True)
class FigureKind:
    title: str
    caption: str
    data: Callable[[Results], pd.DataFrame]
    draw: Callable[[pd.DataFrame, Results], Chart | None]
    of_one_corpus: bool = False
    whole_task: bool = False
    in_kit: bool = True

    def build(self, results: Results) -> Chart | None:
        """The chart, or None if these results have nothing for it."""
        frame = self.data(results)
        return None if frame.empty else self.draw(frame, results)

    def full_caption(self, results: Results) -> str:
        """With the settings behind it."""
        if self.whole_task and results.view.measure in TASK_MEASURES:
            return f"{self.caption} {describe_task_setting(results, model=not self.of_one_corpus)}"
        return f"{self.caption} {describe_setting(results, methods=False)}"


def scored_with(results: Results, *methods: str | None) -> pd.DataFrame:
    """The rows of `Results.corpora` that have all these methods."""
    corpora = results.corpora()
    return corpora.loc[[set(methods) <= set(has) for has in corpora["methods"]]]


def featured(results: Results, *methods: str | None) -> str | None:
    """For a figure of one corpus: a paper's own if there is one, else that of most classes."""
    able = scored_with(results, *methods).sort_values("classes", ascending=False, kind="stable")
    names = list(able["corpus"])
    return next((name for name in (*FEATURED_CORPORA[:2], *names) if name in names), None)


def of_corpus(chart: Chart | None, points: pd.DataFrame, results: Results) -> Chart | None:
    return noted(chart, results.titles()[points["corpus"].iloc[0]])
