"""When a claim counts as holding. No rule may be changed to suit a result."""

from collections.abc import Callable
from typing import NamedTuple

from textgauge.registry.queries.per_class.replication.evidence import Measurement

_Test = Callable[[float, Measurement], bool]  # of the published figure and ours


class Rule(NamedTuple):
    text: str
    holds: _Test
    holds_partly: _Test
    claims_an_effect: bool = True  # so one corpus alone cannot make it hold for all

    def judge(self, published: float, ours: Measurement) -> str:
        if ours.carried_by and self.claims_an_effect:
            return "no"
        if self.holds(published, ours):
            return "yes"
        return "partly" if self.holds_partly(published, ours) else "no"


def near(tolerance: float) -> Rule:
    return Rule(
        f"Holds within {tolerance:g} of the published figure; partly within {2 * tolerance:g}.",
        lambda published, ours: abs(ours.value - published) <= tolerance,
        lambda published, ours: abs(ours.value - published) <= 2 * tolerance,
    )


def at_least(enough: float, partly: float) -> Rule:
    return Rule(
        f"Holds from {enough:g}; partly from {partly:g}.",
        lambda _, ours: ours.value >= enough,
        lambda _, ours: ours.value >= partly,
    )


def above(level: float) -> Rule:
    return Rule(
        f"Holds if the whole interval is above {level:g}; partly if only the estimate is.",
        lambda _, ours: ours.low > level,
        lambda _, ours: ours.value > level,
    )


def effect(none: float) -> Rule:
    """For a size that would be `none` if there were no effect."""
    return Rule(
        "Holds within a factor of 1.5 of the published figure; "
        f"partly if the interval is above {none:g}.",
        lambda published, ours: not ours.at_least and 1 / 1.5 <= ours.value / published <= 1.5,
        lambda _, ours: ours.low > none,
    )


def _same_sign(published: float, ours: Measurement) -> bool:
    return ours.low > 0 if published > 0 else ours.high < 0


CORRELATED = Rule(
    "Holds if the interval has the published sign and r is no more than 0.15 weaker; "
    "partly with the sign alone.",
    lambda published, ours: (
        _same_sign(published, ours) and abs(ours.value) >= abs(published) - 0.15
    ),
    _same_sign,
)
WEAKLY_CORRELATED = Rule(
    "Holds if r, whatever its sign, is no more than 0.15 stronger; partly up to 0.3.",
    lambda published, ours: abs(ours.value) <= published + 0.15,
    lambda published, ours: abs(ours.value) <= published + 0.3,
    claims_an_effect=False,
)
MOST = at_least(0.9, 0.6)
SAME_ORDER = at_least(0.8, 0.5)
