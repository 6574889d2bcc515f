"""The step that judges the given predictions, and hands them to a model and to the label check."""

from collections.abc import Generator, Mapping

import numpy as np

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import Message
from textgauge.bench.task.answers import (
    Answers,
    commonest_unknown,
    fingerprint_of,
    judge_answers,
)
from textgauge.bench.task.check.further import FurtherScores, from_answers
from textgauge.bench.task.task import Task
from textgauge.bench.wording import counted, quoted
from textgauge.registry.scoring.pipeline.events import Event, Notice, PredictionsJudged


def judge_predictions(answers: Answers, tasks: Mapping[str, Task]) -> Generator[Event, None, None]:
    fingerprint = fingerprint_of([answers], tasks.values())
    for group, task in tasks.items():
        yield PredictionsJudged(judge_answers(task, group, answers), fingerprint, len(tasks))


def unknown_answers(answers: Answers, documents: int) -> Generator[Event, None, None]:
    """Of the first `documents`. They may quote a text, so they are shown and never stored."""
    own = answers.take(np.arange(documents))
    if unknown := commonest_unknown(own):
        count = counted(sum(map(bool, own.unknown)), "answer is", "answers are")
        yield Notice(
            Message(f"In the column {answers.column!r}, {count} no class: {quoted(unknown, 3)}.")
        )


def for_the_check(answers: Answers, corpus: Corpus) -> FurtherScores:
    return from_answers(answers.matrix(list(corpus.classes))[: len(corpus)], corpus)
