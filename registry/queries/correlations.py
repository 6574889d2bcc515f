"""Correlations between the scores of learnable problems."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.scores.correlation import correlate
from textgauge.bench.scores.groups import Groups
from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.feedback import gains
from textgauge.registry.queries.frames import columns_of, notes, stacked, with_ends
from textgauge.registry.queries.problems import PROXIES, curve_scores, full_scores
from textgauge.registry.queries.view import (
    FEATURE_MEASURES,
    FEATURE_METHODS,
    INSTANCE_MEASURES,
    INSTANCE_METHODS,
    MEASURES,
    View,
)

COLUMNS = [
    *("x", "y", "scope", "corpus", "n", *with_ends("pearson"), "pearson_p"),
    *(*with_ends("spearman"), "spearman_p", "slope", "intercept", "lower_bounds", "note"),
]
_FULL = ("max_f1", *PROXIES, "log_support_vectors", "positives", "documents", "features", "chance")
VARIABLES = (*MEASURES, *_FULL, "feedback_gain")


class Variable(NamedTuple):
    name: str
    method: str | None


Pairs = Iterator[tuple[str, Variable, Variable]]  # each with the name of its analysis


def variable(name: str, view: View) -> Variable:
    if name not in VARIABLES:
        raise TextgaugeError(f"There is no score {name!r}. Use one of: {', '.join(VARIABLES)}.")
    if name in MEASURES:
        return Variable(
            name, view.instance_method if name in INSTANCE_MEASURES else view.feature_method
        )
    return Variable(name, "feedback" if name == "feedback_gain" else "svm-full")


def correlation(
    stored: Stored, view: View, corpora: pd.Series, x: Variable, y: Variable
) -> pd.DataFrame:
    """Pooled, within corpora, and for each corpus. Content under two names counts once."""
    scores = full_scores(stored)
    (xs, x_bound), (ys, y_bound) = _values(stored, view, x), _values(stored, view, y)
    rows = scores["learnable"] & scores["corpus"].isin(corpora) & xs.notna() & ys.notna()
    rows[rows] = ~scores.loc[rows, "twins"].duplicated()
    corpus, names = pd.factorize(scores.loc[rows, "corpus"])
    # All scopes in one pass: three copies of the points, as samples 0, 1 and one for each corpus.
    same = np.zeros_like(corpus)
    sample = np.concatenate([same, same + 1, corpus + 2])
    samples, strata = Groups(sample), Groups(sample, np.concatenate([same, corpus, corpus]))
    points = (np.tile(values[rows].to_numpy(float), 3) for values in (xs, ys, x_bound | y_bound))
    x_values, y_values, bounds = points
    found = correlate(x_values, y_values, samples, strata)
    columns = {
        "n": samples.counts,
        "lower_bounds": samples.sum(bounds).astype(int),
        "freedom": found.freedom,
        **columns_of("pearson", found.pearson),
        **columns_of("spearman", found.spearman),
        **{k: getattr(found, k) for k in ("pearson_p", "spearman_p", "slope", "intercept")},
    }
    if not rows.any():
        counts = ("n", "lower_bounds", "freedom")
        columns = {name: np.full(2, 0 if name in counts else np.nan) for name in columns}
    few, undefined = columns.pop("freedom") < 1, np.isnan(columns["pearson"])
    labels = {
        "x": x.name,
        "y": y.name,
        "scope": ["pooled", "within", *["corpus"] * len(names)],
        "corpus": pd.array([None, None, *names], "str"),
        "note": notes(
            (few, "Not defined: too few learnable problems."),
            (undefined & ~few, "Not defined: one of the scores does not vary."),
            (~undefined & np.isnan(columns["pearson_low"]), "Too few problems for an interval."),
        ),
    }
    return pd.DataFrame(labels | columns, columns=COLUMNS)


def analyses(view: View, methods: list[str]) -> Pairs:
    """Madani, Raghavan & Jones, sections 5.1, 7 and 6.1."""
    yield from across_methods(methods, INSTANCE_MEASURES[1:], FEATURE_MEASURES[1:])
    pairs = [
        *(("support_vectors", y) for y in ("C_i", "n_i")),
        ("log_support_vectors", "n_i"),
        *product((*PROXIES, "max_f1"), ("I_pc", "F_pc")),
        ("C_f", "feedback_gain"),
    ]
    for names in pairs:
        first, second = (variable(name, view) for name in names)
        if first.method in methods and second.method in methods:
            yield "feedback" if "feedback_gain" in names else "cheap proxies", first, second


def across_methods(methods: list[str], xs: Sequence[str], ys: Sequence[str]) -> Pairs:
    """Each instance measure against its feature measure, under every pair of methods."""
    for instance, feature in product(*_curve_methods(methods)):
        for x, y in zip(xs, ys, strict=True):
            yield "instances and features", Variable(x, instance), Variable(y, feature)


def agreements(methods: list[str]) -> Pairs:
    """Each measure by one method against the same by another (section 5.2)."""
    kinds = zip(_curve_methods(methods), (INSTANCE_MEASURES, FEATURE_MEASURES), strict=True)
    for stored, measures in kinds:
        for (a, b), name in product(combinations(stored, 2), measures):
            yield "agreement of methods", Variable(name, a), Variable(name, b)


def correlations(stored: Stored, view: View, corpora: pd.Series, pairs: Pairs) -> pd.DataFrame:
    asked = list(pairs)
    with stored.registry.read():  # one connection for all the curves
        for each in {each for _, *pair in asked for each in pair}:
            _values(stored, view, each)
    frames = (
        correlation(stored, view, corpora, x, y).assign(
            analysis=analysis, x_method=x.method, y_method=y.method
        )
        for analysis, x, y in asked
    )
    return stacked(frames, ["analysis", "x_method", "y_method", *COLUMNS])


def _curve_methods(methods: list[str]) -> list[list[str]]:
    return [[m for m in kind if m in methods] for kind in (INSTANCE_METHODS, FEATURE_METHODS)]


def _values(stored: Stored, view: View, of: Variable) -> tuple[pd.Series, pd.Series]:
    """A score for every problem, and whether it is a lower bound."""
    if of.name in MEASURES:
        measures = INSTANCE_MEASURES if of.name in INSTANCE_MEASURES else FEATURE_MEASURES
        scores = curve_scores(stored, of.method, measures, view.threshold, view.corrected)
        return scores[of.name], scores[f"{of.name}_at_least"]
    scores = gains(stored) if of.method == "feedback" else full_scores(stored)
    values = scores[of.name.removeprefix("log_")]
    exact = pd.Series(False, values.index)
    return np.log2(values) if of.name.startswith("log_") else values, exact
