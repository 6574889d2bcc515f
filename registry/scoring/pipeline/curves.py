"""The step that runs one model's learning curves, with the point of the rank first."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.task.answers import Answers, fingerprint_of, with_answers
from textgauge.bench.task.curves import selections
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.results import RANDOM, RANK, TaskKey
from textgauge.bench.task.running import Curves, RankPoints, fold_efforts, run_curves
from textgauge.registry.scoring.pipeline import events
from textgauge.registry.scoring.pipeline.earlier import EarlierWork
from textgauge.registry.scoring.pipeline.events import Event, Stage
from textgauge.registry.scoring.pipeline.pace import Pace
from textgauge.registry.scoring.pipeline.today import RandomPart
from textgauge.registry.scoring.request import ScoreRequest


@dataclass(frozen=True)
class CurvesStep:
    documents: int  # of the whole corpus
    request: ScoreRequest
    earlier: EarlierWork

    def run(
        self, stage: Stage, part: RandomPart, answers: Sequence[Answers], keep_scores: bool
    ) -> Generator[Event, None, dict[str, HeldOutScores]]:
        """Returns the held-out scores of the groups that it had to train."""
        tasks, embedded, documents = part
        fingerprint = fingerprint_of(answers, tasks.values())
        tasks = {group: with_answers(task, answers) for group, task in tasks.items()}
        [model] = {task.model.name for task in tasks.values()}
        embedding, sample = (embedded.name, len(embedded.rows)) if embedded else ("", documents)

        def curves(*chosen: str) -> Curves:
            return [
                (task, TaskKey(group, model, embedding, selection, TASK_VERSION, fingerprint))
                for selection in chosen
                for group, task in tasks.items()
            ]

        rank_points: RankPoints = {}
        ranks_early = stage == "words" and all(task.ranks_early for task in tasks.values())
        if ranks_early and self._missing(curves(RANDOM), sample):
            yield from self._run_curves("rank", curves(RANK), sample, rank_points)
        is_whole = sample in (0, self.documents)
        planned = curves(*selections(list(tasks.values()), is_whole))
        return (yield from self._run_curves(stage, planned, sample, rank_points, keep_scores))

    def _missing(self, curves: Curves, sample: int) -> Curves:
        return [(task, key) for task, key in curves if not self.earlier.has_curve(key, sample)]

    def _run_curves(
        self,
        stage: Stage,
        planned: Curves,
        sample: int,
        rank_points: RankPoints,
        keep_scores: bool = False,
    ) -> Generator[Event, None, dict[str, HeldOutScores]]:
        missing, total = self._missing(planned, sample), len(fold_efforts(planned))
        efforts = fold_efforts(missing)
        pace = Pace(stage, total, reused=total - len(efforts), efforts=efforts)
        yield pace.progress

        [model], group_count = {key.model for _, key in planned}, len({k.group for _, k in planned})
        scored = events.ModelScored(model, has_curve=stage != "rank")
        unranked = {key for _, key in missing if key.selection in (RANK, RANDOM)}
        if not unranked:
            yield scored
        held_out, jobs, scheduler = {}, self.request.jobs, self.request.scheduler
        folds = run_curves(
            missing, jobs, scheduler, keep_scores=keep_scores, rank_points=rank_points
        )
        # The folds fill the cores already, and more threads in each would only be in the way.
        with threadpool_limits(1, "blas"), closing(folds):
            for curves in folds:
                for run, scores in curves:
                    yield events.CurveFinished(run, sample, group_count)
                    if scores:
                        held_out[run.key.group] = scores
                    if unranked == {run.key}:
                        yield scored
                    unranked.discard(run.key)
                yield pace.advance()
        return held_out
