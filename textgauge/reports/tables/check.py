"""The tables of the label check, and of two versions of a corpus."""

from typing import TYPE_CHECKING

import pandas as pd

from textgauge.reports.table import Table
from textgauge.reports.tables.kind import TableKind, intervals

if TYPE_CHECKING:
    from textgauge.registry.queries.check.versions import VersionReport

_FIGURES = {
    "f1": "Macro F1, each version as it is",
    "shared_f1": "Macro F1, shared documents and classes",
    "difficulty": "Difficulty",
}

# These hold no document's text, and so are on offer to everyone.
# fmt: off
CHECK_TABLES = (
    TableKind(
        "checks", "Wrong labels and usable information",
        "The estimated number of wrong labels in each corpus, and what its texts tell of its "
        "labels.",
        lambda results: results.checks(),
        ("corpus", "checked", "estimated_wrong", "wrong_share", "suspects", "bits", "label_bits"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "overlaps", "Classes that overlap",
        "The pairs of classes that a classifier on words confuses most, and its macro F1 if they "
        "were one class.",
        lambda results: results.overlaps(),
        ("corpus", "group", "label", "other_label", "confused", "confused_share", "f1_unmerged",
         "f1_merged", "f1_any_merge"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
)
# fmt: on


def documents_table(documents: pd.DataFrame, name: str = "suspects") -> Table:
    columns = ("file", "row", "id", "group", "label", "suggested", "score", "text")
    return Table(
        name,
        "Documents by the chance that their label is wrong, the most suspect first.",
        documents,
        _filled(documents, columns),
        meanings={"label": "The label that the corpus gives."},
    )


def changes_table(report: "VersionReport") -> Table:
    facts, parts = report.summary, ("old", "new", "change", "change_low", "change_high")
    titles = _FIGURES | ({"difficulty": "Difficulty (forecast)"} if facts["forecast"] else {})
    rows = [
        {"figure": title, **{part: facts[f"{name}_{part}"] for part in parts}}
        for name, title in titles.items()
    ]
    return Table(
        "changes",
        f"From {facts['old']} to {facts['new']}, for one classifier on words.",
        pd.DataFrame(rows).dropna(subset="change"),
        ("figure", "old", "new", "change"),
        intervals("change"),
    )


def class_changes_table(report: "VersionReport") -> Table:
    columns = ("group", "label", "edit", "documents_old", "documents_new", "f1_old", "f1_new")
    return Table(
        "class-changes",
        f"Each class's F1, from {report.summary['old']} to {report.summary['new']}.",
        report.classes,
        _filled(report.classes, (*columns, "f1_change")),
        intervals("f1_change"),
    )


def _filled(frame: pd.DataFrame, columns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in columns if frame.empty or frame[name].notna().any())
