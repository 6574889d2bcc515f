"""Which scorings leave a project behind, and the request for its next round."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store.projects import ProjectFiles

MIN_POOL = 10  # fewer rows without a label are gaps in a corpus, and no reason to keep its text
# Not a cluster's address or a user's code, which a page must not call on.
_REPEATED = ("protocol", "methods", "splits", "ngrams", "stem", "clean", "seed", "embed_limit")


def takes_rounds(reading: Reading) -> bool:
    return len(reading.pool) >= MIN_POOL and reading.pool.texts is not None and not reading.by


def project_of(
    reading: Reading,
    paths: Sequence[str | Path],
    options: ReadOptions,
    request: ScoreRequest,
    upload: Path | None = None,
) -> ProjectFiles | None:
    """None without a pool, or if the corpus is not in files on this machine."""
    every = [*paths, *options.pool]
    are_files = all(isinstance(each, str | Path) and Path(each).exists() for each in every)
    if not (paths and are_files and takes_rounds(reading)):
        return None
    names = options.label_names and _absolute(options.label_names)
    embeddings = request.embeddings if isinstance(request.embeddings, str) else "none"
    if Path(embeddings).suffix == ".npy" or os.sep in embeddings:
        embeddings = _absolute(embeddings) if os.path.lexists(embeddings) else embeddings
    settings = {key: value for key, value in request.for_a_job().items() if key in _REPEATED}
    return ProjectFiles(
        list(map(Path, paths)),
        replace(options, label_names=names),
        settings | {"embeddings": embeddings},
        upload,
    )


def request_of(settings: Mapping[str, Any], **changes: Any) -> ScoreRequest:
    return ScoreRequest.of_a_job({**settings, **changes})


def _absolute(path: str) -> str:
    return str(Path(path).expanduser().absolute())
