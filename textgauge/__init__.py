"""Measure how many labels and words a text classification corpus needs."""

from textgauge.api import (
    correlations,
    curves,
    delete,
    feedback,
    import_bundle,
    inspect,
    leaderboard,
    plan,
    problems,
    rename,
    results,
    score,
    write_bundle,
)
from textgauge.bench.errors import TextgaugeError
from textgauge.exporting import export

__all__ = [
    "TextgaugeError",
    "correlations",
    "curves",
    "delete",
    "export",
    "feedback",
    "import_bundle",
    "inspect",
    "leaderboard",
    "plan",
    "problems",
    "rename",
    "results",
    "score",
    "write_bundle",
]
