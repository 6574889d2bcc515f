"""The next batch, what its sheet changed, and the predictions, in words."""

from textgauge.bench.corpora.tables.names import FINAL_COLUMN, ROUND_COLUMN
from textgauge.bench.wording import counted, first_few, listed
from textgauge.reports.blocks import Section, Text
from textgauge.reports.labelling.results import Applied, Batch, PoolPredictions
from textgauge.reports.models import what_it_reads

_FEW_LABELS = 100
ROWS_SHOWN = 10  # of the conflicts, and of the answers that could not be placed
_COMMANDS = Text(
    "textgauge next FILE --output batch.xlsx",
    "textgauge apply FILE batch.xlsx --output NEW_FILE",
    "textgauge predict NEW_FILE --output predictions.csv",
    look="code",
)
ROUND_IS_PRIVATE: Section = [
    Text(
        "A batch holds whole documents, which this dashboard does not give to its visitors. "
        "Whoever has the corpus's file can run:"
    ),
    _COMMANDS,
]


def no_round(*, is_own: bool) -> Section:
    cause = "No unlabelled documents are kept for this corpus." if is_own else ""
    return [
        Text(
            cause or "Only this corpus's results are here, and none of its documents.",
            "Add a file in which some rows have no label, and this page chooses those most worth "
            "labelling, takes their labels back, and predicts the rest. On the command line:",
        ),
        _COMMANDS,
    ]


def files_are_gone(path: str) -> Section:
    gone = f"It was scored from {path}, which is no longer there. Add the corpus again, or run:"
    return [Text(gone), _COMMANDS]


def batch_in_brief(batch: Batch) -> Section:
    size = len(batch.documents)
    if not size:
        return [Text("Every unlabelled document is a copy of a labelled one.", look="answer")]
    if batch.model:
        why = (
            f"They are those of the {batch.pool:,} unlabelled ones about which a classifier is "
            f"least sure. It learnt from {counted(batch.labelled, 'label')}, and reads "
            f"{what_it_reads(batch.model)}."
        )
    else:
        cause = "The labels so far tell no two classes apart"
        why = (
            f"{cause if batch.labelled else 'There are no labels yet'}, so they are drawn at "
            f"random from the {batch.pool:,} unlabelled ones. A random start also shows which "
            "classes there are, and how hard the task is. About 300 labels make a good pilot."
        )
    fewer = "The others are copies, so the batch is smaller than you asked."
    return [
        Text(f"{counted(size, 'document')} to label next.", look="answer"),
        Text(
            why,
            fewer if size < min(batch.asked_for, batch.pool) else "",
            "Put commas between the labels of one document, and write “none” if no class applies."
            if batch.multi_label
            else "",
        ),
    ]


def applied_in_brief(applied: Applied) -> Section:
    """It quotes the names of classes, and no document."""
    summary = applied.summary
    changes = [
        f"{counted(summary[outcome], noun)} {outcome}"
        for outcome, noun in (("labelled", "document"), ("corrected", "label"), ("dropped", "row"))
        if summary[outcome]
    ]
    unchanged, blank, round_ = summary["unchanged"], summary["blank"], summary["round"]
    return [
        Text(f"{listed(changes) or 'Nothing changed'}.", look="answer"),
        Text(
            f"The corpus now has {counted(summary['labels'], 'labelled document')} and "
            f"{summary['unlabelled']:,} unlabelled.",
            f"The new labels are marked as round {round_} in the column “{ROUND_COLUMN}”, since "
            "they were chosen and are no random sample."
            if round_
            else "",
            f"{counted(unchanged, 'answer')} agreed with a label that was there."
            if unchanged
            else "",
            f"{counted(blank, 'row')} of the sheets had no answer." if blank else "",
            f"Where annotators had voted, their votes stay, and the column “{FINAL_COLUMN}” has "
            "the label that now counts."
            if summary["beside_votes"]
            else "",
            "The new file is a plain table with the corpus's rows and columns."
            if summary["converted"]
            else "",
            f"{counted(summary['cleared'], 'mark')} for “no label” had to be emptied, or would "
            "now be read as labels."
            if summary["cleared"]
            else "",
        ),
        *_new_classes(applied),
        *_not_applied(applied, "conflict", "in conflict, so the corpus stays as it was there"),
        *_not_applied(applied, "unplaced", "that could not be placed"),
    ]


def _new_classes(applied: Applied) -> Section:
    new, typos = applied.summary["new_classes"], applied.summary["likely_typos"]
    sizes = [f"“{name}” ({counted(size, 'document')})" for name, size in new.items()]
    slips = [f"“{typed}” is probably a typo for “{meant}”." for typed, meant in typos.items()]
    title = "New class" if len(new) == 1 else "New classes"
    return [
        Text(f"{title}: {first_few(sizes, 30)}." if new else ""),
        Text(*slips, "Mend the sheet and apply it again." if slips else "", look="warning"),
    ]


def _not_applied(applied: Applied, outcome: str, which: str) -> Section:
    rows = applied.rows[applied.rows["outcome"] == outcome]
    if rows.empty:
        return []
    shown = rows.head(ROWS_SHOWN)[["sheet", "place", "reason"]].itertuples(index=False)
    more = len(rows) - ROWS_SHOWN
    return [
        Text(f"Not applied: {counted(len(rows), 'answer')} {which}.", look="warning"),
        Text(
            *(f"{sheet}, {place}: {reason}" for sheet, place, reason in shown),
            f"And {more:,} more." if more > 0 else "",
            look="list",
        ),
    ]


def predictions_in_brief(predictions: PoolPredictions) -> Section:
    frame, accuracy = predictions.documents, f"{100 * predictions.accuracy:g}%"
    accepted = frame["confidence"][frame["accepted"]]
    right = "have exactly the right labels" if predictions.multi_label else "are right"
    if accepted.empty:
        surest = frame["confidence"].nlargest(max(1, len(frame) // 10)).mean()
        advice = f"None can be accepted unread at an accuracy of {accuracy}. " + (
            "The surest may well reach it, but it takes more labels to know."
            if surest >= predictions.accuracy
            else f"Of the surest tenth, about {surest:.0%} {right}."
        )
    elif len(accepted) == len(frame):
        advice = f"All can be accepted unread at an accuracy of {accuracy}."
    else:
        advice = (
            f"The surest {len(accepted):,} ({len(accepted) / len(frame):.0%}) can be accepted "
            f"unread at an accuracy of about {accuracy}. They are marked in the column “accepted”."
        )
    return [
        Text(
            f"{counted(len(frame), 'document')} predicted. About {frame['confidence'].mean():.0%} "
            f"of them {right}.",
            look="answer",
        ),
        Text(
            advice,
            f"The classifier learnt from {counted(predictions.labelled, 'label')}, and reads "
            f"{what_it_reads(predictions.model)}.",
            "With so few labels these figures are rough."
            if predictions.labelled < _FEW_LABELS
            else "",
        ),
    ]
