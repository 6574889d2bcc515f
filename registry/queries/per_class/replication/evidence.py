"""The shipped results of one protocol, and single figures drawn from them."""

from collections.abc import Sequence
from functools import cache
from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from textgauge.bench.statistics.intervals import Estimate
from textgauge.registry.db.database import Registry
from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.queries.per_class.feedback import feedback_means, with_gains
from textgauge.registry.queries.per_class.leaderboard import group_scores, leaderboard
from textgauge.registry.queries.per_class.problems import problem_scores
from textgauge.registry.queries.per_class.published import published
from textgauge.registry.queries.studies import with_details
from textgauge.registry.queries.view import View

SUBSETS, COARSE, FINE = "webkb_by_university", "trec_questions", "trec_questions_fine"
MODAPTE = "reuters_modapte"
VIEW = View(
    instance_method="committee-active", feature_method="committee-ig", measure="labels_needed"
)


@cache
def paper_corpora() -> tuple[str, ...]:
    """The shipped corpora that Madani et al. used, or that stand in for theirs."""
    return tuple(published()["our_corpus"].dropna().unique())


class NotMeasuredError(Exception):
    """The results that a figure needs are not there."""


class Measurement(NamedTuple):
    value: float
    low: float = nan
    high: float = nan
    at_least: bool = False
    n: int | None = None  # problems, corpora or sizes behind it
    corpora: Sequence[str] = ()
    note: str = ""
    carried_by: str | None = None  # the corpus without which a pooled figure falls to under half


def figure(
    estimate: Estimate, n: int, corpora: Sequence[str], at_least: bool = False
) -> Measurement:
    value, low, high = (np.asarray(end, float).item() for end in estimate)
    if np.isnan(value):
        raise NotMeasuredError
    return Measurement(value, low, high, bool(at_least), int(n), corpora)


def row_of(frame: pd.DataFrame, **wanted: object) -> pd.Series:
    for column, value in wanted.items():
        frame = frame[frame[column] == value]
    if frame.empty:
        raise NotMeasuredError
    return frame.iloc[0]


@remembered
def problem_rows(stored: Stored) -> pd.DataFrame:
    return with_gains(stored, problem_scores(stored, VIEW))


@remembered
def corpus_means(stored: Stored) -> pd.DataFrame:
    """The corpora with a learnable problem, with the measures and the feedback figures."""
    board = leaderboard(problem_rows(stored), stored.studies, VIEW)
    feedback = feedback_means(problem_rows(stored), "corpus").filter(regex="^corpus$|^f1_")
    return board[board["learnable_problems"] > 0].merge(feedback, how="left")


def group_means(stored: Stored) -> pd.DataFrame:
    groups = group_scores(problem_rows(stored), VIEW)
    return groups[groups["learnable_problems"] > 0]


def shipped(registry: Registry) -> dict[str, Stored]:
    """By protocol. A registry without shipped results, in which they are made, gives its own."""
    with registry.read() as db:
        studies = db.sql(
            """
            SELECT s.id AS study_id, c.name AS corpus, p.name AS protocol, origin, complete,
                content_hash, label_leak, language, domain, documents, classes, methods,
                details, reading
            FROM studies s
            JOIN corpora c ON c.id = s.corpus_id
            JOIN protocols p ON p.key = s.protocol_key
            JOIN (SELECT study_id, list(method) AS methods FROM study_methods GROUP BY ALL) m
                ON m.study_id = s.id
            WHERE complete AND c.name IN ?
                AND (origin = 'reference' OR NOT EXISTS (FROM corpora WHERE origin = 'reference'))
            """,
            params=[[*paper_corpora(), SUBSETS, COARSE, FINE, MODAPTE]],
        ).to_arrow_table()
    protocols = with_details(studies.to_pandas()).assign(outdated="").groupby("protocol")
    return {str(name): Stored(registry, rows) for name, rows in protocols}
