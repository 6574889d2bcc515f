"""Our side of each claim. Each function takes one protocol's shipped results last."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from textgauge.bench.statistics.correlation import correlate
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.influence import carrier
from textgauge.bench.statistics.intervals import difference, mean_interval, ratio
from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.frames import estimate_of
from textgauge.registry.queries.per_class.categories import labels_to_match, micro_macro
from textgauge.registry.queries.per_class.correlations import (
    Variable,
    carried_note,
    correlation,
    usable_problems,
)
from textgauge.registry.queries.per_class.feedback import feedback_means
from textgauge.registry.queries.per_class.published import TABLE_3, published
from textgauge.registry.queries.per_class.replication.evidence import (
    COARSE,
    FINE,
    MODAPTE,
    SUBSETS,
    VIEW,
    Measurement,
    NotMeasuredError,
    corpus_means,
    figure,
    group_means,
    paper_corpora,
    problem_rows,
    row_of,
)


def corpus_mean(corpus: str, measure: str, stored: Stored) -> Measurement:
    row = row_of(corpus_means(stored), corpus=corpus)
    bound = row.get(f"{measure}_at_least", False)
    return figure(estimate_of(row, measure), row["learnable_problems"], [corpus], bound)


def correlated(
    x: Variable, y: Variable, corpora: Sequence[str], kind: str, stored: Stored
) -> Measurement:
    scopes = correlation(
        stored, VIEW, usable_problems(stored, VIEW, pd.Series(corpora), x, y), x, y
    )
    pooled, within = (row_of(scopes, scope=scope) for scope in ("pooled", "within"))
    found = figure(estimate_of(pooled, kind), pooled["n"], scopes["corpus"].dropna().tolist())
    inside = "not defined" if np.isnan(within[kind]) else f"{within[kind]:.2f}"
    found = found._replace(note=f"Within corpora: {inside}.")
    if pd.isna(pooled["carried_by"]):
        return found
    return found._replace(note=f"{pooled['note']} {found.note}", carried_by=pooled["carried_by"])


def order_of_corpora(measure: str, stored: Stored) -> Measurement:
    """Spearman's correlation between the paper's corpus means and ours."""
    theirs = published().query("measure == @measure").set_index("our_corpus")["value"]
    ours = _paper_corpora(stored, measure)
    everything = Groups(np.zeros(len(ours)))
    pairs = theirs[ours["corpus"]].to_numpy(), ours[measure].to_numpy()
    found = correlate(*pairs, everything, everything).spearman
    return figure(found, len(ours), ours["corpus"].tolist())


def easier(corpus: str, others: Sequence[str], stored: Stored) -> Measurement:
    """The share of the six measures by which the corpus is easier than all the others."""
    rows = _paper_corpora(stored, *TABLE_3)
    own = row_of(rows, corpus=corpus)[list(TABLE_3)]
    rivals = rows[rows["corpus"].isin(others) & (rows["corpus"] != corpus)]
    if rivals.empty:
        raise NotMeasuredError
    return _share(own < rivals[list(TABLE_3)].min(), [corpus, *rivals["corpus"]])


def corpora_where(larger: str, smaller: str, stored: Stored) -> Measurement:
    rows = _paper_corpora(stored, larger, smaller)
    return _share(rows[larger] > rows[smaller], rows["corpus"].tolist())


def pooled(
    column: str, measure: Callable[[pd.DataFrame], Measurement], stored: Stored
) -> Measurement:
    """A figure over the learnable problems that have the column, tried without each corpus too."""
    problems = _paper_problems(stored, column)
    found, names = measure(problems), problems["corpus"].unique()
    if len(names) < 2:
        return found
    without = np.array([measure(problems[problems["corpus"] != name]).value for name in names])
    if (at := carrier(found.value, without)) is None:
        return found
    note = f"{carried_note(stored, names[at], without[at])} {found.note}"
    return found._replace(note=note, carried_by=names[at])


def low_feature_complexity(problems: pd.DataFrame) -> Measurement:
    return _share(problems["C_f"] < 2, problems["corpus"].unique().tolist())


def acq_less_wheat(stored: Stored) -> Measurement:
    rows = (row_of(problem_rows(stored), corpus="reuters10", problem=p) for p in ("acq", "wheat"))
    return figure(difference(*(estimate_of(row, "F_pc") for row in rows)), 2, ["reuters10"])


def between_subsets(stored: Stored) -> Measurement:
    groups = group_means(stored).query("corpus == @SUBSETS and C_f > 0").sort_values("C_f")
    if len(groups) < 2:
        raise NotMeasuredError
    return _times_harder(groups.iloc[-1], groups.iloc[0], "group", [SUBSETS])


def between_class_types(stored: Stored) -> Measurement:
    rows = [row_of(corpus_means(stored), corpus=name) for name in (COARSE, FINE)]
    easy, hard = sorted(rows, key=lambda row: row["C_f"])
    return _times_harder(hard, easy, "corpus", [COARSE, FINE])


def mean_of_speed_ups(problems: pd.DataFrame) -> Measurement:
    """The mean of each problem's own ratio, with a t interval over problems."""
    problems = problems[problems["p_al"] > 0]
    ratios = (problems["feedback_gain"] / problems["p_al"]).to_numpy()
    mean = mean_interval(Groups(np.zeros(len(ratios))), ratios)
    return figure(mean, len(problems), list(problems["corpus"].unique()))


