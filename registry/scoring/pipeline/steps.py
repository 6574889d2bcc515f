"""The steps in order: the whole task on words, other models, the label check, each class."""

from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.methods import CHECK, TASK, per_class
from textgauge.bench.representations.embeddings.embedders import VectorCache
from textgauge.bench.task.answers import Answers, read_answers
from textgauge.bench.task.building import Embedded, build_tasks, first_tasks, inputs_of
from textgauge.bench.task.check.checking import CheckChoices, check_labels
from textgauge.bench.task.check.further import FurtherScores, hash_of
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.models import BOTH, models_for
from textgauge.bench.task.running import cross_validate
from textgauge.bench.task.task import Task
from textgauge.registry.scoring.pipeline import events, predictions
from textgauge.registry.scoring.pipeline.curves import CurvesStep
from textgauge.registry.scoring.pipeline.earlier import EarlierWork
from textgauge.registry.scoring.pipeline.embedding import EmbeddingStep
from textgauge.registry.scoring.pipeline.events import Event, Notice, Stage
from textgauge.registry.scoring.pipeline.learners import LearnerStep
from textgauge.registry.scoring.pipeline.pace import Pace
from textgauge.registry.scoring.pipeline.today import RandomPart, TodayStep
from textgauge.registry.scoring.request import ScoreRequest

Events = Generator[Event, None, None]

_SCORED_ON_WORDS = (
    "The whole task is scored on words alone. To add embeddings, score the corpus again once that "
    "is put right, or give vectors of your own to"
)
_CHECKED_ON_WORDS = (
    "The labels are checked on words alone. Embeddings find more: check again once that is put "
    "right, or give a model's folder to"
)
_EMBEDDINGS_KEPT = (
    "Its results with the embeddings {} are kept as they are. To replace them, choose "
    "embeddings yourself (the default model is called english) with "
)
_NO_CLASSES_FROM_CHOSEN = "The measures per class need random labels, and are left out."


