"""What the site's pages say, apart from those of single corpora."""

from collections.abc import Callable
from typing import NamedTuple

from textgauge.registry.queries import MEASURES, TASK_MEASURES, Results
from textgauge.reports.across_corpora import difficulties, embeddings, fine_tuning, relations
from textgauge.reports.blocks import Fact, Facts, Folded, Heading, Section, Text
from textgauge.reports.captions import describe_setting, describe_task_setting
from textgauge.reports.columns import describe
from textgauge.reports.common import definition_of
from textgauge.reports.corpus.overview import without_own_words
from textgauge.reports.per_class import correlations, feedback, replication
from textgauge.reports.per_class.sections import WHAT_A_PROBLEM_IS
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.ranking import sections as ranking

INDEX = "index.html"
_DEFINED_PER_CLASS = ("max_f1", *MEASURES, "support_vectors", "feedback_gain")


class Page(NamedTuple):
    title: str
    section: Callable[[Results], Section]  # a page with an empty one is left out


def _leaderboard(results: Results) -> Section:
    is_of_task = results.view.measure in TASK_MEASURES
    meaning = ranking.WHAT_DIFFICULTY_IS if is_of_task else ranking.WHAT_PER_CLASS_IS
    return [meaning, *ranking.ranking(results)]


def _per_class(results: Results) -> Section:
    if (results := results.per_class()).measures().empty:
        return []
    return [
        ranking.WHAT_PER_CLASS_IS,
        *ranking.ranking(results),
        Heading("Profiles"),
        *map(definition_of, ("I_pc", "F_pc")),
        *ranking.profiles(results),
    ]


def _correlation(results: Results, x: str, y: str, name: str, *remarks: Text) -> Section:
    if results.measures().empty or correlations.correlated_problems(results, x, y).empty:
        return []
    return [
        *correlations.correlation_in_words(results, x, y),
        *correlations.scatter_of_problems(results, x, y, name),
        *map(definition_of, (y, x)),
        *remarks,
        *correlations.WHY_IN_EACH_CORPUS,
        *correlations.chart_by_corpus(results, x, y),
        Folded("The same as a table", correlations.table_by_corpus(results, x, y)),
    ]


def _instances_features(results: Results) -> Section:
    return _correlation(results.per_class(), "F_pc", "I_pc", "instances-features")


def _support_vectors(results: Results) -> Section:
    remark = correlations.UNLIKE_THE_REPLICATION
    return _correlation(results.per_class(), "support_vectors", "C_i", "support-vectors", remark)


def _feedback(results: Results) -> Section:
    if "feedback" not in (results := results.per_class()).methods():
        return []
    section = feedback.feedback_tally(results)
    section += without_own_words(feedback.feedback_by_problem(results, first=20))
    section += [Heading("By corpus"), *feedback.feedback_by_corpus(results)]
    if relation := _correlation(results, "C_f", "feedback_gain", "feedback-gain"):
        section += [Heading("Gain and complexity"), feedback.THE_PAPERS_CLAIM, *relation]
    return section


def _across_corpora(results: Results) -> Section:
    if results.task().empty:
        return []
    section = difficulties.two_difficulties(results) + embeddings.embedding_gains(results)
    section += fine_tuning.fine_tuning(results)
    if pairs := relations.measured_relations(results):
        section += relations.relations(results) + relations.one_relation(results, next(iter(pairs)))
    return section


def _replication(results: Results) -> Section:
    table = PER_CLASS_TABLES["replication"](results)
    if (table.frame["holds"] == "not measured").all():
        return []
    tally = Text(*replication.tally(table.frame).values(), look="tags")
    return [*replication.INTRODUCTION, tally, *replication.claims_by_paper(table)]


def _method(results: Results) -> Section:
    def defined(*columns: str) -> Facts:
        return Facts([Fact(entry.label, entry.definition) for entry in map(describe, columns)])

    return [
        Heading("The whole task"),
        Text("One classifier learns all of a corpus's classes.", describe_task_setting(results)),
        defined(*TASK_MEASURES, "chance", "possible_ranks"),
        Heading("Each class by itself"),
        Text(*WHAT_A_PROBLEM_IS.parts, describe_setting(results)),
        defined(*_DEFINED_PER_CLASS),
    ]


PAGES = {  # by file, in the order of the menu
    INDEX: Page("Leaderboard", _leaderboard),
    "per-class.html": Page("Per class", _per_class),
    "instances-features.html": Page("Instances and features", _instances_features),
    "support-vectors.html": Page("Support vectors", _support_vectors),
    "feedback.html": Page("Feature feedback", _feedback),
    "across-corpora.html": Page("Across corpora", _across_corpora),
    "replication.html": Page("Replication", _replication),
    "method.html": Page("Method", _method),
}
