"""Measure how many labels and words a text classification corpus needs."""

from textgauge.api.checking import check, compare
from textgauge.api.exports import export
from textgauge.api.frames import (
    correlations,
    curves,
    feedback,
    forecast,
    leaderboard,
    plan,
    problems,
    results,
    task,
    task_classes,
    task_confusions,
    task_curves,
)
from textgauge.api.managing import delete, import_bundle, rename, write_bundle
from textgauge.api.scoring import inspect, score
from textgauge.bench.errors import TextgaugeError

__all__ = [
    "TextgaugeError",
    "check",
    "compare",
    "correlations",
    "curves",
    "delete",
    "export",
    "feedback",
    "forecast",
    "import_bundle",
    "inspect",
    "leaderboard",
    "plan",
    "problems",
    "rename",
    "results",
    "score",
    "task",
    "task_classes",
    "task_confusions",
    "task_curves",
    "write_bundle",
]
