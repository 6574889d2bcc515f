"""What the pipeline yields: news for whoever shows it, and results for whoever keeps them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from textgauge.bench.corpora.finding import Finding
from textgauge.bench.errors import Message

if TYPE_CHECKING:
    from textgauge.bench.per_class.results import Run
    from textgauge.bench.per_class.study import Study
    from textgauge.bench.task.answers import JudgedAnswers
    from textgauge.bench.task.building import Embedded
    from textgauge.bench.task.labelling.today import Today
    from textgauge.bench.task.results import TaskRun
    from textgauge.bench.task.trainings import Trained

Stage = Literal[
    "rank",
    "words",
    "embedding",
    "embeddings",
    "models",
    "predictions",
    "learner",
    "check",
    "classes",
]
STAGES: dict[str, str] = {  # in order
    "rank": "Ranking the corpus",
    "words": "Scoring the whole task",
    "embedding": "Embedding the texts",
    "embeddings": "Scoring the whole task with embeddings",
    "models": "Scoring the whole task with another model",
    "predictions": "Scoring the whole task with the given predictions",
    "learner": "Training the learner",
    "check": "Checking the labels",
    "classes": "Scoring each class",
}


class Event:
    """Whoever follows the pipeline picks the kinds that it cares about, and lets the rest pass."""


@dataclass(frozen=True)
class Progress(Event):
    """Counts within one stage: of folds, texts or runs. `done` includes those found stored."""

    stage: Stage
    total: int
    done: int = 0
    reused: int = 0
    seconds_left: float | None = None
    compiling: bool = False  # until the first runs have finished

    @property
    def begins(self) -> bool:
        return self.done == self.reused


@dataclass(frozen=True)
class Downloading(Event):
    message: str


@dataclass(frozen=True)
class Announcement(Event):
    """What is about to take long."""

    message: Message


@dataclass(frozen=True)
class Notice(Event):
    """What is missing from the results, and why."""

    message: Message


class OtherLanguage(Notice):
    """The multilingual model would suit these texts better than the English one did."""


@dataclass(frozen=True)
class RankStored(Event):
    """A model's scores can now be read from the registry, long before the scoring ends."""

    corpus: str
    model: str
    has_curve: bool  # false while only the rank's own point is stored


@dataclass(frozen=True)
class RegistryHeld(Event):
    """Why finished runs cannot be stored just now. None once they can be again."""

    obstacle: str | None


@dataclass(frozen=True, eq=False)
class CurveFinished(Event):
    run: TaskRun
    sample: int  # documents that were embedded; 0 for a model without embeddings
    group_count: int


class TodayInputs(NamedTuple):
    model: str
    embedding: str
    inputs_hash: str
    has_pool: bool


@dataclass(frozen=True, eq=False)
class TodayMeasured(Event):
    inputs: TodayInputs
    by_group: Mapping[str, Today]


@dataclass(frozen=True, eq=False)
class LearnerTrained(Event):
    trained: Trained
    fingerprint: str
    group_count: int


@dataclass(frozen=True, eq=False)
class PredictionsJudged(Event):
    judged: JudgedAnswers
    fingerprint: str
    group_count: int


@dataclass(frozen=True)
class ModelScored(Event):
    """Every group has what a rank needs: its random curve, or that curve's point of the rank."""

    model: str
    has_curve: bool = True


@dataclass(frozen=True, eq=False)
class LabelsChecked(Event):
    check: dict[str, Any]  # as `check_labels` gives it
    embedded: Embedded | None
    further: str = ""  # a hash of what learners and given predictions said, if any did


@dataclass(frozen=True, eq=False)
class ProblemsFound(Event):
    study: Study | None  # None if no class can be scored by itself


@dataclass(frozen=True, eq=False)
class RunsFinished(Event):
    runs: Sequence[Run]


@dataclass(frozen=True)
class SolversStopped(Event):
    """Some solvers reached their limit of steps."""

    findings: Sequence[Finding]
