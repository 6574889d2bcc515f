"""Where a corpus stands in a ranking."""

import pandas as pd

from textgauge.reports.columns import Row


def describe_place(row: Row, board: pd.DataFrame, by: str) -> str:
    """Its rank, and the ranks that are too close to tell apart."""
    if not row["ranked"]:
        return f"It is not ranked by {by}. {row['note']}"
    count = board["ranked"].sum()
    if count == 1:
        return f"It is the only corpus ranked by {by} here."
    place = f"By {by} it ranks {row['rank']} of {count} corpora, where 1 is the easiest"
    low, high = row["rank_low"], row["rank_high"]
    close = f"; ranks {low} {'and' if high == low + 1 else 'to'} {high} are too close to tell apart"
    return f"{place}{close if row['tied'] else ''}."
