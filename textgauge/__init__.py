"""Find how hard a text corpus is, how many labels it needs, and which are wrong."""

from typing import TYPE_CHECKING, Any

from textgauge.api.checking import check, compare
from textgauge.api.exports import export, report
from textgauge.api.frames import (
    correlations,
    curves,
    feedback,
    forecast,
    leaderboard,
    learners,
    plan,
    predictions,
    problems,
    results,
    task,
    task_classes,
    task_confusions,
    task_curves,
)
from textgauge.api.labelling import apply, next_batch, predict
from textgauge.api.managing import delete, import_bundle, rename, write_bundle
from textgauge.api.scoring import inspect, score
from textgauge.bench.errors import TextgaugeError

if TYPE_CHECKING:
    from textgauge.api.classifier import Classifier

__all__ = [
    "Classifier",
    "TextgaugeError",
    "apply",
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
    "learners",
    "next_batch",
    "plan",
    "predict",
    "predictions",
    "problems",
    "rename",
    "report",
    "results",
    "score",
    "task",
    "task_classes",
    "task_confusions",
    "task_curves",
    "write_bundle",
]


def __getattr__(name: str) -> Any:
    """`Classifier` needs scikit-learn, which takes seconds to import."""
    if name == "Classifier":
        from textgauge.api.classifier import Classifier

        return Classifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
