"""What is shown of one problem. Each `row` is one of `Results.problems`."""

from collections.abc import Sequence

from textgauge.registry.queries import Results
from textgauge.registry.queries.view import COUNTS
from textgauge.reports.blocks import (
    CorpusLink,
    Figure,
    Heading,
    Section,
    ShownTable,
    SideBySide,
    Text,
)
from textgauge.reports.charts import curves
from textgauge.reports.columns import Row, describe
from textgauge.reports.common import metrics_of
from textgauge.reports.per_class.sentences import describe_feedback, describe_problem
from textgauge.reports.selecting import alone
from textgauge.reports.table import Table

_SCORES = ("max_f1", "I_pc", "F_pc")


def problem_scores(results: Results, row: Row) -> Section:
    corpus = CorpusLink(results.titles()[row["corpus"]], row["corpus"], "Problems")
    sizes = f"{row['positives']:,} documents against {row['negatives']:,}"
    return [
        Text("One class of", corpus, f", told apart from the rest: {sizes}.", look="small"),
        Text(*describe_problem(results, row)),
        *([metrics_of(row, COUNTS * bool(row["learnable"]) + _SCORES)] if row["scored"] else []),
    ]


def words_and_feedback(results: Results, row: Row) -> Section:
    return [SideBySide([_top_words(row) + _confusions(results, row), _feedback(results, row)])]


def _top_words(row: Row) -> Section:
    meaning = describe("top_words")
    return [Heading(meaning.title), Text(meaning.definition, look="small"), _tags(row["top_words"])]


def _confusions(results: Results, row: Row) -> Section:
    confusions = results.confusions(row["corpus"])
    confusions = confusions[confusions["problem"] == row["problem"]]
    if confusions.empty:
        return []
    caption = "The classes whose held-out documents are most often taken for this one."
    table = Table("confusions", caption, confusions, ("confused_with", "count", "share"))
    return [Heading("Confused with"), ShownTable(table, captioned=True)]


def _feedback(results: Results, row: Row) -> Section:
    points = results.mean_curves(row["corpus"], row["problem"]).query("method == 'feedback'")
    if points.empty:
        return []
    gains = alone(results, row["corpus"]).feedback()
    gain = gains[gains["problem"] == row["problem"]].to_dict("records")[0]
    section: Section = [
        Heading("With feature feedback"),
        Text(describe_feedback(gain)),
        Figure("feedback-curves", lambda: curves.curves(curves.by_curve(points), "f1")),
    ]
    if len(gain["ask_about"]):
        about = "Words to ask the labeller about. Each speaks for the class or against it."
        section += [Text(about, look="small"), _tags(gain["ask_about"])]
    return section


def _tags(words: Sequence[str]) -> Text:
    return Text(*words, look="tags") if len(words) else Text("None are stored.")
