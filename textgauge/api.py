"""The Python API. Each function imports what it needs, so that `import textgauge` is instant.

`home` is the data folder; by default TEXTGAUGE_HOME, else the user's.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from textgauge.bench.corpora.options import ReadOptions
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    import pandas as pd

    from textgauge.bench.corpora.audit import Finding
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results
    from textgauge.sources import Source

StrPath = str | os.PathLike[str]


class ReadingChoices(TypedDict, total=False):
    """The reading options of the command line. Whatever is left out is worked out."""

    text_column: str | Sequence[str]
    label_column: str
    split_column: str
    id_column: str
    by: str
    label_separator: str
    exact_labels: bool
    label_names: StrPath
    encoding: str
    delimiter: str
    header: bool
    sheet: str


class ViewChoices(TypedDict, total=False):
    """Which results to use, and how to derive scores from their curves."""

    protocol: str
    instance_method: str
    feature_method: str
    threshold: float
    corrected: bool
    measure: str
    corpora: str | Sequence[str]
    language: str
    domain: str
    home: StrPath | None


def score(
    source: Any,
    labels: Any = None,
    *,
    name: str | None = None,
    replace: bool = False,
    language: str | None = None,
    domain: str | None = None,
    protocol: str = "standard",
    methods: str | Sequence[str] | None = None,
    splits: int | None = None,
    ngrams: int | None = None,
    stem: str | None = None,
    stop_words: StrPath | Iterable[str] | None = None,
    clean: bool = True,
    seed: int = 0,
    embeddings: Any = "default",
    embed_limit: int = 10_000,
    jobs: int | None = None,
    scheduler: str | None = None,
    folder: StrPath | None = None,
    progress: bool = True,
    home: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> pd.DataFrame:
    """Score a corpus, store the results, and return one row for each of its problems.

    source: a path or a list of them, a catalog name, or a DataFrame; with `labels`, a list of
        texts or a matrix of documents by terms.
    folder: where local copies of the catalog's corpora are.
    The rest are the options of `textgauge score`. A label leak is reported as a warning.
    """
    given = locals()
    request = ScoreRequest(**{field.name: given[field.name] for field in fields(ScoreRequest)})

    from textgauge.scoring import score_source

    read = _read(source, labels, folder, reading)
    name = score_source(_registry(home), read, request, on_audit=_warn_of_leaks, quiet=not progress)
    return results(protocol=request.chosen_protocol.name, home=home).for_corpus(name).problems(name)


def inspect(
    source: Any,
    labels: Any = None,
    *,
    folder: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> dict[str, Any]:
    """What was read, with the audit under "findings". Scores and stores nothing."""
    from textgauge.bench.corpora.audit import audit

    read = _read(source, labels, folder, reading).reading
    return {**read.summary(), "findings": [asdict(finding) for finding in audit(read)]}


def results(**view: Unpack[ViewChoices]) -> Results:
    """The stored results as they are now. Its methods give every frame, sharing their work."""
    from textgauge.registry.queries import Results, View

    choices: dict[str, Any] = dict(view)
    return Results(_registry(choices.pop("home", None)), View(**choices))


def leaderboard(**view: Unpack[ViewChoices]) -> pd.DataFrame:
    """One row for each corpus, easiest first."""
    return results(**view).leaderboard()


def problems(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """One row for each class against the rest."""
    return results(**view).problems(corpus)


def curves(
    corpus: str | None = None, problem: str | None = None, **view: Unpack[ViewChoices]
) -> pd.DataFrame:
    """One row for each stored point of each split's learning curves."""
    return results(**view).curves(corpus, problem)


def feedback(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """What feature feedback gains on each problem, largest first."""
    return results(**view).feedback(corpus)


def correlations(**view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The papers' correlations, pooled and within corpora."""
    return results(**view).correlations()


def plan(corpus: str, target: float = 0.85, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The labels that reach an F1 of `target`, for each problem and way of choosing them."""
    return results(**view).plan(target, corpus)


def write_bundle(
    corpora: str | Sequence[str],
    path: StrPath,
    *,
    words: bool = False,
    protocol: str | None = None,
    home: StrPath | None = None,
) -> None:
    """Save results for a colleague. The file holds no documents, and words only if `words`."""
    from textgauge.registry.bundles import transfer

    names = [corpora] if isinstance(corpora, str) else corpora
    transfer.write_bundle(_registry(home), names, Path(path), words=words, protocol=protocol)


def import_bundle(
    path: StrPath, *, name: str | None = None, home: StrPath | None = None
) -> list[str]:
    """Add a bundle's results. Returns the corpora that gained any."""
    from textgauge.registry.bundles import transfer

    return transfer.import_bundle(_registry(home), Path(path), name=name)


def rename(corpus: str, name: str, *, home: StrPath | None = None) -> None:
    """Give a corpus another name."""
    from textgauge.registry.store.corpora import rename_corpus

    rename_corpus(_registry(home), corpus, name)


def delete(corpus: str, *, home: StrPath | None = None) -> None:
    """Remove a corpus and all that is stored of it, under every protocol."""
    from textgauge.registry.store.corpora import delete_corpus

    delete_corpus(_registry(home), corpus)


def refuse_unknown(keywords: Iterable[str], choices: type) -> None:
    if unknown := set(keywords) - set(choices.__annotations__):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def _registry(home: StrPath | None) -> Registry:
    from textgauge.registry.db.database import Registry

    return Registry(home)


def _read(source: Any, labels: Any, folder: StrPath | None, choices: ReadingChoices) -> Source:
    from textgauge.sources import read_source

    refuse_unknown(choices, ReadingChoices)
    given: dict[str, Any] = {key: value for key, value in choices.items() if value is not None}
    columns = given.pop("text_column", ())
    given["text_columns"] = tuple(
        map(str, [columns] if isinstance(columns, str | int) else columns)
    )
    for field in fields(ReadOptions):  # a column's number or a Path, as the command line gives it
        if field.type == str | None and field.name in given:
            given[field.name] = str(given[field.name])
    return read_source(source if labels is None else (source, labels), ReadOptions(**given), folder)


def _warn_of_leaks(findings: Sequence[Finding]) -> None:
    from textgauge.bench.corpora.audit import LABEL_LEAK

    for finding in findings:
        if finding.kind == LABEL_LEAK:
            warnings.warn(finding.message, stacklevel=1)
