"""What a plan is asked: the labels that a target takes, or the F1 that a budget buys."""

import math
from dataclasses import dataclass

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.settings import setting
from textgauge.bench.task.results import ACTIVE, RANDOM

DEFAULT_TARGET = 0.85
MAX_BUDGET = 10**9


@dataclass(frozen=True)
class Question:
    target: float | None = setting(None, f"The F1 to plan for. Default: {DEFAULT_TARGET}.", "F1")
    budget: int | None = setting(
        None, "The labels in all, counting those that you have, to get the F1 they buy.", "LABELS"
    )
    price: float | None = setting(None, "The price of one label, to get a plan's cost.", "AMOUNT")
    selection: str | None = setting(
        None,
        "How new labels are picked: random, or active as by textgauge next. Default: as so far.",
        "HOW",
    )

    def __post_init__(self) -> None:
        if self.target is not None:
            check_target(self.target)
        if self.selection not in (None, RANDOM, ACTIVE):
            raise TextgaugeError(
                f"{self.selection!r} is no way of picking labels. Give ",
                *(Option("selection"), f" {RANDOM} or {ACTIVE}."),
            )
        if self.budget is not None and (not 1 <= self.budget <= MAX_BUDGET or self.budget % 1):
            raise TextgaugeError(
                f"{self.budget} is not a budget. Give ",
                *(Option("budget"), " the number of labels in all, such as 2000."),
            )
        if self.price is not None and not 0 <= self.price < math.inf:
            raise TextgaugeError(
                f"{self.price:g} is not a price. Give ",
                *(Option("price"), " the cost of one label, such as 0.08."),
            )

    @property
    def f1(self) -> float:
        """The target, or the default one."""
        return DEFAULT_TARGET if self.target is None else self.target


def check_target(target: float) -> None:
    if not 0 < target <= 1:
        raise TextgaugeError(
            f"The target {target:g} is not an F1. Use a number above 0 and at most 1, such as 0.85."
        )
