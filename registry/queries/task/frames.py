"""The whole task's part of `Results`."""

import pandas as pd

from textgauge.registry.queries.selection import Selection, computed_once
from textgauge.registry.queries.task import ranking
from textgauge.registry.queries.task.classes import task_classes, task_confusions
from textgauge.registry.queries.task.plan import task_outlooks, task_plan
from textgauge.registry.queries.task.runs import Labelling, ScoredTask, every_task, labelling_of
from textgauge.registry.queries.task.scores import early_scores, task_curves, task_scores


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
        return self._alone(corpus)._of(task_scores)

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
        return task_curves(self.scored_tasks(corpus))

    @computed_once
    def task_classes(self, corpus: str | None = None) -> pd.DataFrame:
        return task_classes(self.scored_tasks(corpus))

    @computed_once
    def task_confusions(self, corpus: str | None = None) -> pd.DataFrame:
        return task_confusions(self.scored_tasks(corpus))

    def forecast(self, corpus: str | None = None) -> pd.DataFrame:
        """The whole task's answer to `question`, under each model."""
        return task_plan(self.planned_tasks(corpus), self.question)

    def forecast_curves(self, corpus: str | None = None) -> pd.DataFrame:
        return task_outlooks(self.planned_tasks(corpus), self.question)
