"""The kinds of table and figure: each makes its own from results, with a caption for their view."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import pandas as pd

from textgauge.registry.queries import MEASURES, Results
from textgauge.reports.blocks import Figure
from textgauge.reports.captions import (
    PRETRAINED,
    describe_setting,
    describe_task_setting,
    embedding_models,
)
from textgauge.reports.charts.style import Chart, noted
from textgauge.reports.columns import format_value
from textgauge.reports.models import uses_embeddings
from textgauge.reports.selecting import alone
from textgauge.reports.table import Table

Caption = str | Callable[[pd.DataFrame], str]  # may hold {measure}, or depend on the rows

_SAMPLED = "Of a large corpus only a sample is embedded, so that model has fewer labels in all."
MAIN, MORE, PAPERS = "To start with", "More on the whole task", "Each class, as in the papers"
GROUPS = (MAIN, MORE, PAPERS)  # in which everything is offered, in this order


@dataclass(frozen=True)
class TableKind:
    name: str
    title: str
    caption: Caption  # may hold {order} too
    frame: Callable[[Results], pd.DataFrame]
    columns: tuple[str, ...]
    spreads: Mapping[str, str] = field(default_factory=dict)
    spanners: Mapping[str, str] = field(default_factory=dict)
    meanings: Mapping[str, str] = field(default_factory=dict)
    order: str = ""  # the words for {order}, which leave the caption when the rows are reordered
    whole_task: bool = False
    uses_model: bool = True  # if of the whole task, it has the view's model alone
    uses_measures: bool = True  # so depends on the view's methods, threshold and correction
    in_kit: bool = True
    main: bool = False  # one of the few that a newcomer is offered first
    titled: bool = True  # with each corpus's title and origin
    per_class: TableKind | None = None  # takes its place when the view ranks per class

    def __call__(self, results: Results) -> Table:
        if self.per_class and results.view.measure in MEASURES:
            return self.per_class(results)
        results = results if self.whole_task else results.per_class()
        frame = self.frame(results).reset_index(drop=True)
        frame = results.titled(frame) if self.titled else frame
        columns = [name for name in self.columns if frame.empty or _is_wanted(frame[name])]
        if "label" in columns and len(results.corpora()) == 1:  # the caption names it
            columns.remove("corpus")
        if columns[0] == "rank" and results.view.measure not in columns:
            columns.insert(columns.index("corpus") + 1, results.view.measure)
        if not self.whole_task and _splits_differ(frame):
            columns.append("splits")
        if "folds" not in columns and "folds" in frame and frame["folds"].nunique() > 1:
            columns.append("folds")
        caption = self._caption(frame, results)
        return Table(
            self.name,
            caption,
            frame,
            tuple(columns),
            self.spreads,
            self.spanners,
            self.meanings,
            order=self.order,
        )

    def _caption(self, frame: pd.DataFrame, results: Results) -> str:
        sentences = [_in_words(self.caption, frame, results, self.order)]
        if "protocol" in frame:  # each row has its own
            return sentences[0]
        if len(titles := results.corpora()["title"]) == 1:
            sentences.append(f"Corpus: {titles[0]}.")
        if self.whole_task:
            sentences.append(describe_task_setting(results, model=self.uses_model))
            sentences += embedding_models(frame) + _about_embeddings(frame)
        else:
            methods = self.uses_measures and "x_method" not in frame
            sentences.append(
                describe_setting(results, methods=methods, measures=self.uses_measures)
            )
        return " ".join(sentences)


@dataclass(frozen=True)
class FigureKind:
    name: str
    title: str
    caption: Caption
    data: Callable[[Results], pd.DataFrame]
    draw: Callable[[pd.DataFrame, Results], Chart | None]
    of_one_corpus: bool = False
    # The rest are as for a table.
    whole_task: bool = False
    uses_model: bool = True
    uses_measures: bool = True
    in_kit: bool = True
    main: bool = False
    per_class: FigureKind | None = None

    @classmethod
    def of_table(
        cls, table: TableKind, caption: str, draw: Callable[[pd.DataFrame, Results], Chart | None]
    ) -> FigureKind:
        """The figure of the same name and frame."""
        same = {name: getattr(table, name) for name in ("whole_task", "uses_model", "in_kit")}
        return cls(table.name, table.title, caption, table.frame, draw, **same)

    def __call__(self, results: Results, caption: str, tab: str | None = None) -> Figure:
        """As a block of a section, where the text around it says most of what a caption would."""
        return Figure(self.name, lambda: self.build(results), caption, tab)

    def build(self, results: Results) -> Chart | None:
        """The chart, or None if these results have nothing for it."""
        frame = self.data(results)
        return None if frame.empty else self.draw(frame, results)

    def full_caption(self, results: Results) -> str:
        """For a figure that stands by itself: what it shows, and the settings behind it."""
        if self.per_class and results.view.measure in MEASURES:
            return self.per_class.full_caption(results)
        frame = self.data(results)
        sentences = [_in_words(self.caption, frame, results)]
        if self.of_one_corpus and len(frame) and frame["corpus"].nunique() == 1:
            results = alone(results, frame["corpus"].iloc[0])
        if len(titles := results.corpora()["title"]) == 1:
            sentences.append(f"Corpus: {titles[0]}.")
        if self.whole_task:
            model = self.uses_model and not self.of_one_corpus  # whose figure names its models
            sentences.append(describe_task_setting(results, model=model))
            sentences += embedding_models(frame)
        else:
            names_its_methods = "method" in frame and frame["method"].nunique() > 1
            methods = self.uses_measures and not names_its_methods
            sentences.append(
                describe_setting(results, methods=methods, measures=self.uses_measures)
            )
        return " ".join(sentences)


Kind = TypeVar("Kind", TableKind, FigureKind)


def by_name(*kinds: Kind) -> dict[str, Kind]:
    return {kind.name: kind for kind in kinds}


def grouped(kinds: Mapping[str, Kind]) -> dict[str, dict[str, Kind]]:
    """Those of `TABLES` or `FIGURES` by name, under the title of each of the `GROUPS`."""
    groups: dict[str, dict[str, Kind]] = {title: {} for title in GROUPS}
    for name, kind in kinds.items():
        groups[MAIN if kind.main else MORE if kind.whole_task else PAPERS][name] = kind
    return groups


def of_corpus(chart: Chart | None, points: pd.DataFrame, results: Results) -> Chart | None:
    """With the title of the points' corpus in its corner."""
    return noted(chart, results.titles()[points["corpus"].iloc[0]])


def intervals(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "interval")


def _in_words(caption: Caption, frame: pd.DataFrame, results: Results, order: str = "") -> str:
    if not isinstance(caption, str):
        return caption(frame)
    return caption.format(measure=format_value("measure", results.view.measure), order=order)


def _is_wanted(column: pd.Series) -> bool:
    """An empty column is left out, unless the table exists to show what is missing."""
    return column.name in ("rank", "ours") or bool(column.notna().any())


def _splits_differ(frame: pd.DataFrame) -> bool:
    return "splits" in frame and frame["splits"][frame["splits"] > 0].nunique() > 1


def _about_embeddings(frame: pd.DataFrame) -> list[str]:
    if "model" not in frame:
        return []
    embedded = frame[frame["model"].map(uses_embeddings).astype(bool)]
    if embedded.empty:
        return []
    is_public = bool((embedded["origin"] == "reference").any())
    return [_SAMPLED] * ("f1_all" in frame) + [PRETRAINED] * is_public
