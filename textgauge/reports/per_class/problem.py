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
from textgauge.reports.marks import WORDS_WITHHELD
from textgauge.reports.per_class.sections import no_classes
from textgauge.reports.per_class.sentences import describe_feedback, describe_problem
from textgauge.reports.selecting import alone, problem_names
from textgauge.reports.table import Table
from textgauge.reports.task.tables import TASK_TABLES

_SCORES = ("max_f1", "I_pc", "F_pc")


def problem_scores(results: Results, row: Row) -> Section:
    corpus = CorpusLink(results.titles()[row["corpus"]], row["corpus"], "Problems")
    sizes = f"{row['positives']:,} documents against {row['negatives']:,}"
    return [
        Text("One class of", corpus, f", told apart from the rest: {sizes}.", look="small"),
        Text(*describe_problem(results, row)),
        *([metrics_of(row, COUNTS * bool(row["learnable"]) + _SCORES)] if row["scored"] else []),
    ]


def no_problem(results: Results, corpus: str) -> Section:
    """Why a class of the whole task has no results by itself."""
    if alone(results, corpus).measures().empty:
        return no_classes(results, corpus)
    return [
        Text(
            "Telling two classes apart is a single problem, which goes by the name of the smaller "
            "one. Choose that under “Class” for its curves and words.",
            look="info",
        )
    ]


def in_the_whole_task(results: Results, corpus: str, name: str) -> Section:
    """`name` is that of a problem, or what the class would be called as one."""
    classes = results.task_classes(corpus).dropna(subset="f1")
    own = classes[problem_names(classes) == name]
    if own.empty:
        return []
    caption = "This class under one classifier for all classes, trained on all labels."
    columns = ("model", "f1", "precision", "recall", "taken_for", "share")
    table = Table(
        "class", caption, own, columns, meanings=TASK_TABLES["classes"].meanings, digits=2
    )
    return [Heading("In the whole task"), ShownTable(table, captioned=True, tools=False)]


def words_and_feedback(results: Results, row: Row) -> Section:
    return [SideBySide([_top_words(row) + _confusions(results, row), _feedback(results, row)])]


def _top_words(row: Row) -> Section:
    meaning = describe("top_words")
    if row["words_withheld"]:
        return [Heading(meaning.title), Text(f"They are withheld: {WORDS_WITHHELD.reason}.")]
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
