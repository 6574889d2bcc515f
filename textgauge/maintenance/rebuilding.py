"""Computing the results that ship with the package."""

import sys
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.catalog.entries import CatalogEntry, catalog
from textgauge.bench.corpora.catalog.getting import local_copy
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import FULL, TASK, choose_methods
from textgauge.bench.protocols import PROTOCOLS, STANDARD
from textgauge.bench.representations.embeddings.model_files import MULTILINGUAL
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.workflows.scoring import finish, scoring_of
from textgauge.workflows.sources import from_catalog

_MULTILINGUAL_SAMPLE = 1500  # documents: enough for 1,000 labels, and that model is slow


@dataclass(frozen=True)
class Step:
    corpus: str
    protocol: str
    methods: tuple[str, ...]
    options: Mapping[str, Any] = field(default_factory=dict)  # of the request


def shipped_steps(
    corpora: Collection[str] = (), protocols: Collection[str] = (), methods: str = "all"
) -> list[Step]:
    """The steps of shipped.toml in order, or only those of some corpora, protocols or methods."""
    steps = []
    for study in _shipped()["studies"]:
        protocol = PROTOCOLS[study["protocol"]]
        wanted = choose_methods(protocol, methods)
        chosen = tuple(m for m in choose_methods(protocol, study["methods"]) if m in wanted)
        if set(chosen) - {FULL}:  # which comes with every per-class method
            steps += [Step(corpus, protocol.base, chosen) for corpus in study["corpora"]]
    _require("corpus", corpora, [step.corpus for step in steps])
    _require("protocol", protocols, [step.protocol for step in steps])
    return [
        step
        for step in steps
        if (not corpora or step.corpus in corpora) and (not protocols or step.protocol in protocols)
    ]


def fine_tuning_steps(corpora: Collection[str] = ()) -> list[Step]:
    """They need the extra `models`, and the checkout as the current folder."""
    listed = _shipped()["fine_tuning"]
    _require("corpus", corpora, listed["corpora"])
    options = {
        "embeddings": "none",  # which leaves the stored results with embeddings as they are
        "learner": listed["learner"],
        "learner_labels": listed["labels"],
        "learner_folds": listed["folds"],
    }
    return [Step(name, STANDARD.base, (TASK,), options) for name in corpora or listed["corpora"]]


def run_steps(
    steps: Sequence[Step], folder: Path, registry: Registry, jobs: int | None = None
) -> None:
    """Score what `registry` lacks, from local copies only."""
    names = dict.fromkeys(step.corpus for step in steps)
    if missing := [name for name in names if not local_copy(catalog()[name], folder)]:
        raise TextgaugeError(
            f"{folder} has no copy of {', '.join(missing)}. "
            "Add them, or name the corpora that you have with --corpus."
        )
    for number, step in enumerate(steps, 1):
        what = f"{step.corpus} under {step.protocol}: {', '.join(step.methods)}"
        print(f"[{number}/{len(steps)}] {what}", file=sys.stderr)
        entry = catalog()[step.corpus]
        options = {**_embedding_options(entry), **step.options}
        request = ScoreRequest(
            protocol=step.protocol,
            methods=step.methods,
            name=step.corpus,
            replace=True,
            jobs=jobs,
            **options,
        )
        finish(scoring_of(registry, from_catalog(entry, ReadOptions(), folder), request))


def _embedding_options(entry: CatalogEntry) -> dict[str, Any]:
    if entry.english_prose:
        return {"embeddings": "default"}
    if entry.prose:
        return {"embeddings": MULTILINGUAL, "embed_limit": _MULTILINGUAL_SAMPLE}
    return {"embeddings": "none"}


def _shipped() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("shipped.toml").read_text(encoding="utf-8"))


def _require(kind: str, asked: Collection[str], known: Sequence[str]) -> None:
    for name in asked:
        if name not in known:
            raise TextgaugeError(
                f"No shipped study of these methods has the {kind} {name!r}. "
                f"Use any of: {', '.join(dict.fromkeys(known))}."
            )
