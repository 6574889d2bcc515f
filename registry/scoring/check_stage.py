"""The label check as a step of scoring. Of the documents, it keeps only a few short excerpts."""

import hashlib
from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.methods import CHECK_VERSION
from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.building import Embedded
from textgauge.bench.task.check.checking import LabelCheck, check_labels
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.task import Task
from textgauge.bench.wording import excerpt
from textgauge.registry.scoring.progress import Tracker
from textgauge.registry.scoring.recording import Recording
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store.check_rows import SCHEMA, TABLE, CheckKey

KEPT_SUSPECTS = 100
EXCERPT_LENGTH = 160


def store_check(
    reading: Reading,
    request: ScoreRequest,
    tasks: Mapping[str, Task],
    embedded: Embedded | None,
    recording: Recording,
    tracker: Tracker,
) -> None:
    """Unless the stored check still holds. One with embeddings is not given up for one without."""
    protocol = request.chosen_protocol
    stored = [CheckKey(*key) for key in recording.stored_keys(TABLE)]
    latest = max(stored, key=lambda key: key.scoring_number, default=None)
    key = CheckKey(
        CHECK_VERSION,
        latest.scoring_number + 1 if latest else 1,
        embedded.name if embedded else "",
        len(embedded.rows) if embedded else 0,
        _row_order_hash(reading, protocol),
    )
    if latest and (latest.version, latest.row_order_hash) == (key.version, key.row_order_hash):
        same_embeddings = (latest.embedding, latest.sample) == (key.embedding, key.sample)
        if same_embeddings or not embedded:
            return
    tracker.begin("check", len(reading.corpus))
    check = check_labels(reading, protocol, tasks, embedded, request.jobs)
    row = key._asdict() | check.summary() | _kept(check)
    row["predictions"] = Predictions.of(check.groups, request.jobs).to_bytes()
    recording.add(TABLE, pa.Table.from_pylist([row], SCHEMA))
    tracker.advance(len(reading.corpus))


def _kept(check: LabelCheck) -> dict[str, Any]:
    return {
        "overlaps": check.overlaps,  # the schema leaves out their examples
        "top_suspects": [*map(_shortened, check.documents(most=KEPT_SUSPECTS))],
        "examples": [*map(_shortened, check.examples())],
    }


def _shortened(document: dict[str, Any]) -> dict[str, Any]:
    parts = {name: document[name] for name in ("text", "id") if document[name]}
    return document | {name: excerpt(text, EXCERPT_LENGTH) for name, text in parts.items()}


def _row_order_hash(reading: Reading, protocol: Protocol) -> str:
    """The same corpus with its rows in another order has its suspects in other rows."""
    origins = [vars(reading.origin(document)) for document in range(len(reading.corpus))]
    texts = count_terms(reading.corpus, protocol.terms).fingerprints.tobytes()
    return hashlib.sha256(texts + ascii([origins, reading.corpus.labels]).encode()).hexdigest()[:16]
