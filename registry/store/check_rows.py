"""A label check as a row of the table `stored_label_checks`."""

from typing import NamedTuple

import pyarrow as pa

TABLE = "label_checks"
# What tells of single documents or people. It stays in the registry that it was computed in.
PRIVATE = {
    **{"top_suspects": [], "examples": [], "predictions": b"", "row_order_hash": ""},
    **dict.fromkeys(["dissenter", "dissenter_disagrees", "others_disagree"]),
}

_TEXT, _WHOLE, _REAL = pa.string(), pa.int32(), pa.float64()


class CheckKey(NamedTuple):
    version: int
    scoring_number: int  # rises when the study is checked again; only the last is shown
    embedding: str
    sample: int  # documents that were embedded
    row_order_hash: str  # of where the documents stood in the files, then of further models' scores


_DOCUMENT = {
    "row": _WHOLE,
    **dict.fromkeys(["id", "file", "group"], _TEXT),
    **dict.fromkeys(["label", "suggested"], pa.list_(_TEXT)),
    **dict.fromkeys(["score", "bits"], _REAL),
    "text": _TEXT,
    "line": _WHOLE,
}
_LISTED = {**_DOCUMENT, "suspect": pa.bool_(), "reason": _TEXT, "votes": _TEXT}
_OVERLAP = {
    **dict.fromkeys(["group", "label", "other_label"], _TEXT),
    "confused": _WHOLE,
    **dict.fromkeys(["confused_share", "f1_unmerged", "f1_merged", "f1_any_merge"], _REAL),
    "swapped": _WHOLE,
}
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["version", "scoring_number"], _WHOLE),
        "embedding": _TEXT,
        "sample": _WHOLE,
        "row_order_hash": _TEXT,
        **dict.fromkeys(["checked", "unchecked", "suspects", "estimated_wrong"], _WHOLE),
        "disputed": _WHOLE,
        **dict.fromkeys(["bits", "label_bits"], _REAL),
        "overlaps": pa.list_(pa.struct(_OVERLAP)),
        "top_suspects": pa.list_(pa.struct(_LISTED)),
        "examples": pa.list_(pa.struct({"pair": _WHOLE, **_DOCUMENT})),
        "predictions": pa.binary(),
        **dict.fromkeys(["mistyped", "ties"], _WHOLE),
        "agreement": _REAL,
        "dissenter": _TEXT,
        **dict.fromkeys(["dissenter_disagrees", "others_disagree"], _REAL),
    }
)
