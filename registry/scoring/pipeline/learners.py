"""The step that trains the user's own learners."""

from collections.abc import Callable, Collection, Generator, Mapping
from contextlib import closing
from dataclasses import replace

import numpy as np

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.methods import CHECK, TASK
from textgauge.bench.task.building import texts_of
from textgauge.bench.task.check.further import FurtherScores
from textgauge.bench.task.features import Floats
from textgauge.bench.task.models.user_learner import UserLearner
from textgauge.bench.task.results import ALL_LABELS, in_rising_order
from textgauge.bench.task.trainings import (
    Failed,
    Training,
    choose_points,
    plan_trainings,
    run_trainings,
    widened,
    with_texts,
)
from textgauge.bench.wording import counted, listed
from textgauge.registry.scoring.pipeline import events
from textgauge.registry.scoring.pipeline.pace import Pace
from textgauge.registry.scoring.pipeline.today import RandomPart
from textgauge.registry.scoring.request import ScoreRequest


class LearnerStep:
    """Making one checks the request against the corpus, before any other step takes time."""

    def __init__(
        self,
        corpus: Corpus,
        random: RandomPart,
        request: ScoreRequest,
        methods: Collection[str],
    ) -> None:
        self._request, self._checking = request, CHECK in methods
        if not request.chosen_learners:
            return
        if corpus.texts is None:
            raise TextgaugeError(
                "A learner is given texts, and this corpus came as numbers. Leave out ",
                Option("learner"),
                ".",
            )
        tasks, self._part = random.tasks, f"-{random.documents}" * bool(random.documents)
        self._tasks = {
            group: with_texts(task, texts_of(corpus, task.documents.rows, request.chosen_protocol))
            for group, task in tasks.items()
        }
        points = choose_points(tasks.values(), request.chosen_learner_labels)
        self._most_labels = max(points, key=in_rising_order)
        self._points = points if TASK in methods else [self._most_labels]

    def run(
        self, stored: Callable[[UserLearner], Mapping[Training, Floats | None]]
    ) -> Generator[events.Event, None, list[FurtherScores]]:
        """Returns what the learners say of the documents that were held out, for the check."""
        further = []
        for learner in self._request.chosen_learners:
            # Trainings on other labels than today's random ones are not reused either.
            learner = replace(learner, fingerprint=learner.fingerprint + self._part)
            scores = yield from self._train(learner, stored(learner))
            if self._checking and (found := self._for_the_check(scores)):
                further.append(found)
        return further

    def _train(
        self, learner: UserLearner, stored: Mapping[Training, Floats | None]
    ) -> Generator[events.Event, None, dict[Training, Floats | None]]:
        request = self._request
        planned = plan_trainings(self._tasks, self._points, request.learner_folds)
        missing = [training for training in planned if training not in stored]
        if missing:
            yield events.Announcement(self._announcement(learner, len(planned)))
        yield (pace := Pace("learner", len(planned), len(planned) - len(missing))).progress
        scores, failures = dict(stored), {}
        scored_at = self._most_labels if self._checking else None
        outcomes = run_trainings(
            learner, self._tasks, missing, scored_at, request.jobs, request.scheduler
        )
        with closing(outcomes):
            for outcome in outcomes:
                if not isinstance(outcome, Failed):
                    scores[outcome.training] = outcome.scores
                    yield events.LearnerTrained(outcome, learner.fingerprint, len(self._tasks))
                elif outcome.training.labels == self._points[0]:
                    raise TextgaugeError(
                        f"The learner {learner.name} failed with {_worded(self._points[0])} "
                        f"labels: {outcome.cause}. Put that right and run this again."
                    )
                else:  # many estimators cannot learn from a few documents
                    failures[outcome.training] = outcome.cause
                yield pace.advance()
        if failures:
            points = listed([_worded(labels) for labels in sorted({t.labels for t in failures})])
            yield events.Notice(
                Message(
                    f"The learner {learner.name} failed in {counted(len(failures), 'training')} "
                    f"with {points} labels, which its curve lacks: {next(iter(failures.values()))}."
                )
            )
        return scores

    def _for_the_check(self, found: Mapping[Training, Floats | None]) -> FurtherScores | None:
        """Each fold's scores with the most labels. A subset's lowest stands for others' classes."""
        classes = sorted({name for task in self._tasks.values() for name in task.classes})
        column_of, by_fold = {name: column for column, name in enumerate(classes)}, {}
        for training in sorted(found, key=lambda each: in_rising_order(each.labels)):
            if (scores := found[training]) is not None:
                task = self._tasks[training.group]
                rows = task.documents.rows[task.split(training.fold)[1]]
                columns = [column_of[name] for name in task.classes]
                by_fold[training.group, training.fold] = (
                    rows,
                    widened(scores, columns, len(classes)),
                )
        if not by_fold:
            return None
        rows, scores = map(np.concatenate, zip(*map(by_fold.get, sorted(by_fold)), strict=True))
        return FurtherScores(rows, classes, scores)

    def _announcement(self, learner: UserLearner, trainings: int) -> Message:
        request = self._request
        folds = max(
            len(task.fold_numbers[: request.learner_folds]) for task in self._tasks.values()
        )
        rising = sorted(self._points, key=in_rising_order)
        subsets = f" of each of {len(self._tasks):,} subsets" * (len(self._tasks) > 1)
        plan = (
            f"The learner {learner.name} takes {counted(trainings, 'training')}: with "
            f"{listed([*map(_worded, rising)])} labels, on {counted(folds, 'fold')}{subsets}."
        )
        if request.learner_labels is not None or request.learner_folds is not None:
            return Message(plan)
        fewer = Option("learner_labels", 1000), " and ", Option("learner_folds", 3)
        return Message(f"{plan} For fewer, stop and add, say, ", *fewer, ".")


def _worded(labels: int) -> str:
    return "all" if labels == ALL_LABELS else f"{labels:,}"
