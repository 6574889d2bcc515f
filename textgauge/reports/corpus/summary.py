"""A corpus's results in a few sentences and small tables, as `textgauge score --details` prints.

The summary is `first_answer`, `random_curve` and `later_results`, which have no sentence in common.
So each of the first two can be shown as soon as it is stored, while scoring goes on.
"""

from textgauge.bench.methods import per_class
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Section, Text
from textgauge.reports.check.sentences import describe_check, describe_overlap
from textgauge.reports.common import headed
from textgauge.reports.selecting import alone, among_others, row_of
from textgauge.reports.task.sections import hardest_classes
from textgauge.reports.task.sentences import task_in_words

MAX_ROWS = 10


def summary(results: Results, corpus: str) -> Section:
    parts = first_answer, random_curve, later_results
    return [block for part in parts for block in part(results, corpus)]


def first_answer(results: Results, corpus: str) -> Section:
    """The difficulty and the rank. Empty if the whole task was not scored."""
    rank = task_in_words(among_others(results, corpus), corpus).rank
    return headed(corpus, rank) if rank else []


def random_curve(results: Results, corpus: str) -> Section:
    """What the view's model shows with random labels. Empty if the corpus has no such curve."""
    if results.task(corpus).empty:
        return []
    words = task_in_words(alone(results, corpus), corpus)
    return [Text(*words.scores, *words.classes, look="list")]


def later_results(results: Results, corpus: str) -> Section:
    """The whole task's other curves, its classes, the label check, and each class by itself."""
    section: Section = []
    words = task_in_words(alone(results, corpus), corpus)
    if has_task := len(results.task(corpus)) > 0:
        section.append(Text(*words.other_curves, look="list"))
        section += hardest_classes(results, corpus, MAX_ROWS)
    if check := results.check(corpus):
        found = [*describe_check(check.summary), *describe_overlap(check.overlaps)]
        section += headed(f"{corpus}, label check", found)
    if per_class(row_of(among_others(results, corpus).corpora(), corpus)["methods"]):
        # Imported only now, so that a corpus without these results does not wait for it.
        from textgauge.reports.per_class.sections import per_class_in_brief

        section += per_class_in_brief(results, corpus, MAX_ROWS)
    return section if has_task else section + headed(corpus, words.scores)