def speed_up_of_means(problems: pd.DataFrame) -> Measurement:
    means = feedback_means(problems.assign(all=0), "all")
    return figure(estimate_of(means, "speed_up"), len(problems), list(problems["corpus"].unique()))


def at_100_labels(column: str, stored: Stored) -> Measurement:
    matches = labels_to_match(stored, 100)
    row = row_of(matches, corpus=MODAPTE, learner="svm", average="macro")
    categories = row_of(micro_macro(stored), corpus=MODAPTE)["problems"]
    bound = row.get(f"{column}_at_least", False)
    return figure(estimate_of(row, column), categories, [MODAPTE], bound)


def active_ahead(learner: str, average: str, stored: Stored) -> Measurement:
    return _share(_lead(stored, learner, average) > 0, [MODAPTE])


def svm_leads_more(stored: Stored) -> Measurement:
    svm, tree = (_lead(stored, learner, "macro") for learner in ("svm", "tree"))
    return _share(svm > tree, [MODAPTE])


def _lead(stored: Stored, learner: str, average: str) -> pd.Series:
    """Active less random F1, leaving out the first and last size, where both have the same set."""
    points = micro_macro(stored).query("corpus == @MODAPTE and learner == @learner")
    curves = points.pivot(index="size", columns="selection", values=f"{average}_f1")
    if curves.shape[1] < 2:
        raise NotMeasuredError
    return (curves["active"] - curves["random"]).iloc[1:-1]


def _paper_corpora(stored: Stored, *columns: str) -> pd.DataFrame:
    return _of_the_paper(corpus_means(stored), list(columns))


def _paper_problems(stored: Stored, column: str) -> pd.DataFrame:
    return _of_the_paper(problem_rows(stored)[problem_rows(stored)["learnable"]], [column])


def _of_the_paper(frame: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    rows = frame[frame["corpus"].isin(paper_corpora())].dropna(subset=columns)
    if rows.empty:
        raise NotMeasuredError
    return rows


def _share(cases: pd.Series, corpora: Sequence[str]) -> Measurement:
    note = f"{cases.sum()} of {len(cases)}."
    return Measurement(cases.mean(), n=len(cases), corpora=corpora, note=note)


def _times_harder(hard: pd.Series, easy: pd.Series, key: str, corpora: list[str]) -> Measurement:
    problems = hard["learnable_problems"] + easy["learnable_problems"]
    found = figure(ratio(estimate_of(hard, "C_f"), estimate_of(easy, "C_f")), problems, corpora)
    note = f"C_f is {hard['C_f']:.2f} for {hard[key]} and {easy['C_f']:.2f} for {easy[key]}."
    return found._replace(note=note)
