"""How hard a corpus or problem is, in plain words. The text is not escaped for any medium."""

from textgauge.registry.queries import Results
from textgauge.reports.sentences.per_class import (
    describe_classes,
    describe_feedback,
    describe_problem,
    roughly,
)
from textgauge.reports.sentences.whole_task import describe_task

__all__ = [
    "describe_classes",
    "describe_corpus",
    "describe_feedback",
    "describe_problem",
    "describe_task",
    "roughly",
]


def describe_corpus(results: Results, name: str) -> list[str]:
    """The whole task first, if it has been scored, and then each class by itself."""
    whole, each = describe_task(results, name), describe_classes(results, name)
    return whole + each if len(results.task(name)) else each + whole
