"""A labelling project: the documents to label next, their way back, and labels for the rest."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from textgauge.api.keywords import READING, ReadingChoices, StrPath, takes
from textgauge.api.scoring import read_options
from textgauge.bench.errors import Option
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    from collections.abc import Callable

    import pandas as pd

    from textgauge.reports.labelling.results import Applied


@takes(READING)
def next_batch(
    source: Any,
    labels: Any = None,
    *,
    count: int = 100,
    output: StrPath | None = None,
    format: str | None = None,
    embeddings: Any = "default",
    embed_limit: int = ScoreRequest.embed_limit,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
    home: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> pd.DataFrame:
    """Choose the unlabelled documents that are most worth labelling. With no labels, random ones.

    Args:
        source: A path or a list of them, or a DataFrame. With `labels`, a list of texts or a
            matrix with a row for each document.
        labels: Each document's label or list of labels, and None where it has none yet.
        count: How many documents to choose.
        output: A file to write them to as well, as a sheet to fill in.
        format: That file's format: "csv", "json", "jsonl" or "xlsx". Default: by its name.
        embeddings: As for `score`. An array has a row for each row of data, the pool's included.
        embed_limit: Embed at most this many of the unlabelled documents.
        seed: Another seed gives another random batch.
        jobs: Cores to use. Default: all.
        progress: Show progress on standard error.
        home: The data folder, whose vectors are reused. Default: TEXTGAUGE_HOME, else the user's.

    Returns:
        The documents, the most useful first, with `row` (from 1), `line`, `id`, `text` and an empty
        `label`. None is a copy or near copy of another, or of a labelled document.

    Example:
        >>> unread = ["Arrived broken.", "Does what it says.", "Not sure yet."]
        >>> batch = textgauge.next_batch("reviews.csv", pool=unread, count=2, embeddings="none")
        >>> len(batch)
        2
    """
    from textgauge.workflows import labelling

    request = ScoreRequest(embeddings=embeddings, embed_limit=embed_limit, seed=seed, jobs=jobs)
    given = source if labels is None else (source, labels)
    return _run(
        labelling.next_batch, count, given, reading, request, output, format, progress, home
    )


@takes(READING)
def apply(
    source: Any,
    *sheets: Any,
    output: StrPath | None = None,
    home: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> Applied:
    """Join filled-in sheets to their source. No input is changed.

    Args:
        source: A path or a list of them, or a DataFrame.
        sheets: Batches of `next_batch` with `label` filled in, suspects of `check` with `decision`
            filled in, or an annotation tool's exports. Each is a path or a DataFrame.
        output: The new file, with the source's own ending, or else ".csv".
        home: The data folder, which no output may overwrite. Default: TEXTGAUGE_HOME.

    Returns:
        A report. Without an `output`, its `data` is a DataFrame of the source with the changes.
        `summary` counts the outcomes, and the frame `rows` has the outcome of each answer. Look
        there for "conflict" and "unplaced": those answers were not applied.

    Example:
        >>> unread = ["Arrived broken.", "Does what it says."]
        >>> batch = textgauge.next_batch("reviews.csv", pool=unread, embeddings="none")
        >>> batch["label"] = "unclear"
        >>> applied = textgauge.apply("reviews.csv", batch, pool=unread, output="reviews-2.csv")
        >>> applied.summary["labelled"], applied.summary["new_classes"]
        (2, {'unclear': 2})
    """
    from textgauge.registry.db.database import Registry
    from textgauge.workflows.applying import apply_sheets, apply_to_file

    if len(sheets) == 1 and isinstance(sheets[0], list | tuple):
        sheets = tuple(sheets[0])
    options = read_options(reading)
    if output:
        return apply_to_file(
            Registry(home), source, sheets, options, Path(output), Option.as_keyword
        )
    return apply_sheets(source, sheets, options, None, Option.as_keyword)


@takes(READING)
def predict(
    source: Any,
    labels: Any = None,
    *,
    accuracy: float = 0.95,
    output: StrPath | None = None,
    format: str | None = None,
    embeddings: Any = "default",
    jobs: int | None = None,
    progress: bool = True,
    home: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> pd.DataFrame:
    """Label the unlabelled documents, with a classifier that learns from the labelled ones.

    Args:
        source: A path or a list of them, or a DataFrame. With `labels`, a list of texts or a
            matrix with a row for each document.
        labels: Each document's label or list of labels, and None where it has none.
        accuracy: The share of the accepted documents that should be right.
        output: A file to write the predictions to as well.
        format: That file's format: "csv", "json", "jsonl" or "xlsx". Default: by its name.
        embeddings: As for `score`. An array has a row for each row of data, the pool's included.
        jobs: Cores to use. Default: all.
        progress: Show progress on standard error.
        home: The data folder, whose vectors are reused. Default: TEXTGAUGE_HOME, else the user's.

    Returns:
        Every unlabelled document, with `row` (from 1), `line`, `id`, `text`, `predicted`,
        `confidence` (the chance that it is right) and `accepted` (it need not be read).

    Example:
        >>> unread = ["Arrived broken.", "Does what it says."]
        >>> predicted = textgauge.predict("reviews.csv", pool=unread, embeddings="none")
        >>> to_read = predicted[~predicted["accepted"]]
    """
    from textgauge.workflows import labelling

    request = ScoreRequest(embeddings=embeddings, jobs=jobs)
    given = source if labels is None else (source, labels)
    return _run(
        labelling.predict, accuracy, given, reading, request, output, format, progress, home
    )


def _run(
    workflow: Callable[..., Any],
    setting: float,
    given: Any,
    choices: ReadingChoices,
    request: ScoreRequest,
    output: StrPath | None,
    format: str | None,
    progress: bool,
    home: StrPath | None,
) -> pd.DataFrame:
    from textgauge.registry.db.database import Registry
    from textgauge.registry.db.outputs import check_output, write_output
    from textgauge.workflows.applying import refuse_to_lose_answers
    from textgauge.workflows.labelling import sheet_format, sheet_of
    from textgauge.workflows.progress import Display
    from textgauge.workflows.sources import input_paths, read_source

    registry, options = Registry(home), read_options(choices)
    path = Path(output) if output else None
    chosen = sheet_format(format, path)
    if path:
        check_output(registry, path, input_paths(given, options, None, request.embeddings))
    reading = read_source(given, options, needs_labels=False).reading
    refuse_to_lose_answers(given, options, path)
    result = workflow(registry, reading, request, setting, Display(Option.as_keyword, not progress))
    if path:
        write_output(registry, path, sheet_of(result, chosen).content)
    return result.documents
