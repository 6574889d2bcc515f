"""Correlations between the scores of learnable problems."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS
from textgauge.bench.statistics.correlation import correlate
from textgauge.bench.statistics.grid import log_size
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.influence import carrier, pearson_without_each
from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.frames import TEXT, columns_of, notes, stacked, with_ends
from textgauge.registry.queries.per_class.feedback import gains
from textgauge.registry.queries.per_class.problems import PROXIES, curve_scores, full_scores
from textgauge.registry.queries.view import (
    COUNTS,
    FEATURE_MEASURES,
    FEATURE_METHODS,
    INSTANCE_MEASURES,
    INSTANCE_METHODS,
    MEASURES,
    View,
)

COLUMNS = [
    *("x", "y", "scope", "corpus", "n", *with_ends("pearson"), "pearson_p"),
    *(*with_ends("spearman"), "spearman_p", "slope", "intercept", "lower_bounds"),
    *("carried_by", "pearson_without", "note"),
]
PAIR_COLUMNS = ["analysis", "x_method", "y_method", *COLUMNS]
_FULL = ("max_f1", *PROXIES, "positives", "documents", "features", "chance")
LOG = "log_"  # before a count's name, for its logarithm to base 2
_COUNTS = (*COUNTS, "support_vectors", "outlier_count", "positives", "documents", "features")
VARIABLES = (*MEASURES, *_FULL, "feedback_gain", *(LOG + name for name in _COUNTS))


class Variable(NamedTuple):
    name: str
    method: str | None


Pair = tuple[str, Variable, Variable]  # with the name of its analysis first
Pairs = Iterator[Pair]


def variable(name: str, view: View) -> Variable:
    if name not in VARIABLES:
        raise TextgaugeError(f"There is no score {name!r}. Use one of: {', '.join(VARIABLES)}.")
    score = name.removeprefix(LOG)
    if score in MEASURES:
        method = view.instance_method if score in INSTANCE_MEASURES else view.feature_method
        return Variable(name, method)
    return Variable(name, "feedback" if name == "feedback_gain" else "svm-full")


def usable_problems(
    stored: Stored, view: View, corpora: pd.Series, *variables: Variable
) -> pd.Series:
    """Marks the learnable problems that have these scores. Content under two names counts once."""
    scores = full_scores(stored)
    rows = scores["learnable"] & scores["corpus"].isin(corpora) & ~scores["holds_embeddings"]
    for each in variables:
        rows &= _values(stored, view, each)[0].notna()
    return rows & ~scores["twins"].where(rows).duplicated()


def correlation(
    stored: Stored, view: View, rows: pd.Series, x: Variable, y: Variable
) -> pd.DataFrame:
    """Over these `usable_problems`: pooled, within corpora, and for each corpus."""
    (xs, x_bound), (ys, y_bound) = _values(stored, view, x), _values(stored, view, y)
    xs, ys, bounds = (values[rows].to_numpy(float) for values in (xs, ys, x_bound | y_bound))
    corpus, names = pd.factorize(full_scores(stored).loc[rows, "corpus"])
    columns = _in_every_scope(xs, ys, bounds, corpus)
    few, undefined = columns.pop("freedom") < 1, np.isnan(columns["pearson"])
    frame = pd.DataFrame(columns).assign(
        x=x.name,
        y=y.name,
        scope=["pooled", "within", *["corpus"] * len(names)],
        corpus=pd.array([None, None, *names], TEXT),
        carried_by=pd.array([None] * len(few), TEXT),
        pearson_without=np.nan,
        note=notes(
            (few, "Not defined: too few learnable problems."),
            (undefined & ~few, "Not defined: one of the scores does not vary."),
            (~undefined & np.isnan(columns["pearson_low"]), "Too few problems for an interval."),
        ),
    )
    if columns["pearson_low"][0] * columns["pearson_high"][0] > 0:  # pooled, there is a relation
        without = pearson_without_each(xs, ys, Groups(corpus))
        if (at := carrier(columns["pearson"][0], without)) is not None:
            note = carried_note(stored, names[at], without[at])
            frame.loc[0, ["carried_by", "pearson_without", "note"]] = names[at], without[at], note
    return frame[COLUMNS]


def _in_every_scope(x: NDArray, y: NDArray, bounds: NDArray, corpus: NDArray) -> dict[str, NDArray]:
    """In one pass: three copies of the points, as samples 0, 1 and one for each corpus."""
    same = np.zeros_like(corpus)
    sample = np.concatenate([same, same + 1, corpus + 2])
    samples, strata = Groups(sample), Groups(sample, np.concatenate([same, corpus, corpus]))
    found = correlate(np.tile(x, 3), np.tile(y, 3), samples, strata)
    counts = {
        "n": samples.counts,
        "lower_bounds": samples.sum(np.tile(bounds, 3)).astype(int),
        "freedom": found.freedom,
    }
    figures = {
        **columns_of("pearson", found.pearson),
        **columns_of("spearman", found.spearman),
        **{k: getattr(found, k) for k in ("pearson_p", "spearman_p", "slope", "intercept")},
    }
    if len(x):
        return counts | figures
    return dict.fromkeys(counts, np.zeros(2, int)) | dict.fromkeys(figures, np.full(2, np.nan))


def carried_note(stored: Stored, corpus: str, without: float) -> str:
    title = stored.studies.set_index("corpus").loc[corpus, "title"]
    return f"One corpus carries this figure: without {title} it is {without:.2f}."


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
    """Each pair over all the problems that have it."""
    rows = _problems_of_pairs(stored, view, corpora, pairs)
    return stacked((_row_block(stored, view, rows[pair], pair) for pair in rows), PAIR_COLUMNS)


def comparable_correlations(
    stored: Stored, view: View, corpora: pd.Series, pairs: Pairs
) -> pd.DataFrame:
    """Pairs of methods over the same problems, since r depends on the problems as well.

    Each set of problems that some pair has gives one comparison, of all the pairs that have it.
    Those that set no learner against another are left out, if any other does.
    """
    rows = _problems_of_pairs(stored, view, corpora, pairs)
    sets = {own.to_numpy().tobytes(): own for own in rows.values() if own.any()}
    comparisons = [
        (common, [pair for pair, own in rows.items() if own[common].all()])
        for common in sorted(sets.values(), key=pd.Series.sum, reverse=True)
    ]
    of_learners = [each for each in comparisons if len(_learners(each[1])) > 1]
    frames = (
        _row_block(stored, view, common, pair).assign(comparison=number)
        for number, (common, compared) in enumerate(of_learners or comparisons, 1)
        for pair in compared
    )
    return stacked(frames, ["comparison", *PAIR_COLUMNS])


def _problems_of_pairs(
    stored: Stored, view: View, corpora: pd.Series, pairs: Pairs
) -> dict[Pair, pd.Series]:
    with stored.registry.read():  # one connection for all the curves
        return {pair: usable_problems(stored, view, corpora, *pair[1:]) for pair in pairs}


def _row_block(stored: Stored, view: View, rows: pd.Series, pair: Pair) -> pd.DataFrame:
    analysis, x, y = pair
    found = correlation(stored, view, rows, x, y)
    return found.assign(analysis=analysis, x_method=x.method, y_method=y.method)


def _learners(pairs: list[Pair]) -> set[str]:
    return {METHODS[each.method].learner for _, *both in pairs for each in both if each.method}


def _curve_methods(methods: list[str]) -> list[list[str]]:
    return [[m for m in kind if m in methods] for kind in (INSTANCE_METHODS, FEATURE_METHODS)]


def _values(stored: Stored, view: View, of: Variable) -> tuple[pd.Series, pd.Series]:
    """A score for every problem, and whether it is a lower bound."""
    name = of.name.removeprefix(LOG)
    if name in MEASURES:
        measures = INSTANCE_MEASURES if name in INSTANCE_MEASURES else FEATURE_MEASURES
        scores = curve_scores(stored, of.method, measures, view.threshold, view.corrected)
    else:
        scores = gains(stored) if of.method == "feedback" else full_scores(stored)
    values = log_size(scores[name]) if of.name.startswith(LOG) else scores[name]
    return values, scores.get(f"{name}_at_least", pd.Series(False, scores.index))
