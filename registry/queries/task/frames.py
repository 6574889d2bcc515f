"""The whole task's part of `Results`."""

import pandas as pd

from textgauge.registry.queries.selection import Selection, computed_once
from textgauge.registry.queries.task import learners, ranking
from textgauge.registry.queries.task.classes import Scored, task_classes, task_confusions
from textgauge.registry.queries.task.plan import task_outlooks, task_plan
from textgauge.registry.queries.task.predictions import prediction_scores
from textgauge.registry.queries.task.runs import Labelling, ScoredTask, every_task, labelling_of
from textgauge.registry.queries.task.scores import early_scores, task_curves


class TaskFrames(Selection):
    def scored_tasks(self, corpus: str | None = None) -> list[ScoredTask]:
        """The whole task's stored runs, under every model, if they are of random labels."""
        return [task for task in self.planned_tasks(corpus) if task.curves_are_random]

    def planned_tasks(self, corpus: str | None = None) -> list[ScoredTask]:
        """The same, however the labels came about."""
        part = self._alone(corpus)
        kept = set(part._studies["corpus"])
        return [scored for scored in every_task(part._stored) if scored.corpus in kept]

    def labelling(self, corpus: str) -> Labelling:
        """Whether the corpus's labels were chosen, and what its pool is like."""
        return labelling_of(self._alone(corpus)._stored, corpus)

    def task(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(learners.scores_with_learners)

    @computed_once
    def task_ranking(self) -> pd.DataFrame:
        """The whole task's part of the leaderboard, for which no per-class results are read."""
        scores, early = self.task(), self._of(early_scores)
        if len(early):
            scores = pd.concat([scores, early], ignore_index=True)
        chosen = [c for c in self._studies["corpus"] if labelling_of(self._stored, c).chosen]
        return ranking.task_ranking(scores, self._studies, self.view, chosen)

    @computed_once
    def task_curves(self, corpus: str | None = None) -> pd.DataFrame:
        ours = task_curves(self.scored_tasks(corpus))
        return learners.curves_with_learners(ours, self._learner_points(corpus))

    @computed_once
    def task_classes(self, corpus: str | None = None) -> pd.DataFrame:
        return task_classes(self._with_all_labels(corpus))

    @computed_once
    def task_confusions(self, corpus: str | None = None) -> pd.DataFrame:
        return task_confusions(self._with_all_labels(corpus))

    @computed_once
    def learner_gains(self, corpus: str | None = None) -> pd.DataFrame:
        return learners.learner_gains(self._learner_points(corpus))

    def predictions(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(prediction_scores)

    def forecast(self, corpus: str | None = None) -> pd.DataFrame:
        """The whole task's answer to `question`, under each model."""
        return task_plan(self.planned_tasks(corpus), self.question)

    def forecast_curves(self, corpus: str | None = None) -> pd.DataFrame:
        return task_outlooks(self.planned_tasks(corpus), self.question)

    def _learner_points(self, corpus: str | None) -> list[learners.LearnerPoint]:
        part = self._alone(corpus)
        kept = set(part._studies["corpus"])
        return [point for point in learners.learner_points(part._stored) if point.corpus in kept]

    def _with_all_labels(self, corpus: str | None) -> list[Scored]:
        whole = [point for point in self._learner_points(corpus) if point.is_whole]
        every: list[Scored] = [*self.scored_tasks(corpus), *whole]
        return sorted(every, key=lambda scored: scored.corpus)
