"""The label budget of the whole task, as the Python API gives it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from textgauge.api.frames import results
from textgauge.api.keywords import VIEW, ViewChoices, takes
from textgauge.registry.queries.question import Question

if TYPE_CHECKING:
    import pandas as pd


@takes(VIEW)
def forecast(
    corpus: str,
    target: float | None = None,
    budget: int | None = None,
    price: float | None = None,
    **view: Unpack[ViewChoices],
) -> pd.DataFrame:
    """How many more labels one classifier for all classes needs, or what a budget buys.

    Args:
        corpus: A corpus's name.
        target: The macro F1 to reach. Default: 0.85.
        budget: In place of a target: the labels in all, counting those that you have.
        price: The price of one label, to get the `cost`.

    Returns:
        One row for each model, the best first. For a target, `outcome` is "reached",
        "within reach", "unlikely" or "pilot too small", with `total_labels` and `more_labels`
        where there is a number to give. For a budget, see `expected_f1`. docs/forecast.md has
        every column.

    Example:
        >>> best = textgauge.forecast("reviews", target=0.8).iloc[0]
        >>> to_buy = best[["outcome", "more_labels", "more_labels_low", "more_labels_high"]]
    """
    return results(**view).asking(Question(target, budget, price)).forecast(corpus)
