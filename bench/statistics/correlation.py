"""Pearson's and Spearman's correlation, with p, an interval and the fitted line.

scipy.stats takes one sample a call and has no strata. A table of correlations has thousands.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betainc, ndtri

from textgauge.bench.statistics.groups import Groups, divide
from textgauge.bench.statistics.intervals import UPPER_TAIL, Estimate


class Correlation(NamedTuple):
    """One entry for each sample. NaN under 3 points, or where x or y is constant."""

    freedom: NDArray  # points, less one for each stratum and one for the slope
    pearson: Estimate
    pearson_p: NDArray
    spearman: Estimate
    spearman_p: NDArray
    slope: NDArray
    intercept: NDArray


def correlate(x: NDArray, y: NDArray, samples: Groups, strata: Groups) -> Correlation:
    """r = Σ dx·dy / √(Σ dx² · Σ dy²) per sample, with dx and dy taken from the stratum's mean.

    Strata subdivide samples. Spearman's is the same on ranks within the stratum. The interval is
    tanh(atanh r ± 1.96 / √(freedom − 1)), widened by √(1 + r²/2) for ranks (Bonett & Wright).
    p is two-sided, from the t distribution.
    """
    freedom = samples.counts - samples.sum(strata.spread(1 / strata.counts)).round() - 1
    r, slope = _pearson(x, y, samples, strata)
    rho, _ = _pearson(_ranks(x, strata), _ranks(y, strata), samples, strata)
    r, rho, slope = (np.where(np.isnan(r) | (freedom < 1), np.nan, v) for v in (r, rho, slope))
    return Correlation(
        freedom,
        _fisher_interval(r, np.sqrt(divide(np.ones_like(r), freedom - 1))),
        betainc(freedom / 2, 0.5, 1 - r**2),
        _fisher_interval(rho, np.sqrt(divide(1 + rho**2 / 2, freedom - 1))),
        betainc(freedom / 2, 0.5, 1 - rho**2),
        slope,
        samples.mean(y) - slope * samples.mean(x),
    )


def _pearson(x: NDArray, y: NDArray, samples: Groups, strata: Groups) -> tuple[NDArray, NDArray]:
    dx, dy = (_deviations(values, strata) for values in (x, y))
    xy, xx, yy = samples.sum(dx * dy), samples.sum(dx * dx), samples.sum(dy * dy)
    return divide(xy, np.sqrt(xx * yy)).clip(-1, 1), divide(xy, xx)


def _deviations(values: NDArray, strata: Groups) -> NDArray:
    """From the stratum's mean. Rounding error is zeroed, or a constant would seem to vary."""
    deviations = values - strata.spread(strata.mean(values))
    return np.where(np.abs(deviations) > 1e-12 * np.maximum(np.abs(values), 1), deviations, 0)


def _ranks(values: NDArray, strata: Groups) -> NDArray:
    """Ranks within the stratum, with ties averaged, over its size plus one."""
    ranks = pd.Series(values.round(12)).groupby(strata.spread(strata.starts)).rank()
    return ranks.to_numpy() / strata.spread(strata.counts + 1)


def _fisher_interval(r: NDArray, error: NDArray) -> Estimate:
    with np.errstate(divide="ignore"):
        z, margin = np.arctanh(r), ndtri(UPPER_TAIL) * error
    return Estimate(r, np.tanh(z - margin), np.tanh(z + margin))
