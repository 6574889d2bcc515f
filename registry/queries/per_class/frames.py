"""The part of `Results` that holds the papers' study."""

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import first_few
from textgauge.registry.queries.arrays import Stored, stored_problems
from textgauge.registry.queries.per_class import (
    categories,
    correlations,
    curves,
    feedback,
    leaderboard,
)
from textgauge.registry.queries.per_class.confusions import confusions
from textgauge.registry.queries.per_class.planner import plan
from textgauge.registry.queries.per_class.problems import (
    PROBLEM_COLUMNS,
    problem_scores,
    ranked_problems,
)
from textgauge.registry.queries.per_class.replication import replication
from textgauge.registry.queries.selection import Selection, computed_once


class PerClassFrames(Selection):
    @computed_once
    def class_ranking(self) -> pd.DataFrame:
        """The per-class part of the leaderboard, ranked by a measure per class."""
        return leaderboard.leaderboard(self._scores(), self._studies, self.view.per_class)

    @computed_once
    def measures(self) -> pd.DataFrame:
        """`problems` without the feedback columns, which take as long to load as all the rest."""
        return ranked_problems(self._scores(), self.view.per_class)

    def problems(self, corpus: str | None = None) -> pd.DataFrame:
        part = self._alone(corpus)
        among = self if corpus is None or corpus in self._studies["corpus"].array else part
        measures = part._kept(among.measures())
        return feedback.with_verdicts(part._stored, measures)[PROBLEM_COLUMNS]

    def groups(self, corpus: str | None = None) -> pd.DataFrame:
        return leaderboard.group_scores(self._alone(corpus)._scores(), self.view.per_class)

    def similar(self, corpus: str) -> pd.DataFrame:
        board = self.class_ranking()
        if corpus not in board["corpus"].array:
            board = pd.concat([board, self._alone(corpus).class_ranking()], ignore_index=True)
        return leaderboard.similar(board, corpus)

    def curves(self, corpus: str | None = None, problem: str | None = None) -> pd.DataFrame:
        part = self._alone(corpus)
        part._check_problem(problem)
        return curves.stored_points(Stored(self.registry, part._studies), problem)

    def mean_curves(self, corpus: str | None = None, problem: str | None = None) -> pd.DataFrame:
        part = self._alone(corpus)
        part._check_problem(problem)
        points = part._of(curves.mean_curves, self.view.threshold, self.view.corrected)
        if problem is not None:
            points = points[points["problem"] == problem].reset_index(drop=True)
        return points

    def corpus_curves(self, corpus: str | None = None) -> pd.DataFrame:
        view = self.view
        return self._alone(corpus)._of(curves.corpus_curves, view.threshold, view.corrected)

    def micro_macro(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(categories.micro_macro)

    def labels_to_match(self, budget: int = 100) -> pd.DataFrame:
        return self._of(categories.labels_to_match, budget)

    def plan(self, target: float, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(plan, target)

    def confusions(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(confusions)

    @computed_once
    def feedback(self, corpus: str | None = None) -> pd.DataFrame:
        part = self._alone(corpus)
        return feedback.feedback(part._stored, part._with_gains())

    def feedback_by_corpus(self) -> pd.DataFrame:
        means = feedback.feedback_means(self._with_gains(), "corpus")
        return means.sort_values(["C_f", "corpus"], ignore_index=True)[feedback.CORPUS_COLUMNS]

    @computed_once
    def correlation(self, x: str, y: str) -> pd.DataFrame:
        pair = [correlations.variable(name, self.view) for name in (x, y)]
        rows = correlations.usable_problems(self._stored, self.view, self._studies["corpus"], *pair)
        return correlations.correlation(self._stored, self.view, rows, *pair)

    @computed_once
    def correlations(self) -> pd.DataFrame:
        pairs = correlations.analyses(self.view, self.methods())
        return correlations.correlations(self._stored, self.view, self._studies["corpus"], pairs)

    @computed_once
    def method_correlations(self) -> pd.DataFrame:
        pairs = correlations.across_methods(self.methods(), ["I_pc"], ["F_pc"])
        corpora = self._studies["corpus"]
        return correlations.comparable_correlations(self._stored, self.view, corpora, pairs)

    @computed_once
    def rank_agreement(self) -> pd.DataFrame:
        pairs = correlations.agreements(self.methods())
        return correlations.correlations(self._stored, self.view, self._studies["corpus"], pairs)

    def replication(self) -> pd.DataFrame:
        """The papers' claims against the shipped results. The view plays no part."""
        return replication(self._everything).copy()

    def _scores(self) -> pd.DataFrame:
        return self._kept(problem_scores(self._stored, self.view))

    def _with_gains(self) -> pd.DataFrame:
        return feedback.with_gains(self._stored, self._scores())

    def _check_problem(self, problem: str | None) -> None:
        if problem is None:
            return
        known = self._kept(stored_problems(self._stored))["problem"]
        if problem not in known.array:
            some = first_few(list(known), 10)
            raise TextgaugeError(f"There is no problem {problem!r}. Use one of: {some}.")
