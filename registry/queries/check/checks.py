"""The label check as frames, whether it was stored by a scoring or has just been made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.queries.frames import TEXT, Row, objects, typed_frame

SUMMARY_COLUMNS = {
    "corpus": "str",
    **dict.fromkeys(["checked", "unchecked", "estimated_wrong"], "int64"),
    "wrong_share": "float64",
    **dict.fromkeys(["suspects", "disputed"], "int64"),
    **dict.fromkeys(["bits", "label_bits"], "float64"),
    "embedding": "str",
    **dict.fromkeys(["mistyped", "ties"], "Int64"),
    "agreement": "float64",
}
_OF_AN_ANNOTATOR = ("dissenter", "dissenter_disagrees", "others_disagree")
DOCUMENT_COLUMNS = {
    "row": "int64",
    "line": "Int64",
    "id": "str",
    **dict.fromkeys(["label", "suggested"], "object"),
    "score": "float64",
    "text": "str",
    "bits": "float64",
    "suspect": "bool",
    **dict.fromkeys(["file", "group", "reason", "votes"], "str"),
}
OVERLAP_COLUMNS = {
    **dict.fromkeys(["corpus", "group", "label", "other_label"], "str"),
    "confused": "int64",
    **dict.fromkeys(["confused_share", "f1_unmerged", "f1_merged", "f1_any_merge"], "float64"),
    "swapped": "Int64",
}


@dataclass(frozen=True, eq=False)
class CheckReport:
    """What the label check found in one corpus. docs/scores.md describes the columns.

    Attributes:
        summary: The corpus's numbers, such as "estimated_wrong", "suspects" and "bits".
        documents: The suspects, worst first, with any documents on which the annotators are tied;
            or every document, if all were asked for.
        overlaps: The pairs of classes that are confused most.
        examples: Documents that show those confusions. `pair` is the row of `overlaps`.
        doubtful: The next most doubtful documents, if there is no suspect or the corpus is hard.
    """

    summary: Row
    documents: pd.DataFrame = field(repr=False)
    overlaps: pd.DataFrame = field(repr=False)
    examples: pd.DataFrame = field(repr=False)
    doubtful: pd.DataFrame = field(repr=False)

    @property
    def to_read(self) -> pd.DataFrame:
        """What a person is shown: `documents`, and then `doubtful`."""
        return pd.concat([self.documents, self.doubtful], ignore_index=True)

    @classmethod
    def of(
        cls, check: Mapping[str, Any], *, multi_label: bool, every: bool = False
    ) -> "CheckReport":
        """From the record that `check_labels` gives, with the name of the "corpus"."""
        examples = _documents(check["examples"], multi_label)
        examples.insert(0, "pair", pd.array([each["pair"] for each in check["examples"]], "int64"))
        listed = _documents(check["documents"], multi_label)
        stands_out = listed["suspect"] | listed["reason"].notna() | every
        return cls(
            _summary(check) | {name: check[name] for name in _OF_AN_ANNOTATOR},
            listed[stands_out].reset_index(drop=True),
            typed_frame(_overlaps(check), OVERLAP_COLUMNS),
            examples.drop(columns=["suspect", "reason", "votes"]),
            listed[~stands_out].reset_index(drop=True),
        )


def check_summaries(stored: Stored) -> pd.DataFrame:
    return typed_frame(list(map(_summary, _numbers(stored))), SUMMARY_COLUMNS)


def check_overlaps(stored: Stored) -> pd.DataFrame:
    rows = [row for each in _numbers(stored) for row in _overlaps(each)]
    return typed_frame(rows, OVERLAP_COLUMNS)


def stored_report(stored: Stored) -> CheckReport | None:
    """Of a single corpus. Shipped and imported checks have no documents."""
    for check in _fetch(stored, "* EXCLUDE (predictions)"):
        # Format 2 listed only suspects, and so did not mark them.
        listed = [row | {"suspect": row["suspect"] is not False} for row in check["top_suspects"]]
        multi_label = stored.studies["multi_label"].any()
        return CheckReport.of(check | {"documents": listed}, multi_label=multi_label)
    return None


def comparable(stored: Stored) -> list[str]:
    """The corpora whose predictions are stored."""
    query = "SELECT study_id FROM label_checks WHERE {studies} AND octet_length(predictions) > 0"
    studies = stored.studies
    return list(studies.loc[studies["study_id"].isin(stored.fetch(query)[0].to_pylist()), "corpus"])


@remembered
def _numbers(stored: Stored) -> list[Row]:
    return _fetch(stored, "* EXCLUDE (top_suspects, examples, predictions)")


def _fetch(stored: Stored, columns: str) -> list[Row]:
    names = dict(zip(stored.studies["study_id"], stored.studies["corpus"], strict=True))
    rows = stored.fetch(f"SELECT {columns} FROM label_checks WHERE {{studies}}").to_pylist()
    named = [row | {"corpus": names[row["study_id"]]} for row in rows]
    return sorted(named, key=lambda row: row["corpus"])


def _summary(check: Mapping[str, Any]) -> Row:
    derived = {
        "wrong_share": check["estimated_wrong"] / check["checked"],
        "embedding": check["embedding"] or None,
    }
    return {name: {**check, **derived}[name] for name in SUMMARY_COLUMNS}


def _overlaps(check: Mapping[str, Any]) -> list[Row]:
    return [overlap | {"corpus": check["corpus"]} for overlap in check["overlaps"]]


def _documents(documents: Sequence[Row], multi_label: bool) -> pd.DataFrame:
    """Labels are lists only in a multi-label corpus."""
    frame = typed_frame(documents, DOCUMENT_COLUMNS)
    for column in ("label", "suggested"):
        labels = [document.get(column) for document in documents]
        joined = [", ".join(each) if each else None for each in labels]
        frame[column] = objects(labels) if multi_label else pd.Series(joined, dtype=TEXT)
    return frame
