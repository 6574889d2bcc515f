"""A corpus's results as `textgauge score` prints them by default: one point for each question.

Only the budget gives a number of labels to get. Our other classifiers' figures, and what each
class needs by itself, would seem to contradict it. They are in `summary.py`.
"""

from textgauge.bench.methods import TASK, per_class
from textgauge.bench.task.check.checking import is_hard
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Point
from textgauge.reports.check.sentences import describe_check
from textgauge.reports.plan.sentences import describe_plan
from textgauge.reports.selecting import alone, among_others, row_of
from textgauge.reports.task.other_models import describe_learners, describe_predictions
from textgauge.reports.task.sentences import task_in_words


def rank_point(results: Results, corpus: str) -> Point:
    results = among_others(results, corpus)
    has_task = TASK in row_of(results.corpora(), corpus)["methods"]
    words = task_in_words(results if has_task else alone(results, corpus), corpus)
    first, *rest = words.rank or words.scores
    return Point("Rank", [f"{corpus}: {first}", *rest[:1]], rest[1:])


def budget_point(results: Results, corpus: str) -> Point:
    if (plan := results.forecast(corpus)).empty:
        return Point("Budget", [])
    if row_of(among_others(results, corpus).corpora(), corpus)["label_leak"]:
        return Point("Budget", ["It would mislead while the text gives the label away."])
    answer, details, _ = describe_plan(plan)
    return Point("Budget", [answer], details[:1])


def learner_point(results: Results, corpus: str) -> Point:
    return Point("Learner", describe_learners(results.learner_gains(corpus)))


def predictions_point(results: Results, corpus: str) -> Point:
    return Point("Answers", describe_predictions(results.predictions(corpus)))


def check_point(results: Results, corpus: str) -> Point:
    if (check := results.check(corpus)) is None:
        return Point("Labels", [])
    estimate, *rest = describe_check(check.summary)
    caveats = bool(check.summary["mistyped"]) + is_hard(check.summary)  # which come first
    return Point("Labels", [estimate], rest[:caveats])


def per_class_point(results: Results, corpus: str) -> Point:
    """One sentence, unless these are all the results that the corpus has."""
    if not per_class(row_of(among_others(results, corpus).corpora(), corpus)["methods"]):
        return Point("Per class", [])
    # Imported only now, so that a corpus without these results does not wait for it.
    from textgauge.reports.per_class.sentences import describe_classes, describe_profiles

    profiles = describe_profiles(results, corpus)
    if results.planned_tasks(corpus):
        return Point("Per class", [profiles])
    sentences = describe_classes(results, corpus)
    return Point("Per class", sentences[:3], [profiles, *sentences[3:]])
