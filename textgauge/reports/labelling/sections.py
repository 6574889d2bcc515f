"""The next batch and the predictions, in words."""

from textgauge.bench.wording import counted
from textgauge.reports.blocks import Section, Text
from textgauge.reports.labelling.results import Batch, PoolPredictions
from textgauge.reports.models import what_it_reads

_FEW_LABELS = 100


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
            "Put commas between the labels of one document." if batch.multi_label else "",
        ),
    ]


def predictions_in_brief(predictions: PoolPredictions) -> Section:
    frame, accuracy = predictions.documents, f"{100 * predictions.accuracy:g}%"
    accepted = frame["confidence"][frame["accepted"]]
    right = "have exactly the right labels" if predictions.multi_label else "are right"
    if accepted.empty:
        advice = f"None can be accepted unread at an accuracy of {accuracy}."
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
