"""Blocks that the sections of several subjects have in common."""

from collections.abc import Iterable, Sequence

from textgauge.bench.per_class.scores.complexity import is_vague
from textgauge.registry.queries import Results
from textgauge.registry.queries.frames import estimate_of
from textgauge.reports.blocks import Command, Metric, Metrics, Section, Strong, Text
from textgauge.reports.columns import Row, describe, format_cell, format_interval, is_missing
from textgauge.reports.selecting import row_of

_FORECAST_SCORES = ("difficulty", "f1_1000")  # where there are under 1,000 labels
# These stand above curves of other learners, whose best F1 differs.
_METRIC_TITLES = {"max_f1": "An SVM's best F1", "max_f1_all": "An SVM's best F1, all classes"}


def headed(subject: str, sentences: Sequence[str]) -> Section:
    """The first sentence as the answer about the subject, and the others as points below it."""
    first, *rest = sentences
    return [Text(f"{subject}: {first}", look="answer"), Text(*rest, look="list")]


def metrics_of(row: Row, columns: Iterable[str]) -> Metrics:
    """Each value that the row has, under its plain name and with its interval."""
    return Metrics([_metric(row, name) for name in columns if not is_missing(row[name])])


def definition_of(column: str) -> Text:
    meaning = describe(column)
    return Text(Strong(meaning.label), f": {meaning.definition}", look="small")


def not_scored(what: str, methods: str) -> Text:
    cure = Command(f"--methods {methods}")
    return Text(f"There are no {what} here. To get them, score with", cure, ".", look="info")


def not_there(results: Results, corpus: str, what: str, methods: str) -> Text:
    """`not_scored` for one corpus, unless its scoring has yet to get that far."""
    if row_of(results.corpora(), corpus)["complete"]:
        return not_scored(what, methods)
    return Text(
        f"Scoring has not reached the {what} yet. If it is still running, open this tab again "
        "in a while. If it was stopped, score the corpus again: what is stored is kept.",
        look="info",
    )


def _metric(row: Row, name: str) -> Metric:
    meaning, interval = describe(name), format_interval(row, name)
    is_forecast = bool(row.get("forecast")) and name in _FORECAST_SCORES
    is_wide = len(set(interval.split(" to "))) > 1  # "3 to 3" says nothing
    is_uncertain = name == "labels_needed" and bool(is_vague(estimate_of(row, name)))
    caution = " (forecast)" * is_forecast + " (uncertain)" * is_uncertain
    return Metric(
        _METRIC_TITLES.get(name, meaning.title) + caution,
        format_cell(row, name).replace("at least", "≥"),
        f"{80 if is_forecast else 95}%: {interval}" if is_wide else "",
        meaning.definition,
    )
