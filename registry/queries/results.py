"""The one way in to every frame."""

from dataclasses import replace

import pandas as pd

from textgauge.registry.queries import across_corpora
from textgauge.registry.queries.check.frames import CheckFrames
from textgauge.registry.queries.per_class.frames import PerClassFrames
from textgauge.registry.queries.selection import computed_once
from textgauge.registry.queries.task import ranking
from textgauge.registry.queries.task.frames import TaskFrames
from textgauge.registry.queries.task.learner_evidence import learner_difficulties


class Results(TaskFrames, CheckFrames, PerClassFrames):
    """Frames for one view. Rows are read when first needed and then kept, so make a new one to
    see later results. docs/scores.md describes every column.

    Each study's frames are in its own folder. Those below draw on both.
    """

    @computed_once
    def leaderboard(self) -> pd.DataFrame:
        return ranking.leaderboard(self.class_ranking(), self.task_ranking(), self.view)

    @computed_once
    def two_difficulties(self) -> pd.DataFrame:
        by_difficulty = replace(self.view, measure="difficulty")
        whole = self.with_view(measure="difficulty").task_ranking()
        board = ranking.leaderboard(self.class_ranking(), whole, by_difficulty)
        return across_corpora.two_difficulties(board)

    def difficulty_agreement(self) -> pd.DataFrame:
        return across_corpora.difficulty_agreement(self.two_difficulties())

    def embedding_gains(self) -> pd.DataFrame:
        return across_corpora.embedding_gains(self.task(), self._studies)

    def embedding_gains_by_kind(self) -> pd.DataFrame:
        return across_corpora.embedding_gains_by_kind(self.embedding_gains()).reset_index(drop=True)

    @computed_once
    def learner_difficulties(self) -> pd.DataFrame:
        return learner_difficulties(self.task(), self.learner_gains(), self._studies)

    @computed_once
    def relations(self) -> pd.DataFrame:
        with self.registry.read():  # one connection for all the curves
            return across_corpora.relations(self._stored, self.view, self._studies)
