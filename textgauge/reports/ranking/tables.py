"""The leaderboard, by a score of the whole task or by a measure per class."""

import pandas as pd

from textgauge.registry.queries import Results
from textgauge.registry.queries.frames import TEXT
from textgauge.reports.kinds import TableKind, by_name, intervals

_ORDER = " from easiest to hardest"


def _with_possible_ranks(results: Results) -> pd.DataFrame:
    board = results.leaderboard()
    low, high = (board[f"rank_{end}"].astype(TEXT) for end in ("low", "high"))
    return board.assign(possible_ranks=(low + "–" + high).where(board["tied"]))


# fmt: off
_PER_CLASS = TableKind(
    "leaderboard", "Leaderboard",
    "Corpora ranked{order} by {measure} per class. A problem is one class against "
    "the rest. The measures are means over the learnable problems alone, geometric for "
    "labels and features needed.",
    _with_possible_ranks,
    ("rank", "corpus", "labels_needed", "features_needed", "max_f1_all", "learnable_problems",
     "all_problems", "possible_ranks"),
    intervals("labels_needed"),
    order=_ORDER,
)
RANKING_TABLES = by_name(
    TableKind(
        "leaderboard", "Leaderboard",
        "Corpora ranked{order} by {measure}.",
        _with_possible_ranks,
        ("rank", "corpus", "difficulty", "f1_100", "f1_1000", "f1_all", "labels_all", "chance",
         "embedding", "possible_ranks"),
        intervals("difficulty"),
        order=_ORDER, whole_task=True, main=True, per_class=_PER_CLASS,
    ),
)
# fmt: on
