"""What to score, and how. The command's flags, a job and the recorded command derive from it."""

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.methods import METHODS, choose_methods
from textgauge.bench.protocols import (
    MAX_NGRAMS,
    MAX_SPLITS,
    PROTOCOLS,
    Protocol,
    derive_protocol,
)
from textgauge.bench.settings import arguments_for, setting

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
    jobs: int | None = setting(None, "Cores to use. Default: all.", "N", min=1)
    scheduler: str | None = setting(None, "Run on this Dask cluster.", "ADDRESS")

    def __post_init__(self) -> None:
        if self.embeddings is None or isinstance(self.embeddings, os.PathLike):
            object.__setattr__(self, "embeddings", os.fspath(self.embeddings or "none"))
        _ = self.chosen_methods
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

    def command(self, sources: Sequence[str | Path], options: ReadOptions = ReadOptions()) -> str:
        """The `textgauge score` command that reproduces the results. Defaults are left out."""
        protocol = self.chosen_protocol
        usual_methods = self.chosen_methods == choose_methods(protocol)
        flags = arguments_for(
            self,
            **dict.fromkeys(_CHANGE_NO_RESULT),
            protocol=protocol.base,
            methods=None if usual_methods else ",".join(self.chosen_methods),
            splits=None if self.splits == protocol.default_splits else self.splits,
            stop_words=_as_argument(self.stop_words, "stop-words.txt"),
            embeddings=_as_argument(self.embeddings, "embeddings.npy"),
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
        return {field.name: getattr(self, field.name) for field in fields(self)} | settled

    @classmethod
    def of_a_job(cls, stored: Mapping[str, Any]) -> "ScoreRequest":
        """Options that the job's version of textgauge did not have get their defaults."""
        known = {field.name: stored[field.name] for field in fields(cls) if field.name in stored}
        known["protocol"] = Protocol.from_settings(stored["protocol"])
        return cls(**known)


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
