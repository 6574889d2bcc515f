"""Reading and scoring a corpus."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any, Unpack

from textgauge.api.frames import results
from textgauge.api.keywords import READING, ReadingChoices, StrPath, takes
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import Message, Option
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    import pandas as pd

    from textgauge.bench.audit import Finding
    from textgauge.workflows.sources import Source


@takes(READING)
def score(
    source: Any,
    labels: Any = None,
    *,
    name: str | None = None,
    replace: bool = False,
    language: str | None = None,
    domain: str | None = None,
    protocol: str = "standard",
    methods: str | Sequence[str] | None = "default",
    splits: int | None = None,
    ngrams: int | None = None,
    stem: str | None = None,
    stop_words: StrPath | Iterable[str] | None = None,
    clean: bool = True,
    seed: int = 0,
    embeddings: Any = "default",
    embed_limit: int = 10_000,
    learner: Any = (),
    learner_labels: str | int | Sequence[str | int] | None = None,
    learner_folds: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    folder: StrPath | None = None,
    progress: bool = True,
    home: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> pd.DataFrame:
    """Measure how hard a corpus is, and store the results. Called again, it runs what is missing.

    Args:
        source: A path or a list of them, a catalog name, or a DataFrame. With `labels`, a list of
            texts or a matrix with a row for each document.
        labels: Each document's label or list of labels, or a 0/1 matrix of documents by classes.
        name: The corpus's name. Default: the one that it has in the registry, else the file's.
        replace: Delete another corpus of that name, with its results.
        language: Such as "English"; only for filters.
        domain: Such as "news"; only for filters.
        protocol: "standard", or "madani" or "bednar" to follow those papers.
        methods: Names of methods, "default" or "all".
        splits: Random splits for each class. Default: 10; under "bednar", 5 starts.
        ngrams: Also use runs of up to this many words, at most 3.
        stem: The language to stem words in, such as "german"; or "none".
        stop_words: Words to leave out: "english", "none", a file's path or a list of words.
        clean: Remove markup, and mail, news and HTTP headers.
        seed: Another seed gives other splits.
        embeddings: "default" (English, downloaded once), "multilingual", "none", a
            sentence-transformers or ONNX model's hub name or folder, an array or a .npy file
            with a row for each document, or an object with `encode(texts)`.
        embed_limit: Embed at most this many documents.
        learner: A model of your own, to score on the same folds: an object with scikit-learn's
            `fit` and `predict` for texts, a function that returns one, or "MODULE:FUNCTION".
            Several go in a list, or in a dictionary by name.
        learner_labels: Train a learner only with these numbers of labels, such as [100, "all"].
        learner_folds: Train a learner on only this many of the 10 folds.
        jobs: Cores to use. Default: all.
        scheduler: The address of a Dask cluster to run on.
        folder: Where local copies of the catalog's corpora are. Default: TEXTGAUGE_CORPORA.
        progress: Show progress on standard error.
        home: The data folder. Default: TEXTGAUGE_HOME, else the user's.

    Returns:
        The corpus's rows of `problems`: one for each class against the rest, and none if only the
        method "task" was run. `task(name)` then gives the difficulty of the whole task.

    Warns:
        UserWarning: If the texts give their labels away.

    Example:
        >>> classes = textgauge.score("reviews.csv", embeddings="none")
        >>> hardest = classes.nlargest(3, "labels_needed")
        >>> difficulty = textgauge.task("reviews")["difficulty"]
    """
    given = locals()
    request = ScoreRequest(**{field.name: given[field.name] for field in fields(ScoreRequest)})

    from textgauge.registry.db.database import Registry
    from textgauge.workflows.scoring import finish, scoring_of

    read = read_given(source, labels, folder, reading)
    scoring = scoring_of(Registry(home), read, request)
    _warn_of_leaks(scoring.findings)
    finish(scoring, Option.as_keyword, quiet=not progress)
    name = scoring.name
    return results(protocol=request.chosen_protocol.name, home=home).for_corpus(name).problems(name)


@takes(READING)
def inspect(
    source: Any,
    labels: Any = None,
    *,
    folder: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> dict[str, Any]:
    """Read and audit a corpus. Nothing is scored or stored.

    Args:
        source: A path or a list of them, a catalog name, or a DataFrame. With `labels`, a list of
            texts or a matrix with a row for each document.
        labels: Each document's label or list of labels, or a 0/1 matrix of documents by classes.
        folder: Where local copies of the catalog's corpora are. Default: TEXTGAUGE_CORPORA.

    Returns:
        What `textgauge inspect --json` prints: the counts of "documents" and "classes", the
        columns used, the "skipped_rows", and the audit's "findings".

    Example:
        >>> textgauge.inspect(["Works well.", "Broke at once."], ["good", "bad"])["classes"]
        {'bad': 1, 'good': 1}
    """
    from textgauge.bench.audit import audit

    read = read_given(source, labels, folder, reading).reading
    return {**read.summary(), "findings": [asdict(finding) for finding in audit(read)]}


def read_given(source: Any, labels: Any, folder: StrPath | None, choices: ReadingChoices) -> Source:
    from textgauge.workflows.sources import read_source

    given = source if labels is None else (source, labels)
    return read_source(given, read_options(choices), folder)


def read_options(choices: ReadingChoices) -> ReadOptions:
    given: dict[str, Any] = {key: value for key, value in choices.items() if value is not None}
    given["text_columns"] = given.pop("text_column", ())
    if isinstance(given.get("pool"), tuple):  # to ReadOptions, a tuple is always one of paths
        given["pool"] = list(given["pool"])
    for field in fields(ReadOptions):  # a column's number or a Path, as the command line gives it
        if field.type == str | None and field.name in given:
            given[field.name] = str(given[field.name])
    return ReadOptions(**given)


def _warn_of_leaks(findings: Sequence[Finding]) -> None:
    from textgauge.bench.audit import LABEL_LEAK

    for finding in findings:
        if finding.kind == LABEL_LEAK:
            warnings.warn(Message(finding.message).worded(Option.as_keyword), stacklevel=1)
