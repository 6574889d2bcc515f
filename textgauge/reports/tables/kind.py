"""A kind of table: a function from results to a `Table`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from textgauge.bench.task.models import BOTH
from textgauge.registry.queries import MEASURES, Results
from textgauge.reports.captions import PRETRAINED, describe_setting, describe_task_setting
from textgauge.reports.columns import format_value
from textgauge.reports.table import Table

_SAMPLED = "Of a large corpus only a sample is embedded, so that model has fewer labels in all."


@dataclass(frozen=True)
class TableKind:
    name: str
    title: str
    caption: str
    frame: Callable[[Results], pd.DataFrame]
    columns: tuple[str, ...]
    spreads: Mapping[str, str] = field(default_factory=dict)
    spanners: Mapping[str, str] = field(default_factory=dict)
    meanings: Mapping[str, str] = field(default_factory=dict)
    whole_task: bool = False
    uses_model: bool = True  # if of the whole task, it has the view's model alone
    uses_measures: bool = True  # so depends on the view's methods, threshold and correction
    in_kit: bool = True
    titled: bool = True  # with each corpus's title and origin
    per_class: "TableKind | None" = None  # takes its place when the view ranks per class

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
        caption = self._caption(frame, results)
        return Table(
            self.name, caption, frame, tuple(columns), self.spreads, self.spanners, self.meanings
        )

    def _caption(self, frame: pd.DataFrame, results: Results) -> str:
        if "protocol" in frame:  # each row has its own
            return self.caption
        sentences = [self.caption.format(measure=format_value("measure", results.view.measure))]
        if len(titles := results.corpora()["title"]) == 1:
            sentences.append(f"Corpus: {titles[0]}.")
        if self.whole_task:
            sentences.append(describe_task_setting(results, model=self.uses_model))
            sentences += _about_embeddings(frame)
        else:
            methods = self.uses_measures and "x_method" not in frame
            sentences.append(
                describe_setting(results, methods=methods, measures=self.uses_measures)
            )
        return " ".join(sentences)


def intervals(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "interval")


def with_possible_ranks(frame: pd.DataFrame) -> pd.DataFrame:
    low, high = (frame[f"rank_{end}"].astype("str") for end in ("low", "high"))
    return frame.assign(possible_ranks=(low + "–" + high).where(frame["tied"]))


def _is_wanted(column: pd.Series) -> bool:
    """An empty column is left out, unless the table exists to show what is missing."""
    return column.name in ("rank", "ours") or bool(column.notna().any())


def _splits_differ(frame: pd.DataFrame) -> bool:
    return "splits" in frame and frame["splits"][frame["splits"] > 0].nunique() > 1


def _about_embeddings(frame: pd.DataFrame) -> list[str]:
    embedded = frame[frame["model"] == BOTH] if "model" in frame else frame.iloc[:0]
    if embedded.empty:
        return []
    is_public = bool((embedded["origin"] == "reference").any())
    return [_SAMPLED] * ("f1_all" in frame) + [PRETRAINED] * is_public
