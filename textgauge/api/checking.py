"""The label check, and the comparison of two versions of a corpus."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from textgauge.api.frames import results
from textgauge.api.keywords import READING, ReadingChoices, StrPath, takes
from textgauge.api.scoring import read_given, read_options
from textgauge.bench.errors import Option
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    from textgauge.registry.queries.check.checks import CheckReport
    from textgauge.registry.queries.check.versions import VersionReport


@takes(READING)
def check(
    source: Any,
    labels: Any = None,
    *,
    probabilities: Any = None,
    learner: Any = None,
    all: bool = False,
    output: StrPath | None = None,
    format: str | None = None,
    embeddings: Any = "default",
    embed_limit: int = ScoreRequest.embed_limit,
    jobs: int | None = None,
    folder: StrPath | None = None,
    progress: bool = True,
    home: StrPath | None = None,
    **reading: Unpack[ReadingChoices],
) -> CheckReport:
    """Find the labels that are probably wrong, and the classes that overlap. Nothing is stored.

    Args:
        source: A path or a list of them, a catalog name, or a DataFrame. With `labels`, a list of
            texts or a matrix with a row for each document.
        labels: Each document's label or list of labels, or a 0/1 matrix of documents by classes.
        probabilities: Your own model's held-out probabilities, as from `cross_val_predict`, with a
            row for each row of data. The columns are the classes in sorted order, or named after
            them in a DataFrame. They join the check's own models, and count as far as they help.
        learner: A model of your own, as `score` takes it. It is trained on each of the ten folds,
            and its probabilities join in the same way.
        all: List every document, and not only the suspects.
        output: A file to write the documents to as well. It cannot be the source itself.
        format: That file's format: "csv", "json" or "xlsx". Default: by its name, else "csv".
        embeddings: "default" (English, downloaded once), "multilingual", "none", a
            sentence-transformers or ONNX model's hub name or folder, an array or a .npy file
            with a row for each document, or an object with `encode(texts)`.
        embed_limit: Embed at most this many documents. The others are checked on words.
        jobs: Cores to use. Default: all.
        folder: Where local copies of the catalog's corpora are. Default: TEXTGAUGE_CORPORA.
        progress: Show progress on standard error.
        home: The data folder, whose vectors are reused. Default: TEXTGAUGE_HOME, else the user's.

    Returns:
        A report. Its frame `documents` has the suspects, worst first, with `row` (from 1), `line`,
        `id`, `label`, `suggested`, `score`, `text` and `bits`. `summary` is a dictionary with
        "estimated_wrong" and the corpus's "bits". The frames `overlaps` and `examples` show the
        classes that are confused most. Where no label stands out, or the corpus is hard,
        `doubtful` has the documents to read next.

    Example:
        >>> report = textgauge.check("reviews.csv", embeddings="none")
        >>> wrong = report.summary["estimated_wrong"]
        >>> to_read = report.documents[["row", "label", "suggested", "text"]].head(20)
    """
    from textgauge.registry.db.database import Registry
    from textgauge.registry.db.outputs import check_output, write_output
    from textgauge.workflows.applying import refuse_to_lose_answers
    from textgauge.workflows.checking import check_format, check_reading, documents_file
    from textgauge.workflows.sources import input_paths

    request = ScoreRequest(
        embeddings=embeddings, embed_limit=embed_limit, learner=learner, jobs=jobs
    )
    registry, path = Registry(home), Path(output) if output else None
    chosen = check_format(format, path)
    if path:
        paths = source if labels is None else ()
        check_output(registry, path, input_paths(paths, read_options(reading), folder, embeddings))
        given = source if labels is None else (source, labels)
        refuse_to_lose_answers(given, read_options(reading), path)
    read = read_given(source, labels, folder, reading).reading
    report = check_reading(
        registry,
        read,
        request,
        every=all,
        probabilities=probabilities,
        naming=Option.as_keyword,
        quiet=not progress,
    )
    if path:
        write_output(registry, path, documents_file(report, read, chosen).content)
    return report


def compare(
    old: str, new: str, *, protocol: str = "standard", home: StrPath | None = None
) -> VersionReport:
    """Whether a change to a corpus helped, paired on the documents that both versions have.

    Args:
        old: The name of a corpus that was scored with the method "check", one of the defaults.
        new: The name of its later version, scored likewise.
        protocol: The protocol whose results to use.
        home: The data folder. Default: TEXTGAUGE_HOME, else the user's.

    Returns:
        A report. Its `verdict` is "worse", "better", "easier" (F1 rose, but not on the documents,
        labels and classes that both have), "no clear change", "classes swapped" or "not
        comparable". `summary` is a dictionary with the
        changes in F1 and difficulty and their intervals, and "cautions" about them. The frame
        `classes` has each class's change.

    Example:
        >>> import pandas as pd
        >>> shorter = pd.read_csv("reviews.csv").iloc[5:]
        >>> _ = textgauge.score(shorter, name="shorter", methods="check", embeddings="none")
        >>> report = textgauge.compare("reviews", "shorter")
        >>> is_worse, change = report.verdict == "worse", report.summary["f1_change"]
    """
    from textgauge.reports.check.versions import version_cautions

    report = results(protocol=protocol, home=home).compare(old, new)
    report.summary["cautions"] = version_cautions(report)
    return report
