"""The forecast's backtest. It ships with the forecast, and depends on no stored results."""

import pandas as pd

from textgauge.bench.task.forecast.model import shipped_numbers
from textgauge.reports.table import Table

_LEFT_OUT = "Each corpus was left out of the fit, with its relatives."
_USUAL = "from pilots of 250, 500 and 1,000 documents"
_ERRORS = ("error", "power_law_error", "last_value_error", "error_ratio")
_BAND = ("in_band", "band_width", "tested_corpora", "cases")

_TABLES = {
    "headline": (
        f"Errors in macro F1 at 8 times the pilot, {_USUAL}.",
        ("model", *_ERRORS, "pilot_error", *_BAND),
    ),
    "by_kind": (
        f"Errors by kind of corpus, at 2 to 16 times the pilot, {_USUAL}.",
        ("kind", *_ERRORS, *_BAND),
    ),
    "by_pilot": (
        "Errors by the size of the pilot and by how far the forecast reaches.",
        ("model", "pilot", "multiple", *_ERRORS[:2], "pilot_error", *_BAND),
    ),
    "targets": (
        f"The labels forecast for targets that were reached at 2 to 8 times the pilot, {_USUAL}.",
        ("model", "within_twice", "in_range", "open_range", "called_unlikely", "cases"),
    ),
    "shuffled": (
        "Forecasts to 16 times a pilot whose labels were shuffled.",
        ("model", "over_chance", "most_over_chance", "cases"),
    ),
    "points": (
        f"Each forecast to 8 times the pilot, {_USUAL}.",
        ("corpus", "model", "pilot", "pilot_f1", "true_f1", "expected_f1", "power_law_f1"),
    ),
}


def backtest_table(name: str) -> Table:
    caption, columns = _TABLES[name]
    frame = pd.DataFrame(shipped_numbers()["backtest"][name])
    return Table(f"backtest-{name.replace('_', '-')}", f"{caption} {_LEFT_OUT}", frame, columns)
