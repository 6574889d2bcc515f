"""Two scored versions of a corpus, side by side."""

from dataclasses import dataclass, field
from math import hypot, isnan

import pandas as pd

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.methods import CHECK
from textgauge.bench.task.check.comparing import NEGLIGIBLE_FOR_A_CLASS, Change, compare
from textgauge.bench.task.check.matching import CommonClass
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.models import BOTH
from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.frames import Row, typed_frame, with_ends
from textgauge.registry.queries.task.scores import task_scores

MERGED, SPLIT, REGROUPED, REMOVED = "merged", "split", "regrouped", "removed"
CLASS_COLUMNS = {
    **dict.fromkeys(["group", "label", "edit"], "str"),
    **dict.fromkeys(["documents_old", "documents_new"], "int64"),
    **dict.fromkeys(["f1_old", "f1_new", *with_ends("f1_change")], "float64"),
    "moved": "bool",
}


@dataclass(frozen=True, eq=False)
class VersionReport:
    """How a corpus has changed. docs/scores.md describes every field.

    Attributes:
        summary: The "verdict", the counts of documents, and each figure before and after.
        classes: One row for each class, those that moved first.
    """

    summary: Row
    classes: pd.DataFrame = field(repr=False)

    @property
    def verdict(self) -> str:
        """One of "worse", "better", "easier" and "no clear change".

        Or else "classes swapped", or "not comparable" for corpora with little in common.
        """
        return str(self.summary["verdict"])


def compare_versions(old: Stored, new: Stored) -> VersionReport:
    """Each holds one corpus."""
    found = compare(_predictions(old), _predictions(new))
    is_forecast = isnan(found.difficulty.old)
    difficulty = _unpaired_difficulty(old, new) if is_forecast else found.difficulty
    summary = {
        "old": old.studies["corpus"].iloc[0],
        "new": new.studies["corpus"].iloc[0],
        "verdict": found.verdict,
        "shared": found.shared,
        "dropped": found.dropped,
        "dropped_copies": found.dropped_copies,
        "added": found.added,
        "relabelled": found.relabelling.documents + found.strays_corrected + found.strays_made,
        "strays_corrected": found.strays_corrected,
        "strays_made": found.strays_made,
        "relabelled_towards": found.relabelling.towards,
        "relabelled_away": found.relabelling.away,
        "relabelled_picked": found.relabelling.picked,
        "relabelled_as_suggested": found.relabelling.as_suggested,
        "relabelled_consistently": found.relabelling.consistent,
        "dropped_missed": found.dropped_missed,
        "shared_missed": found.shared_missed,
        **_columns("f1", found.f1),
        **_columns("shared_f1", found.shared_f1),
        **_columns("difficulty", difficulty),
        "forecast": is_forecast,
    }
    classes = typed_frame([_class(**each) for each in found.classes], CLASS_COLUMNS)
    size = classes["f1_change"].abs()
    order = classes.assign(size=size, edited=classes["edit"].notna()).sort_values(
        ["edited", "moved", "size"], ascending=False, kind="stable"
    )
    return VersionReport(summary, classes.loc[order.index].reset_index(drop=True))


def _predictions(stored: Stored) -> Predictions:
    found = stored.fetch("SELECT predictions FROM label_checks WHERE {studies}")[0].to_pylist()
    if found and found[0]:
        return Predictions.from_bytes(found[0])
    study = stored.studies.iloc[0]
    if study["origin"] == "own":
        cause = "was scored without the label check, whose predictions a comparison needs"
    else:
        cause = "was scored elsewhere, and results are shared without their documents' predictions"
    raise TextgaugeError(
        f"The corpus {study['corpus']!r} {cause}. Score its documents here with the default "
        "methods, or with ",
        Option("methods", CHECK),
        ".",
    )


def _unpaired_difficulty(old: Stored, new: Stored) -> Change:
    """Where a version is too small to measure it, so that the bands of forecasts have to do."""
    before, after = (task_scores(each).query(f"model != {BOTH!r}").iloc[0] for each in (old, new))
    (a, a_low, a_high), (b, b_low, b_high) = (
        map(float, row[with_ends("difficulty")]) for row in (before, after)
    )
    return Change(a, b, b - a - hypot(b - b_low, a_high - a), b - a + hypot(b_high - b, a - a_low))


def _columns(name: str, change: Change) -> Row:
    ends = with_ends(f"{name}_change")
    figures = change.old, change.new, change.change, change.low, change.high
    return dict(zip([f"{name}_old", f"{name}_new", *ends], figures, strict=True))


def _class(names: CommonClass, is_swapped: bool, documents: tuple[int, int], f1: Change) -> Row:
    old, new = (" + ".join(side) for side in (names.old, names.new))
    return {
        "group": names.group or None,
        "label": " → ".join(dict.fromkeys(filter(None, [old, new]))),
        "edit": "swapped" if is_swapped else _edit(names),
        "documents_old": documents[0],
        "documents_new": documents[1],
        **_columns("f1", f1),
        "moved": f1.direction(NEGLIGIBLE_FOR_A_CLASS) != 0,
    }


def _edit(names: CommonClass) -> str | None:
    if names.old == names.new:
        return None
    if not (names.old and names.new):
        return REMOVED if names.old else "added"
    if len(names.old) == 1:
        return "renamed" if len(names.new) == 1 else SPLIT
    return MERGED if len(names.new) == 1 else REGROUPED