@dataclass(frozen=True)
class Pipeline:
    reading: Reading
    request: ScoreRequest
    methods: Collection[str]
    cache: VectorCache
    earlier: EarlierWork = field(default_factory=EarlierWork)
    check_choices: CheckChoices = field(default_factory=CheckChoices)

    def run(self) -> Events:
        """Close the generator to stop."""
        has_chosen_labels = False
        if TASK in self.methods or CHECK in self.methods:
            has_chosen_labels = yield from self._whole_task()
        if per_class(self.methods) and has_chosen_labels:
            yield events.ProblemsFound(None)
            yield Notice(Message(_NO_CLASSES_FROM_CHOSEN))
        elif per_class(self.methods):
            yield from self._each_class()

    def _whole_task(self) -> Generator[Event, None, bool]:
        """On words first, since that takes seconds. Returns whether some labels were chosen."""
        corpus, scoring = self.reading.corpus, TASK in self.methods
        embedding = EmbeddingStep(self.reading, self.request, self.cache)
        yield from embedding.choose_model()
        tasks, held_out = first_tasks(corpus, self.request.chosen_protocol), {}
        answers = read_answers(self.reading, self.request.chosen_protocol)
        today = TodayStep(self.reading, self.request, tasks, self.earlier) if scoring else None
        random = today.random_part(tasks, None) if today else RandomPart(tasks, None, 0)
        learners = LearnerStep(corpus, random, self.request, self.methods)
        if today:
            held_out = yield from self._model(
                "words", tasks, today, keep_scores=CHECK in self.methods
            )
        embedded, advice = None, _SCORED_ON_WORDS if scoring else _CHECKED_ON_WORDS
        if kept := self.earlier.kept_embedding:
            yield Notice(Message(_EMBEDDINGS_KEPT.format(kept), Option("embeddings"), "."))
        else:
            pool = today.survey.sample_positions if today else None
            embedded = yield from embedding.embed(advice, pool)
        for column in answers:
            yield from predictions.unknown_answers(column, len(corpus))
            yield from predictions.judge_predictions(column, random.tasks) if scoring else ()
        if today:
            yield from self._further_models(tasks, embedded, today, answers)
        further = yield from learners.run(self.earlier.trainings_of)
        if CHECK in self.methods:
            further += [predictions.for_the_check(column, corpus) for column in answers]
            if not self.earlier.has_check(embedded, hash_of(further)):
                yield from self._check(tasks, held_out, embedded, further)
        return bool(today and today.survey.chosen)

    def _further_models(
        self,
        first: Mapping[str, Task],
        embedded: Embedded | None,
        today: TodayStep,
        answers: Sequence[Answers],
    ) -> Events:
        """Those of the table, and last the fullest of them with the given predictions."""
        corpus, fullest, its_embeddings = self.reading.corpus, first, None
        for model in models_for(inputs_of(corpus, embedded))[1:]:
            own = embedded if "embeddings" in model.inputs else None
            if tasks := build_tasks(corpus, self.request.chosen_protocol, model, own):
                yield from self._model("embeddings" if own else "models", tasks, today, own)
                if model.name == BOTH:
                    fullest, its_embeddings = tasks, own
            elif own:
                cause = f"The {len(own.rows):,} embedded documents hold too few of any class."
                cure = " To use embeddings, raise ", Option("embed_limit"), "."
                yield Notice(Message(cause, *cure))
        if answers:
            yield from self._model("predictions", fullest, today, its_embeddings, answers)

    def _model(
        self,
        stage: Stage,
        tasks: Mapping[str, Task],
        today: TodayStep,
        embedded: Embedded | None = None,
        answers: Sequence[Answers] = (),
        *,
        keep_scores: bool = False,
    ) -> Generator[Event, None, dict[str, HeldOutScores]]:
        """One model's curves and its F1 of today. Returns held-out scores, if of all labels."""
        if is_chosen := today.survey.chosen:  # which must be stored before any rank can be shown
            yield from today.run(tasks, embedded, answers)
        part = today.random_part(tasks, embedded)
        curves = CurvesStep(len(self.reading.corpus), self.request, self.earlier)
        held_out = yield from curves.run(stage, part, answers, keep_scores and not part.documents)
        if not is_chosen:
            yield from today.run(tasks, embedded, answers)
        return held_out

    def _check(
        self,
        tasks: Mapping[str, Task],
        of_the_curves: Mapping[str, HeldOutScores],
        embedded: Embedded | None,
        further: Sequence[FurtherScores],
    ) -> Events:
        documents, request = len(self.reading.corpus), self.request
        yield (pace := Pace("check", documents)).progress
        with threadpool_limits(1, "blas"):
            held_out = {
                group: of_the_curves.get(group) or cross_validate(task, request.jobs)
                for group, task in tasks.items()
            }
        check = check_labels(
            self.reading,
            request.chosen_protocol,
            tasks,
            held_out,
            embedded,
            self.check_choices._replace(further=[*self.check_choices.further, *further]),
            comparable=TASK in self.methods,
            jobs=request.jobs,
        )
        yield events.LabelsChecked(check, embedded, hash_of(further))
        yield pace.advance(documents)

    def _each_class(self) -> Events:
        # Imported here, since the whole task must not wait for numba.
        from textgauge.bench.kernels.compiling import is_cached
        from textgauge.bench.per_class.study import Study

        compiling, request = not is_cached(), self.request
        try:
            study = Study(self.reading.corpus, request.chosen_protocol)
        except TextgaugeError as error:
            if TASK not in self.methods:
                raise
            yield events.ProblemsFound(None)
            scored = "The whole task is scored, but not each class by itself. "
            yield Notice(Message(scored, error.message))
            return
        yield events.ProblemsFound(study)
        planned = study.plan(self.methods, request.chosen_splits)
        missing = [key for key in planned if not self.earlier.has_run(key)]
        pace = Pace("classes", len(planned), len(planned) - len(missing), compiling)
        yield pace.progress
        with closing(study.run(missing, request.jobs, request.scheduler)) as batches:
            for runs in batches:
                yield events.RunsFinished(runs)
                yield pace.advance(len(runs))
        if findings := study.findings():
            yield events.SolversStopped(findings)
