"""The tables of the label check."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from textgauge.bench.applying.class_names import decision_choices
from textgauge.reports.formats.sheets import Blank
from textgauge.reports.kinds import TableKind, by_name
from textgauge.reports.table import Table

DECISION = "decision"
_SUSPECTS_ORDER = ", the most suspect first"

# These hold no document's text, and so are on offer to everyone.
# fmt: off
CHECK_TABLES = by_name(
    TableKind(
        "checks", "Wrong labels and usable information",
        "The estimated number of wrong labels in each corpus, and what its texts tell of its "
        "labels.",
        lambda results: results.checks(),
        ("corpus", "checked", "estimated_wrong", "wrong_share", "suspects", "bits", "label_bits"),
        whole_task=True, main=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "overlaps", "Classes that overlap",
        "The pairs of classes that a classifier on words confuses most, and its macro F1 if they "
        "were one class.",
        lambda results: results.overlaps(),
        ("corpus", "group", "label", "other_label", "confused", "confused_share", "swapped",
         "f1_unmerged", "f1_merged", "f1_any_merge"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
)
# fmt: on


def suspects_sheet(
    documents: pd.DataFrame, classes: Sequence[str], name: str = "suspects"
) -> Table:
    """With an empty column beside the text, in which a person writes down each decision."""
    frame, several = documents.copy(), any(isinstance(cell, list) for cell in documents["label"])
    frame.insert(list(frame).index("text") + 1, DECISION, "")
    return replace(
        documents_table(frame, name),
        blank=Blank(DECISION, decision_choices(classes), several),
    )


def documents_table(documents: pd.DataFrame, name: str = "suspects") -> Table:
    """People see the `line` where there is one, as that is the number that their editor shows."""
    place = "line" if documents["line"].notna().any() else "row"
    columns = [
        "file",
        place,
        "id",
        "group",
        "label",
        "suggested",
        "score",
        "reason",
        "votes",
        "text",
    ]
    return Table(
        name,
        f"Documents by the chance that their label is wrong{_SUSPECTS_ORDER}.",
        documents,
        filled(documents, tuple(name for name in columns if name in documents)),
        meanings={"label": "The label that the corpus gives."},
        order=_SUSPECTS_ORDER,
    )


def filled(frame: pd.DataFrame, columns: tuple[str, ...]) -> tuple[str, ...]:
    """The columns that hold anything."""
    return tuple(name for name in columns if frame.empty or frame[name].notna().any())
