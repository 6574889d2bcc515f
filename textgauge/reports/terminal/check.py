"""The label check and the comparison of two versions, for the terminal and for programs."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd
from rich.console import Console
from rich.padding import Padding

from textgauge.bench.wording import counted, excerpt
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.registry.queries.frames import json_rows
from textgauge.reports.cells import shown_columns
from textgauge.reports.columns import format_value, is_missing
from textgauge.reports.sentences.check import (
    describe_check,
    describe_overlap,
    describe_versions,
    version_cautions,
)
from textgauge.reports.table import Table
from textgauge.reports.tables.check import changes_table, class_changes_table
from textgauge.reports.terminal.printing import literal, print_table, say
from textgauge.reports.terminal.summary import print_sentences

if TYPE_CHECKING:
    from textgauge.registry.queries.check.versions import VersionReport

SHOWN_SUSPECTS, SHOWN_PAIRS, PAIRS_WITH_EXAMPLES, SHOWN_CLASSES = 15, 5, 2, 15
_EXCERPT_LENGTH = 150


def print_check(report: CheckReport, console: Console, *, suspects: bool = True) -> None:
    """Each suspect takes two lines, since a table would leave its text no room."""
    summary = report.summary
    print_sentences(summary["corpus"], describe_check(summary), console)
    if suspects and summary["suspects"]:
        shown = report.documents[report.documents["suspect"]].head(SHOWN_SUSPECTS)
        more = (
            f"The first {len(shown)} suspects" if len(shown) < summary["suspects"] else "Suspects"
        )
        console.print(f"\n{more}, with the chance that the label is wrong:", highlight=False)
        for document in shown.to_dict("records"):
            chance = format_value("score", document["score"])
            _print_document(document, f"{chance:>4}  ", "suggested", console)
    _print_overlaps(report, console)


def check_as_json(report: CheckReport) -> str:
    frames = {
        name: json_rows(getattr(report, name)) for name in ("overlaps", "examples", "documents")
    }
    return json.dumps(report.summary | frames, indent=2)


def print_versions(report: "VersionReport", console: Console) -> None:
    headline, *rest = describe_versions(report)
    say(console, headline, style="bold")
    say(console, " ".join(rest))
    _print(changes_table(report), {"figure": "", "change": "Change [95%]"}, console)
    classes = class_changes_table(report)
    changed = classes.frame[classes.frame["moved"] | classes.frame["edit"].notna()]
    if len(changed):
        columns = tuple(name for name in classes.columns if not name.startswith("documents"))
        shown = replace(classes, frame=changed.head(SHOWN_CLASSES), columns=columns)
        _print(shown, {"label": "Classes that moved", "f1_change": "Change [95%]"}, console)
        if (more := len(changed) - SHOWN_CLASSES) > 0:
            console.print(f"{counted(more, 'more is', 'more are')} listed by --json.", style="dim")
    else:
        console.print("No single class moved clearly.")
    say(console, *version_cautions(report), style="yellow")


def versions_as_json(report: "VersionReport") -> str:
    [summary] = json_rows(pd.DataFrame([report.summary]))
    rest = {"cautions": version_cautions(report), "classes": json_rows(report.classes)}
    return json.dumps(summary | rest, indent=2)


def _print_overlaps(report: CheckReport, console: Console) -> None:
    overlaps = report.overlaps.head(SHOWN_PAIRS)
    if overlaps.empty:
        return
    console.print()
    say(console, " ".join(describe_overlap(overlaps)))
    if overlaps["f1_merged"].notna().any() or len(overlaps) > 1:
        titles = {
            "group": "Subset",
            "label": "Class",
            "other_label": "Overlaps with",
            "confused_share": "Confused",
            "f1_merged": "F1 if\nmerged",
            "f1_any_merge": "F1 if any\ntwo merge",
        }
        columns = tuple(name for name in titles if overlaps[name].notna().any())
        _print(Table("overlaps", "", overlaps, columns), titles, console)
    console.print("For example:")
    for example in report.examples.query(f"pair < {PAIRS_WITH_EXAMPLES}").to_dict("records"):
        _print_document(example, " " * 6, "taken for", console)


def _print_document(document: Mapping[str, Any], lead: str, verb: str, console: Console) -> None:
    label, other = (format_value(name, document[name]) for name in ("label", "suggested"))
    place = [format_value("file", document["file"]), f"row {document['row']}"]
    place += [] if is_missing(document["id"]) else [f"id {excerpt(document['id'])}"]
    labels = f"labelled “{label}”" if label else "no label"
    line = f"{lead}{', '.join(filter(None, place))}: {labels}, {verb} "
    say(console, line + (f"“{other}”" if other else "no label"))
    if not is_missing(document["text"]):
        text = literal(excerpt(document["text"], _EXCERPT_LENGTH), console, "dim")
        console.print(Padding.indent(text, len(lead)))


def _print(table: Table, titles: Mapping[str, str], console: Console) -> None:
    columns = shown_columns(table)
    print_table(
        [titles.get(column.name, column.entry.title) for column in columns],
        zip(*(map(str, column.cells) for column in columns), strict=True),
        console,
        texts=[place for place, column in enumerate(columns) if not column.numeric],
    )
