"""Scoring with its progress shown: the one path of the commands and the Python API."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import choose_methods
from textgauge.bench.study.protocols import STANDARD, Protocol

if TYPE_CHECKING:
    from textgauge.bench.corpora.audit import Finding
    from textgauge.registry.db.database import Registry
    from textgauge.sources import Source

NAMED_STOP_LISTS = ("english", "none")


@dataclass(frozen=True)
class Request:
    """What to run, and under what name. It is checked before a large file is read."""

    protocol: Protocol = STANDARD
    methods: str | Sequence[str] | None = None
    splits: int | None = None
    name: str | None = None
    language: str | None = None
    domain: str | None = None
    replace: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    stop_list: str | None = None  # the file that the protocol's stop words came from

    def __post_init__(self) -> None:
        choose_methods(self.protocol, self.methods)


def score_source(
    registry: Registry,
    source: Source,
    request: Request,
    *,
    on_audit: Callable[[Sequence[Finding]], None] = lambda findings: None,
    quiet: bool = False,
) -> str:
    """Returns the name that the corpus is stored under."""
    from textgauge.progress import showing_progress
    from textgauge.registry.scoring.runner import Progress, score_corpus

    described = {"language": request.language, "domain": request.domain}
    with showing_progress(quiet) as show:

        def on_progress(progress: Progress) -> None:
            if progress.done == progress.reused:
                on_audit(progress.findings)
            show(progress)

        return score_corpus(
            registry,
            source.reading,
            name=request.name,
            protocol=request.protocol,
            methods=request.methods,
            splits=request.splits,
            jobs=request.jobs,
            scheduler=request.scheduler,
            details=source.details | {key: value for key, value in described.items() if value},
            command=_command(source, request),
            replace=request.replace,
            on_progress=on_progress,
        )


def stop_words_in(given: str | os.PathLike[str] | Iterable[str] | None) -> str | list[str] | None:
    """For `derive_protocol`: the name of a stop list as it is, or the words of a file."""
    if given is None or given in NAMED_STOP_LISTS:
        return None if given is None else str(given)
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


def _command(source: Source, request: Request) -> str | None:
    from textgauge.registry.scoring.command import score_command

    if not source.arguments:
        return None
    return score_command(
        source.arguments,
        name=request.name,
        options=source.options,
        protocol=request.protocol,
        methods=request.methods,
        splits=request.splits,
        stop_list=request.stop_list,
    )
