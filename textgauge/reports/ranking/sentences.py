"""Where a corpus stands in a ranking, and which known corpora are like it."""

import pandas as pd

from textgauge.registry.queries.task.ranking import among_known
from textgauge.reports.columns import Row, is_missing
from textgauge.reports.selecting import row_of

ALIKE_WITHIN = 0.05  # of difficulty
_NEIGHBOURS_NAMED = 2


def describe_place(board: pd.DataFrame, corpus: str, measure: str, by: str) -> str:
    """Its rank among the known corpora, and the ranks that are too close to tell apart."""
    board = among_known(board, corpus, measure)
    row, count = row_of(board, corpus), board["ranked"].sum()
    if not row["ranked"]:
        return f"It is not ranked by {by}. {row['note']}"
    if count == 1:
        return f"It is the only corpus ranked by {by} here."
    known = (board["ranked"] & (board["origin"] == "reference")).sum()
    which = f" (itself and {known} known)" if known and row["origin"] != "reference" else ""
    place = f"By {by} it ranks {row['rank']} of {count} corpora{which}, where 1 is the easiest"
    low, high = row["rank_low"], row["rank_high"]
    close = f"; ranks {low} {'and' if high == low + 1 else 'to'} {high} are too close to tell apart"
    return f"{place}{close if row['tied'] else ''}."


def describe_neighbours(board: pd.DataFrame, facts: Row) -> str:
    """Known corpora of about its difficulty. Those of its language and kind of task come first.

    `facts` is its row of `Results.corpora`.
    """
    board = among_known(board, facts["corpus"], "difficulty")
    row = row_of(board, facts["corpus"])
    others = board[board["ranked"] & (board["corpus"] != facts["corpus"])]
    if not row["ranked"] or is_missing(row["difficulty"]):
        return ""
    others = others.assign(gap=(others["difficulty"] - row["difficulty"]).abs(), in_common=0)
    for detail in ("language", "task_kind"):
        own = facts["details"].get(detail) or facts["details"].get(f"likely_{detail}", "")
        others["in_common"] += others[detail].str.casefold() == own.casefold()
    if others["in_common"].any():
        others = others[others["in_common"] > 0]
    alike = others[others["gap"] <= ALIKE_WITHIN]
    if len(alike):
        alike = alike.sort_values(["in_common", "gap"], ascending=[False, True])
        named = map(_with_kind, alike[:_NEIGHBOURS_NAMED].to_dict("records"))
        return f"It is about as hard as {' and '.join(named)}."
    if not others["in_common"].any():
        return ""
    nearest = others.nsmallest(1, "gap").to_dict("records")[0]
    return (
        f"Of the known corpora in its language or with its kind of task, the nearest is "
        f"{_with_kind(nearest)}, whose difficulty is {nearest['difficulty']:.2f}."
    )


def _with_kind(row: Row) -> str:
    """Such as "LIAR (English)" or "SST-2 (English, sentiment)", less what the title says."""
    traits = [row[detail] for detail in ("language", "task_kind") if not is_missing(row[detail])]
    traits = [t for t in traits if t != "other" and t.casefold() not in row["title"].casefold()]
    return f"{row['title']} ({', '.join(traits)})" if traits else row["title"]
