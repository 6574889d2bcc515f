"""Our side of each claim. Each function takes the evidence last."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from textgauge.bench.scores.correlation import correlate
from textgauge.bench.scores.groups import Groups
from textgauge.bench.scores.intervals import difference, ratio
from textgauge.registry.queries.categories import labels_to_match, micro_macro
from textgauge.registry.queries.correlations import Variable, correlation
from textgauge.registry.queries.feedback import feedback_means
from textgauge.registry.queries.frames import estimate_of
from textgauge.registry.queries.published import TABLE_3, published
from textgauge.registry.queries.replication.evidence import (
    COARSE,
    FINE,
    MODAPTE,
    PAPER_CORPORA,
    SUBSETS,
    VIEW,
    Evidence,
    Measurement,
    NotMeasuredError,
    figure,
    row_of,
)


def corpus_mean(corpus: str, measure: str, evidence: Evidence) -> Measurement:
    row = row_of(evidence.corpora, corpus=corpus)
    bound = row.get(f"{measure}_at_least", False)
    return figure(estimate_of(row, measure), row["learnable_problems"], [corpus], bound)


def correlated(
    x: Variable, y: Variable, corpora: Sequence[str], kind: str, evidence: Evidence
) -> Measurement:
    scopes = correlation(evidence.stored, VIEW, pd.Series(corpora), x, y)
    pooled, within = (row_of(scopes, scope=scope) for scope in ("pooled", "within"))
    found = figure(estimate_of(pooled, kind), pooled["n"], scopes["corpus"].dropna().tolist())
    inside = "not defined" if np.isnan(within[kind]) else f"{within[kind]:.2f}"
    return found._replace(note=f"Within corpora: {inside}.")


def order_of_corpora(measure: str, evidence: Evidence) -> Measurement:
    """Spearman's correlation between the paper's corpus means and ours."""
    theirs = published().query("measure == @measure").set_index("our_corpus")["value"]
    ours = _paper_corpora(evidence, measure)
    everything = Groups(np.zeros(len(ours)))
    pairs = theirs[ours["corpus"]].to_numpy(), ours[measure].to_numpy()
    found = correlate(*pairs, everything, everything).spearman
    return figure(found, len(ours), ours["corpus"].tolist())


def easier(corpus: str, others: Sequence[str], evidence: Evidence) -> Measurement:
    """The share of the six measures by which the corpus is easier than all the others."""
    rows = _paper_corpora(evidence, *TABLE_3)
    own = row_of(rows, corpus=corpus)[list(TABLE_3)]
    rivals = rows[rows["corpus"].isin(others) & (rows["corpus"] != corpus)]
    if rivals.empty:
        raise NotMeasuredError
    return _share(own < rivals[list(TABLE_3)].min(), [corpus, *rivals["corpus"]])


def corpora_where(larger: str, smaller: str, evidence: Evidence) -> Measurement:
    rows = _paper_corpora(evidence, larger, smaller)
    return _share(rows[larger] > rows[smaller], rows["corpus"].tolist())


def low_feature_complexity(evidence: Evidence) -> Measurement:
    problems = _paper_problems(evidence, "C_f")
    return _share(problems["C_f"] < 2, problems["corpus"].unique().tolist())


def acq_less_wheat(evidence: Evidence) -> Measurement:
    rows = (row_of(evidence.problems, corpus="reuters10", problem=p) for p in ("acq", "wheat"))
    return figure(difference(*(estimate_of(row, "F_pc") for row in rows)), 2, ["reuters10"])


def between_subsets(evidence: Evidence) -> Measurement:
    groups = evidence.groups.query("corpus == @SUBSETS and C_f > 0").sort_values("C_f")
    if len(groups) < 2:
        raise NotMeasuredError
    return _times_harder(groups.iloc[-1], groups.iloc[0], "group", [SUBSETS])


def between_class_types(evidence: Evidence) -> Measurement:
    rows = [row_of(evidence.corpora, corpus=name) for name in (COARSE, FINE)]
    easy, hard = sorted(rows, key=lambda row: row["C_f"])
    return _times_harder(hard, easy, "corpus", [COARSE, FINE])


def speed_up(evidence: Evidence) -> Measurement:
    problems = _paper_problems(evidence, "feedback_gain")
    means = feedback_means(problems.assign(all=0), "all")
    return figure(estimate_of(means, "speed_up"), len(problems), list(problems["corpus"].unique()))


def at_100_labels(column: str, evidence: Evidence) -> Measurement:
    matches = labels_to_match(evidence.stored, 100)
    row = row_of(matches, corpus=MODAPTE, learner="svm", average="macro")
    categories = row_of(micro_macro(evidence.stored), corpus=MODAPTE)["problems"]
    bound = row.get(f"{column}_at_least", False)
    return figure(estimate_of(row, column), categories, [MODAPTE], bound)


def active_ahead(learner: str, average: str, evidence: Evidence) -> Measurement:
    return _share(_lead(evidence, learner, average) > 0, [MODAPTE])


def svm_leads_more(evidence: Evidence) -> Measurement:
    svm, tree = (_lead(evidence, learner, "macro") for learner in ("svm", "tree"))
    return _share(svm > tree, [MODAPTE])


def _lead(evidence: Evidence, learner: str, average: str) -> pd.Series:
    """Active less random F1, leaving out the first and last size, where both have the same set."""
    points = micro_macro(evidence.stored).query("corpus == @MODAPTE and learner == @learner")
    curves = points.pivot(index="size", columns="selection", values=f"{average}_f1")
    if curves.shape[1] < 2:
        raise NotMeasuredError
    return (curves["active"] - curves["random"]).iloc[1:-1]


def _paper_corpora(evidence: Evidence, *columns: str) -> pd.DataFrame:
    return _of_the_paper(evidence.corpora, list(columns))


def _paper_problems(evidence: Evidence, column: str) -> pd.DataFrame:
    return _of_the_paper(evidence.problems[evidence.problems["learnable"]], [column])


def _of_the_paper(frame: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    rows = frame[frame["corpus"].isin(PAPER_CORPORA)].dropna(subset=columns)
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
