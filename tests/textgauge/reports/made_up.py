"""Small tables with every kind of mark and awkward name."""

import numpy as np
import pandas as pd

from textgauge.reports.table import Table

AWKWARD = ["R&D_50%", "[draft]", "a<b|c", "α≥β", "音楽", "=1+1", "*star", "@sum", "-2+3", "-1"]


def problem_table(names=AWKWARD):
    """Row 0 is a lower bound, 1 provisional, 2 not learnable, 3 not scored, 4 not ranked."""
    rows = np.arange(len(names))
    labels = np.where(rows == 3, np.nan, 1234.5678 / (rows + 1))
    frame = pd.DataFrame(
        {
            "problem": names,
            "positives": pd.array(np.where(rows == 3, None, 20 + rows), dtype="Int64"),
            "labels_needed": labels,
            "labels_needed_low": labels * 0.9,
            "labels_needed_high": labels * 1.1,
            "labels_needed_at_least": rows == 0,
            "I_pc": (rows + 1) / 70,
            "I_pc_sd": rows / 300,
            "feedback_gain": (rows - 1) / 9,
            "top_words": [["=cmd", "ball"]] + [[]] * (len(names) - 1),
            "provisional": rows == 1,
            "learnable": ~np.isin(rows, [2, 3]),
            "scored": rows != 3,
            "ranked": rows != 4,
        }
    )
    columns = ("problem", "positives", "labels_needed", "I_pc", "feedback_gain")
    spreads = {"labels_needed": "interval", "I_pc": "sd"}
    return Table("problems", "I_pc of 100% & more", frame, columns, spreads)
