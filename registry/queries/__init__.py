"""Frames derived from the stored curves. docs/scores.md lists their columns."""

from textgauge.registry.queries.published import published
from textgauge.registry.queries.results import Results
from textgauge.registry.queries.view import MEASURES, View

__all__ = ["MEASURES", "Results", "View", "published"]
