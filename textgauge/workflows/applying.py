"""Filled-in sheets, joined to their source: the one path of the command, the API and the page."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

from textgauge.bench.applying.deciding import BLANK, CHANGES, OUTCOMES, UNPLACED, Verdict, decide
from textgauge.bench.applying.editors import ending_for
from textgauge.bench.applying.label_style import label_style
from textgauge.bench.applying.source import Source
from textgauge.bench.applying.writing import write
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.files.content import plain_name
from textgauge.bench.corpora.opening import open_tables
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.task.mistyped import mistyped_labels
from textgauge.bench.wording import counted
from textgauge.registry.db.database import Registry
from textgauge.registry.db.outputs import check_output, write_output
from textgauge.registry.queries.frames import typed_frame
from textgauge.reports.labelling.results import Applied
from textgauge.workflows.sources import input_paths

_COLUMNS = {
    **dict.fromkeys(["sheet", "place", "file"], "str"),
    **dict.fromkeys(["row", "line"], "Int64"),
    **dict.fromkeys(["id", "outcome", "old", "new", "reason", "text"], "str"),
}


def apply_to_file(
    registry: Registry,
    given: Any,
    sheets: Sequence[Any],
    options: ReadOptions,
    output: Path,
    naming: Callable[[Option], str] = Option.as_flag,
) -> Applied:
    check_output(registry, output, input_paths(given, options, None, *sheets))
    applied = apply_sheets(given, sheets, options, output.name, naming)
    write_output(registry, output, applied.data)
    return applied


def apply_sheets(
    given: Any,
    sheets: Sequence[Any],
    options: ReadOptions,
    name: str | None,
    naming: Callable[[Option], str] = Option.as_flag,
) -> Applied:
    """The result is a file with this `name`, or without one a frame. Nothing is written."""
    if not sheets:
        raise TextgaugeError("There is no sheet to apply. Give one that has been filled in.")
    source = Source.open(given, options)
    style = label_style(source)
    old_classes = set(style.spelling.values())
    verdicts = decide(source, sheets, style)
    _refuse_if_useless(verdicts)
    changes = {v.row: v.labels for v in verdicts if v.outcome in CHANGES and v.row is not None}
    written = write(source, style, changes, name)
    corpus, outcomes = written.reading.corpus, Counter(verdict.outcome for verdict in verdicts)
    new = {label: size for label, size in corpus.classes.items() if label not in old_classes}
    labelled = [row for row, labels in changes.items() if labels is not None]
    known = set(corpus.texts or ())
    added = (d.text for row, d in source.documents.items() if not source.is_own(row))
    unlabelled = len(written.reading.pool)
    if options.pool:
        unlabelled += sum(text not in known for text in added)
    summary = {outcome: outcomes[outcome] for outcome in OUTCOMES} | {
        "round": source.next_round if any(map(source.is_in_pool, labelled)) else None,
        "beside_votes": len(source.voted_rows.intersection(labelled)),
        "new_classes": new,
        "likely_typos": _likely_typos(corpus, new),
        "labels": len(corpus),
        "unlabelled": unlabelled,
        "converted": written.is_converted,
        "cleared": written.cleared,
    }
    rows = [_row(source, verdict, naming) for verdict in verdicts if verdict.outcome != BLANK]
    return Applied(summary, typed_frame(rows, _COLUMNS), written.content, written.options)


def refuse_to_lose_answers(given: Any, options: ReadOptions, output: Path | None) -> None:
    """Before a new sheet replaces `output`, in which someone may have worked for hours."""
    if output is None or not output.expanduser().is_file():
        return
    try:
        source = Source.open(given, options)
        verdicts = decide(source, [output], label_style(source))
    except TextgaugeError:  # it is no sheet
        return
    lacking = [v.answer for v in verdicts if v.outcome in (*CHANGES, UNPLACED)]
    # On a suspects' sheet, a label may also differ because the corpus has been mended since.
    if pending := sum(bool(answer.decision) or not answer.is_review for answer in lacking):
        raise TextgaugeError(
            f"{output} has {counted(pending, 'answer')} that the corpus lacks, so it was not "
            "replaced. Join it to the corpus with `textgauge apply`, or name another file."
        )


def name_for_result(paths: Sequence[str], reading: Reading, options: ReadOptions) -> Path | None:
    """A free name beside the source: tickets-2.csv for tickets.csv. None if it takes no sheets."""
    is_here = os.path.lexists(paths[0])
    if reading.corpus.matrix is not None or (not is_here and paths[0] in catalog()):
        return None
    ending = ending_for(paths, reading.format, options)
    folder = Path(paths[0]).parent if is_here else Path()
    return following_name(folder / plain_name(reading.name + ending))


def ending_of_result(paths: Sequence[Path], options: ReadOptions) -> str:
    return ending_for(paths, open_tables(paths, options, needs_labels=False).main.format, options)


def following_name(path: Path) -> Path:
    """The first that is free of batch-2.xlsx, batch-3.xlsx and so on."""
    paths = (path.with_name(stem + path.suffix) for stem in following_names(path.stem))
    return next(path for path in paths if not os.path.lexists(path))


def following_names(name: str) -> Iterator[str]:
    found = re.fullmatch(r"(.+)-([1-9]\d?)", name)
    stem, number = (found[1], int(found[2])) if found else (name, 1)
    return (f"{stem}-{k}" for k in count(number + 1))


def _likely_typos(corpus: Corpus, new: Collection[str]) -> dict[str, str]:
    """Here a person decides, so short names are suspected too, which scoring leaves alone."""
    sure, typos = mistyped_labels(corpus) if new else {}, {}
    for typed in new:
        rivals = [
            name
            for name, size in corpus.classes.items()
            if size >= 3 * corpus.classes[typed] and abs(len(name) - len(typed)) <= 1
        ]
        close = [] if re.search(r"\d", typed) else get_close_matches(typed, rivals, 1, 0.8)
        if meant := sure.get(typed) or next(iter(close), None):
            typos[typed] = meant
    return typos


def _refuse_if_useless(verdicts: Sequence[Verdict]) -> None:
    given = [verdict for verdict in verdicts if verdict.outcome != BLANK]
    if not given:
        sheet = verdicts[0].answer
        raise TextgaugeError(
            f"{sheet.sheet} has no answers. Fill in its column "
            f"{'decision' if sheet.is_review else 'label'!r}, and save it. Nothing was written."
        )
    if all(verdict.row is None for verdict in given):
        first = given[0]
        raise TextgaugeError(
            f"No answer could be placed, so nothing was written. {first.answer.sheet}, "
            f"{first.answer.place}: ",
            Message(first.reason),
        )


def _row(source: Source, verdict: Verdict, naming: Callable[[Option], str]) -> dict[str, Any]:
    answer, row = verdict.answer, verdict.row
    origin = (
        dict.fromkeys(["file", "row", "line", "id"]) if row is None else vars(source.origin(row))
    )
    return origin | {
        "sheet": answer.sheet,
        "place": answer.place,
        "outcome": verdict.outcome,
        "old": None if row is None else _joined(source.documents[row].labels),
        "new": _joined(verdict.labels),
        "reason": Message(verdict.reason).worded(naming) or None,
        "text": answer.text,
    }


def _joined(labels: Labels | None) -> str | None:
    return None if labels is None else ", ".join(labels)
