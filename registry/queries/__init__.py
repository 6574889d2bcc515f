"""Frames derived from the stored curves. docs/scores.md lists their columns."""

from registry.queries.published import published
from registry.queries.results import Results
from registry.queries.view import MEASURES, View

__all__ = ["MEASURES", "Results", "View", "published"]
