"""Scoring the whole task: on words first, since that takes seconds, and then with embeddings."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import Message, Option
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.representations.embeddings.embedders import Embedder, VectorCache
from textgauge.bench.representations.embeddings.model_files import ModelUnavailableError
from textgauge.bench.task.building import Embedded, build_tasks, embed_corpus, tasks_on_words
from textgauge.bench.task.curves import fold_numbers, selections
from textgauge.bench.task.results import BOTH, EMBEDDINGS, RANDOM, WORDS, TaskKey
from textgauge.bench.task.running import run_curves
from textgauge.bench.task.task import Task
from textgauge.registry.scoring.progress import Stage, Tracker
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store.task_rows import TABLE, RowKey, as_row

_WORDS_ALONE = (
    "The whole task is scored on words alone. To add embeddings, score the corpus again when the "
    "hub can be reached, or give vectors of your own to"
)


@dataclass(frozen=True)
class TaskStages:
    corpus: Corpus
    request: ScoreRequest
    recording: Recording
    tracker: Tracker

    def score_words(self) -> dict[str, Task]:
        """A dense matrix has no words, and is scored here as the embeddings that it is."""
        tasks = tasks_on_words(self.corpus, self.request.chosen_protocol)
        self._score("words", tasks, EMBEDDINGS if self.corpus.holds_embeddings else WORDS, "", 0)
        return tasks

    def score_embeddings(self, embedder: Embedder | None, cache: VectorCache) -> Embedded | None:
        request = self.request
        embedded = embed_texts(self.corpus, request, embedder, cache, self.tracker, _WORDS_ALONE)
        if embedded is None:
            return None
        tasks = build_tasks(self.corpus, request.chosen_protocol, embedded)
        if tasks:
            self._score("embeddings", tasks, BOTH, embedded.name, len(embedded.rows))
        else:
            cause = f"The {len(embedded.rows):,} embedded documents hold too few of any class."
            self.tracker.say(
                Message(f"{cause} To use embeddings, raise ", Option("embed_limit"), ".")
            )
        return embedded

    def _score(
        self, stage: Stage, tasks: Mapping[str, Task], model: str, embedding: str, sample: int
    ) -> None:
        stored = {RowKey(*key) for key in self.recording.stored_keys(TABLE)}
        scoring_number = _scoring_number(stored, model, embedding, sample)
        planned = {
            TaskKey(group, model, embedding, selection, TASK_VERSION): RowKey(
                model, TASK_VERSION, scoring_number, embedding, sample, selection, group
            )
            for selection in selections(list(tasks.values()), whole=sample in (0, len(self.corpus)))
            for group in tasks
        }
        folds = {key: len(fold_numbers(tasks[key.group], key.selection)) for key in planned}
        missing = [key for key, row in planned.items() if row not in stored]
        total = sum(folds.values())
        self.tracker.begin(stage, total, reused=total - sum(folds[key] for key in missing))

        unranked = {key for key in missing if key.selection == RANDOM}
        self._announce(model, unranked)
        curves = [(tasks[key.group], key) for key in missing]
        runs = run_curves(curves, self.request.jobs, self.request.scheduler)
        # The folds fill the cores already, and more threads in each would only be in the way.
        with threadpool_limits(1, "blas"), closing(runs):
            for run in runs:
                if run:
                    row = as_row(run, planned[run.key], len(tasks), self.recording.provenance.id)
                    self.recording.add(TABLE, row)
                    unranked.discard(run.key)
                    self._announce(model, unranked)
                self.tracker.advance()

    def _announce(self, model: str, unranked: set[TaskKey]) -> None:
        """Store the model's scores as soon as every group has its random curve."""
        progress = self.tracker.progress
        if unranked or model in progress.stored_models:
            return
        self.recording.make_readable()
        if progress.save_now():
            self.tracker.change(stored_models=(*progress.stored_models, model))


def embed_texts(
    corpus: Corpus,
    request: ScoreRequest,
    embedder: Embedder | None,
    cache: VectorCache,
    tracker: Tracker,
    advice: str,
) -> Embedded | None:
    """Without the default model work goes on, and a notice gives `advice` and then the option."""
    if embedder is None or corpus.holds_embeddings:
        return None
    try:
        return embed_corpus(
            corpus,
            request.chosen_protocol,
            embedder,
            limit=request.embed_limit,
            cache=cache,
            jobs=request.jobs or usable_cores(),
            on_progress=tracker.count_embedded,
        )
    except ModelUnavailableError as error:
        tracker.say(Message(error.message, f" {advice} ", Option("embeddings"), "."))
        return None


def _scoring_number(stored: set[RowKey], model: str, embedding: str, sample: int) -> int:
    """That of the model's latest runs if they used these same embeddings, and else the next."""
    latest = max((key for key in stored if key[:2] == (model, TASK_VERSION)), default=None)
    if latest is None:
        return 1
    return latest.scoring_number + ((latest.embedding, latest.sample) != (embedding, sample))
