"""The whole task's part of `Results`."""

import pandas as pd

from textgauge.registry.queries.selection import Selection, computed_once
from textgauge.registry.queries.task import ranking
from textgauge.registry.queries.task.classes import task_classes, task_confusions
from textgauge.registry.queries.task.plan import task_outlooks, task_plan
from textgauge.registry.queries.task.runs import ScoredTask, scored_tasks
from textgauge.registry.queries.task.scores import early_scores, task_curves, task_scores


class TaskFrames(Selection):
    def scored_tasks(self, corpus: str | None = None) -> list[ScoredTask]:
        """The whole task's stored runs, under every model."""
        part = self._alone(corpus)
        kept = set(part._studies["corpus"])
        return [scored for scored in scored_tasks(part._stored) if scored.corpus in kept]

    def task(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(task_scores)

    @computed_once
    def task_ranking(self) -> pd.DataFrame:
        """The whole task's part of the leaderboard, for which no per-class results are read."""
        scores, early = self.task(), self._of(early_scores)
        if len(early):
            scores = pd.concat([scores, early], ignore_index=True)
        return ranking.task_ranking(scores, self._studies, self.view)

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
        return task_plan(self.scored_tasks(corpus), self.question)

    @computed_once
    def forecast_curves(self, corpus: str | None = None) -> pd.DataFrame:
        return task_outlooks(self.scored_tasks(corpus))
