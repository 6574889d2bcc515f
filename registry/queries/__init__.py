"""Frames derived from the stored curves. docs/scores.md lists their columns."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from textgauge.registry.queries.view import MEASURES, TASK_MEASURES, View

if TYPE_CHECKING:
    from textgauge.registry.queries.results import Results

__all__ = ["MEASURES", "TASK_MEASURES", "Results", "View"]


def __getattr__(name: str) -> Any:
    """`Results` brings in pandas and DuckDB, which a command's help should not wait for."""
    if name == "Results":
        return import_module(f"{__name__}.results").Results
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
