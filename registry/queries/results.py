"""The one way in to every frame."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import first_few
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import (
    categories,
    checks,
    correlations,
    curves,
    feedback,
    findings,
    leaderboard,
    ranking,
    studies,
)
from textgauge.registry.queries.arrays import Stored, only, remembered, stored_problems
from textgauge.registry.queries.checks import CheckReport
from textgauge.registry.queries.confusions import confusions
from textgauge.registry.queries.planner import plan
from textgauge.registry.queries.problems import PROBLEM_COLUMNS, problem_scores, ranked_problems
from textgauge.registry.queries.question import Question
from textgauge.registry.queries.replication import replication
from textgauge.registry.queries.task import task_curves, task_scores
from textgauge.registry.queries.task_classes import task_classes, task_confusions
from textgauge.registry.queries.task_plan import task_outlooks, task_plan
from textgauge.registry.queries.task_runs import ScoredTask, scored_tasks
from textgauge.registry.queries.view import View

if TYPE_CHECKING:
    from textgauge.registry.queries.versions import VersionReport

_DEFAULT_VIEW = View()
_Query = TypeVar("_Query", bound=Callable[..., pd.DataFrame])


def _computed_once(method: _Query) -> _Query:
    """For a frame that is slow to make. All views of one reading of the registry share it."""

    @wraps(method)
    def copy_of_frame(results: "Results", *arguments: Any, **keywords: Any) -> pd.DataFrame:
        call = method, arguments, tuple(keywords.items())
        return _frame(results._everything, results._asked, *call).copy()

    return cast(_Query, copy_of_frame)


@remembered
def _frame(
    everything: Stored, view: View, method: _Query, arguments: tuple, keywords: tuple
) -> pd.DataFrame:
    results = Results(everything.registry, view, everything)
    return method(results, *arguments, **dict(keywords)).reset_index(drop=True)


class Results:
    """Frames for one view. Rows are read when first needed and then kept, so make a new one to
    see later results. docs/scores.md describes every column.
    """

    def __init__(
        self, registry: Registry, view: View = _DEFAULT_VIEW, _everything: Stored | None = None
    ) -> None:
        self.registry = registry
        self._asked = view
        self.question = Question()  # what `forecast` answers
        self._everything = _everything or Stored(registry, studies.visible_studies(registry))
        self._studies = studies.kept_studies(self._everything.studies, view)
        self._stored = self._protocol = only(self._everything, "protocol", view.protocol)
        if len(self._studies) == 1 < len(self._stored.studies):
            self._stored = only(self._stored, "corpus", self._studies["corpus"].iloc[0])
        self.view = studies.with_methods(view, self.methods())

    def __eq__(self, other: object) -> bool:
        """The same view of the same reading of the registry, so that results can key a cache."""
        return isinstance(other, Results) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[int, View, Question]:
        return id(self._everything), self._asked, self.question

    def with_view(self, **changes: Any) -> "Results":
        """The same results, without reading them again, under a changed view."""
        changed = Results(self.registry, replace(self._asked, **changes), self._everything)
        return changed.asking(self.question)

    def asking(self, question: Question) -> "Results":
        """The same results, with plans for another target, budget or price."""
        other = copy(self)
        other.question = question
        return other

    def per_class(self) -> "Results":
        """The same results, ranked by a measure per class: the view's, else labels needed."""
        return self.with_view(measure=self.view.per_class.measure)

    def for_corpus(self, corpus: str) -> "Results":
        """The same corpora. Where the view leaves a method open, it is one that this corpus has."""
        methods = self._alone(corpus).methods()
        own = studies.with_methods(self._asked, methods)
        changes = {
            field: getattr(own, field)
            for field in ("instance_method", "feature_method")
            if getattr(self.view, field) not in methods and getattr(own, field)
        }
        return self.with_view(**changes) if changes else self

    def titles(self) -> dict[str, str]:
        """What people call each corpus of the protocol, by its name."""
        every = self._protocol.studies
        return dict(zip(every["corpus"], every["title"], strict=True))

    def titled(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Any frame that names corpora, with their `title` and `origin`."""
        every = self._protocol.studies.set_index("corpus")
        missing = [name for name in ("title", "origin") if "corpus" in frame and name not in frame]
        return frame.assign(**{name: frame["corpus"].map(every[name]) for name in missing})

    def methods(self) -> list[str]:
        return studies.stored_methods(self._studies["methods"])

    @_computed_once
    def protocols(self) -> pd.DataFrame:
        return studies.protocols(self._everything.studies)

    def corpora(self) -> pd.DataFrame:
        return self._studies[studies.CORPUS_COLUMNS].reset_index(drop=True)

    @_computed_once
    def leaderboard(self) -> pd.DataFrame:
        return ranking.leaderboard(self.class_ranking(), self.task_ranking(), self.view)

    @_computed_once
    def task_ranking(self) -> pd.DataFrame:
        """The whole task's part of the leaderboard, for which no per-class results are read."""
        return ranking.task_ranking(self.task(), self._studies, self.view)

    @_computed_once
    def class_ranking(self) -> pd.DataFrame:
        """The per-class part of the leaderboard, ranked by a measure per class."""
        return leaderboard.leaderboard(self._scores(), self._studies, self.view.per_class)

    @_computed_once
    def measures(self) -> pd.DataFrame:
        """`problems` without the feedback columns, which take as long to load as all the rest."""
        return ranked_problems(self._scores(), self.view.per_class)

    def problems(self, corpus: str | None = None) -> pd.DataFrame:
        part = self._alone(corpus)
        among = self if corpus is None or corpus in self._studies["corpus"].array else part
        measures = part._kept(among.measures())
        return feedback.with_verdicts(part._stored, measures)[PROBLEM_COLUMNS]

    def scored_tasks(self, corpus: str | None = None) -> list[ScoredTask]:
        """The whole task's stored runs, under every model."""
        part = self._alone(corpus)
        kept = set(part._studies["corpus"])
        return [scored for scored in scored_tasks(part._stored) if scored.corpus in kept]

    def task(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(task_scores)

    @_computed_once
    def task_curves(self, corpus: str | None = None) -> pd.DataFrame:
        return task_curves(self.scored_tasks(corpus))

    @_computed_once
    def task_classes(self, corpus: str | None = None) -> pd.DataFrame:
        return task_classes(self.scored_tasks(corpus))

    @_computed_once
    def task_confusions(self, corpus: str | None = None) -> pd.DataFrame:
        return task_confusions(self.scored_tasks(corpus))

    def checks(self, corpus: str | None = None) -> pd.DataFrame:
        """The label check's numbers, for each corpus that has one."""
        return self._alone(corpus)._of(checks.check_summaries)

    def overlaps(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(checks.check_overlaps)

    def check(self, corpus: str) -> CheckReport | None:
        """The stored label check, with excerpts of its top suspects. None if it was not run."""
        return checks.stored_report(self._alone(corpus)._stored)

    def compare(self, old: str, new: str) -> "VersionReport":
        from textgauge.registry.queries.versions import compare_versions  # slow to import

        return compare_versions(self._alone(old)._stored, self._alone(new)._stored)

    def comparable(self) -> list[str]:
        """The corpora of the protocol that `compare` takes, whatever the filters."""
        return checks.comparable(self._protocol)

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

    def forecast(self, corpus: str | None = None) -> pd.DataFrame:
        """The whole task's answer to `question`, under each model."""
        return task_plan(self.scored_tasks(corpus), self.question)

    @_computed_once
    def forecast_curves(self, corpus: str | None = None) -> pd.DataFrame:
        return task_outlooks(self.scored_tasks(corpus))

    def plan(self, target: float, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(plan, target)

    def confusions(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(confusions)

    @_computed_once
    def feedback(self, corpus: str | None = None) -> pd.DataFrame:
        part = self._alone(corpus)
        return feedback.feedback(part._stored, part._with_gains())

    def feedback_by_corpus(self) -> pd.DataFrame:
        means = feedback.feedback_means(self._with_gains(), "corpus")
        return means.sort_values(["C_f", "corpus"], ignore_index=True)[feedback.CORPUS_COLUMNS]

    @_computed_once
    def correlation(self, x: str, y: str) -> pd.DataFrame:
        pair = [correlations.variable(name, self.view) for name in (x, y)]
        rows = correlations.usable_problems(self._stored, self.view, self._studies["corpus"], *pair)
        return correlations.correlation(self._stored, self.view, rows, *pair)

    @_computed_once
    def correlations(self) -> pd.DataFrame:
        pairs = correlations.analyses(self.view, self.methods())
        return correlations.correlations(self._stored, self.view, self._studies["corpus"], pairs)

    @_computed_once
    def method_correlations(self) -> pd.DataFrame:
        pairs = correlations.across_methods(self.methods(), ["I_pc"], ["F_pc"])
        corpora = self._studies["corpus"]
        return correlations.comparable_correlations(self._stored, self.view, corpora, pairs)

    @_computed_once
    def rank_agreement(self) -> pd.DataFrame:
        pairs = correlations.agreements(self.methods())
        return correlations.correlations(self._stored, self.view, self._studies["corpus"], pairs)

    @_computed_once
    def two_difficulties(self) -> pd.DataFrame:
        by_difficulty = replace(self.view, measure="difficulty")
        whole = self.with_view(measure="difficulty").task_ranking()
        board = ranking.leaderboard(self.class_ranking(), whole, by_difficulty)
        return findings.two_difficulties(board)

    def difficulty_agreement(self) -> pd.DataFrame:
        return findings.difficulty_agreement(self.two_difficulties())

    def embedding_gains(self) -> pd.DataFrame:
        return findings.embedding_gains(self.task(), self._studies)

    def embedding_gains_by_kind(self) -> pd.DataFrame:
        return findings.embedding_gains_by_kind(self.embedding_gains()).reset_index(drop=True)

    @_computed_once
    def relations(self) -> pd.DataFrame:
        with self.registry.read():  # one connection for all the curves
            return findings.relations(self._stored, self.view, self._studies)

    def replication(self) -> pd.DataFrame:
        """The papers' claims against the shipped results. The view plays no part."""
        return replication(self._everything).copy()

    def _alone(self, corpus: str | None) -> "Results":
        """One corpus, whatever the filters, under the same methods."""
        if corpus is None:
            return self
        view = replace(self.view, corpora=(corpus,), language=None, domain=None)
        return Results(self.registry, view, self._everything)

    def _kept(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[frame["corpus"].isin(self._studies["corpus"])]

    def _of(self, query: Callable[..., pd.DataFrame], *arguments: Any) -> pd.DataFrame:
        return self._kept(query(self._stored, *arguments)).reset_index(drop=True)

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
