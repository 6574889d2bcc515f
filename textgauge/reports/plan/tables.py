"""The tables of the label planner: for the whole task, and for each class by itself."""

import pandas as pd

from textgauge.registry.queries.frames import TEXT
from textgauge.reports.kinds import TableKind, by_name, intervals
from textgauge.reports.plan.sentences import NOT_TO_BE_ADDED, ROUNDED, range_in_words


def _with_ranges(plan: pd.DataFrame) -> pd.DataFrame:
    """In words, since a range may have no upper end, and is an 80% band where it is forecast."""
    rows = plan.to_dict("records")
    ranges = {
        f"{name}_range": pd.array([range_in_words(row, name, form) or None for row in rows], TEXT)
        for name, form in (("total_labels", ROUNDED), ("expected_f1", ".2f"))
    }
    return plan.assign(**ranges)


# fmt: off
PLAN_TABLES = by_name(
    TableKind(
        "forecast", "Labels for a target F1, for the whole task",
        "The labels that one classifier for all classes needs for a macro F1, or the macro F1 "
        "that a budget of labels gives.",
        lambda results: _with_ranges(results.forecast()),
        ("corpus", "model", "target_f1", "selection", "outcome", "chance_of_target", "f1_now",
         "total_labels", "total_labels_range", "more_labels", "cost", "expected_at", "expected_f1",
         "expected_f1_range"),
        whole_task=True, main=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "plan", "Labels for a target F1, for each class",
        f"The labels that each class needs for an F1. {NOT_TO_BE_ADDED}",
        lambda results: results.plan(results.question.f1),
        ("corpus", "problem", "method", "target", "labels", "best_f1"),
        intervals("labels"),
        uses_measures=False, in_kit=False,
    ),
)
# fmt: on
