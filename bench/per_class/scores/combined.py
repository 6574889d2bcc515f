"""Combined complexity: C_i of an instance curve, C_f of a feature curve."""

from textgauge.bench.statistics.intervals import Estimate


def combined_complexity(profile: Estimate, size: Estimate) -> Estimate:
    """C = profile complexity · size complexity. Madani, Raghavan & Jones (2009), section 3.

    The two err in the same direction, so the ends of their intervals are multiplied too.
    """
    return Estimate(profile.value * size.value, profile.low * size.low, profile.high * size.high)
