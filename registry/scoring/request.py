"""What to score, and how. The command's flags, a job and the recorded command derive from it."""

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.methods import CHECK, METHODS, TASK, choose_methods
from textgauge.bench.protocols import (
    MAX_NGRAMS,
    MAX_SPLITS,
    PROTOCOLS,
    Protocol,
    derive_protocol,
)
from textgauge.bench.settings import arguments_for, setting
from textgauge.bench.task.results import ALL_LABELS

if TYPE_CHECKING:
    from textgauge.bench.task.models.user_learner import UserLearner

_NAMED_STOP_LISTS = ("english", "none")
_CHANGE_NO_RESULT = ("replace", "language", "domain", "jobs", "scheduler")


@dataclass(frozen=True, kw_only=True, eq=False)
class ScoreRequest:
    """The options as the user gave them. Making one checks them, before a large file is read."""

    name: str | None = setting(
        None, "Its name. Default: the one that it has, else the file's.", "NAME"
    )
    replace: bool = setting(False, "Delete another corpus of that name, with its results.")
    language: str | None = setting(None, "Such as English; only for filters.", "NAME")
    domain: str | None = setting(None, "Such as news; only for filters.", "NAME")
    # A whole Protocol is used as it is, without the five options that follow `splits`.
    protocol: str | Protocol = setting("standard", f"{', '.join(PROTOCOLS)}.", "NAME")
    methods: str | Sequence[str] | None = setting(
        "default", f"Any of {', '.join(METHODS)}, default or all, with commas between.", "A,B"
    )
    splits: int | None = setting(
        None,
        "Random splits. Default: 10; under bednar, 5 starts on the corpus's own split.",
        "N",
        min=1,
        max=MAX_SPLITS,
    )
    ngrams: int | None = setting(
        None, f"Also use runs of up to N words, at most {MAX_NGRAMS}.", "N"
    )
    stem: str | None = setting(None, "Stem words, as in german; or none.", "LANGUAGE")
    stop_words: str | os.PathLike[str] | Iterable[str] | None = setting(
        None, "Words to leave out: english, none or a file.", "LIST"
    )
    clean: bool = setting(True, "Remove markup, and mail, news and HTTP headers.")
    seed: int = setting(0, "Another seed gives other splits.", "N")
    # From Python also an array with a row for each document, or an object with `encode`.
    embeddings: Any = setting(
        "default",
        "Sentence embeddings to use beside the words: default (English, downloaded once), "
        "multilingual, none, a sentence-transformers or ONNX model's hub name or folder, "
        "or a .npy file with a row for each document.",
        "MODEL",
    )
    embed_limit: int = setting(10_000, "Embed at most this many documents.", "N", min=1)
    # From Python also an estimator, a function that makes one, or a dictionary of these by name.
    learner: Any = setting(
        (),
        "Also score a model of your own: a function that returns an object with scikit-learn's "
        "fit and predict, for texts. MODULE may be a .py file. May be repeated.",
        "MODULE:FUNCTION",
    )
    learner_labels: str | int | Sequence[str | int] | None = setting(
        None, "Train a learner only with these numbers of labels, such as 100,1000,all.", "N,N"
    )
    learner_folds: int | None = setting(
        None, "Train a learner on only this many of the 10 folds.", "N", min=1
    )
    jobs: int | None = setting(None, "Cores to use. Default: all.", "N", min=1)
    scheduler: str | None = setting(None, "Run on this Dask cluster.", "ADDRESS")

    def __post_init__(self) -> None:
        if self.embeddings is None or isinstance(self.embeddings, os.PathLike):
            object.__setattr__(self, "embeddings", os.fspath(self.embeddings or "none"))
        several = isinstance(self.learner, list | tuple)
        learners = self.learner if several else [] if self.learner is None else [self.learner]
        object.__setattr__(self, "learner", tuple(learners))
        _ = self.chosen_methods, self.chosen_learner_labels
        self._check_learner_options()
        if not 1 <= self.chosen_splits <= MAX_SPLITS:
            raise TextgaugeError(f"{self.splits} splits cannot be run. Use 1 to {MAX_SPLITS:,}.")
        if self.embed_limit < 1:
            raise TextgaugeError(
                f"{self.embed_limit} documents cannot be embedded. Raise ",
                Option("embed_limit"),
                ", or use ",
                Option("embeddings", "none"),
                ".",
            )

    @cached_property
    def chosen_protocol(self) -> Protocol:
        if isinstance(self.protocol, Protocol):
            return self.protocol
        return derive_protocol(
            self.protocol,
            ngrams=self.ngrams,
            stem=self.stem,
            stop_words=_stop_words_in(self.stop_words),
            clean=self.clean,
            seed=self.seed,
        )

    @cached_property
    def chosen_methods(self) -> tuple[str, ...]:
        return choose_methods(self.chosen_protocol, self.methods)

    @property
    def chosen_splits(self) -> int:
        return self.chosen_protocol.default_splits if self.splits is None else self.splits

    @cached_property
    def chosen_learners(self) -> list["UserLearner"]:
        """This runs the user's code."""
        if not self.learner:
            return []
        from textgauge.bench.task.models.user_learner import load_learners

        return load_learners(self.learner)

    @cached_property
    def chosen_learner_labels(self) -> list[int] | None:
        """None for every point of the curves."""
        if (given := self.learner_labels) is None:
            return None
        items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
        words = ",".join(map(str, items)).replace(" ", "").split(",")
        if not all(word == "all" or (word.isdecimal() and word[0] != "0") for word in words):
            raise TextgaugeError(
                f"{given!r} is not a list of numbers of labels. Write it as in ",
                Option("learner_labels", "100,1000,all"),
                ".",
            )
        return [ALL_LABELS if word == "all" else int(word) for word in words]

    def _check_learner_options(self) -> None:
        if self.learner_folds is not None and self.learner_folds < 1:
            raise TextgaugeError("A learner needs a fold. Raise ", Option("learner_folds"), ".")
        if not self.learner and (self.learner_labels or self.learner_folds):
            raise TextgaugeError(
                "There is no learner to limit. Name one with ", Option("learner"), "."
            )
        if self.learner and not {TASK, CHECK} & set(self.chosen_methods):
            raise TextgaugeError(
                f"A learner is scored on the whole task. Add {TASK} to ", Option("methods"), "."
            )

    def command(self, sources: Sequence[str | Path], options: ReadOptions = ReadOptions()) -> str:
        """The `textgauge score` command that reproduces the results. Defaults are left out."""
        protocol = self.chosen_protocol
        labels = self.chosen_learner_labels
        usual_methods = self.chosen_methods == choose_methods(protocol)
        flags = arguments_for(
            self,
            **dict.fromkeys(_CHANGE_NO_RESULT),
            protocol=protocol.base,
            methods=None if usual_methods else ",".join(self.chosen_methods),
            splits=None if self.splits == protocol.default_splits else self.splits,
            stop_words=_as_argument(self.stop_words, "stop-words.txt"),
            embeddings=_as_argument(self.embeddings, "embeddings.npy"),
            learner=tuple(
                each if isinstance(each, str) else "learner.py:make" for each in self.learner
            ),
            learner_labels=labels
            and ",".join(str(n) if n != ALL_LABELS else "all" for n in labels),
        )
        return shlex.join(
            ["textgauge", "score", *map(str, sources), *arguments_for(options), *flags]
        )

    def for_a_job(self) -> dict[str, Any]:
        """As JSON, with every choice settled, so that a job needs no file but its corpus."""
        settled = {
            "protocol": self.chosen_protocol.settings,
            "methods": self.chosen_methods,
            "stop_words": None,
        }
        return {name: getattr(self, name) for name in _job_options()} | settled

    @classmethod
    def of_a_job(cls, stored: Mapping[str, Any]) -> "ScoreRequest":
        """Options that the job's version of textgauge did not have get their defaults."""
        known = {name: stored[name] for name in _job_options() if name in stored}
        known["protocol"] = Protocol.from_settings(stored["protocol"])
        return cls(**known)


def _job_options() -> list[str]:
    """A job comes from the dashboard, which never runs code that a visitor names."""
    return [field.name for field in fields(ScoreRequest) if not field.name.startswith("learner")]


def _as_argument(value: Any, file: str) -> str | None:
    """What was given in memory is recorded as a file, which the user has to supply."""
    if value is None:
        return None
    return os.fspath(value) if isinstance(value, str | os.PathLike) else file


def _stop_words_in(given: str | os.PathLike[str] | Iterable[str] | None) -> str | list[str] | None:
    """The name of a stop list as it is, or the words of a file."""
    if given is None or (isinstance(given, str) and given in _NAMED_STOP_LISTS):
        return given
    if not isinstance(given, str | os.PathLike):
        return list(given)
    try:
        return Path(given).read_text(encoding="utf-8-sig").split()
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise TextgaugeError(
            f"The stop list {os.fspath(given)!r} cannot be read: {cause}. "
            "Give english, none, or a UTF-8 file with one word on each line."
        ) from error
