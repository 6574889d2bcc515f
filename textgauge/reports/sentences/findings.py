"""What the corpora show together, in plain words."""

import pandas as pd

from textgauge.bench.wording import counted
from textgauge.reports.columns import format_cell, format_interval

# The papers' relations, by their two measures.
RELATIONS = {
    "I_pc-F_pc": "A class that is slow to learn from labels is slow to learn from words",
    "n_i-n_f": "A class that needs many labels needs many words",
    "C_i-C_f": "A class that is complex in labels is complex in words",
    "support_vectors-C_i": "A class with many support vectors is complex in labels",
    "C_f-feedback_gain": "Asking about words helps most where few words matter",
}
_AGREEMENT = {0.8: "Mostly", 0.5: "Often, but far from always", 0.0: "Only loosely"}  # by least ρ
_NAMED = 3


def describe_agreement(agreement: pd.DataFrame, both: pd.DataFrame) -> list[str]:
    """Whether hard corpora are those whose classes need many labels."""
    sentences = []
    rows = agreement[agreement["y"] == "labels_needed"].dropna(subset="spearman_low")
    for row in rows.to_dict("records"):
        answer = "These corpora do not show it"
        if row["spearman_low"] > 0:
            answer = next(words for least, words in _AGREEMENT.items() if row["spearman"] >= least)
        sentences.append(
            f"{answer}. Over the {row['n']} corpora that have both ranks, the rank correlation is "
            f"{format_cell(row, 'spearman')} (95% interval {format_interval(row, 'spearman')}), "
            "where 1 would be the same order and 0 no relation."
        )
    unranked = both["class_rank"].isna()
    if unranked.any() and not unranked.all():
        theirs, others = (both.loc[rows, "difficulty"].mean() for rows in (unranked, ~unranked))
        sentences.append(
            f"That leaves out {counted(unranked.sum(), 'corpus', 'corpora')} with no rank per "
            f"class, whose mean difficulty is {theirs:.2f}, against {others:.2f} for the rest."
        )
    return sentences


def describe_gains(gains: pd.DataFrame) -> list[str]:
    """From the rows of `Results.embedding_gains` that are measured, and not forecast."""
    measured = gains[~gains["forecast"]].dropna(subset="gain_1000")
    if measured.empty:
        return []
    early, late = (measured[f"gain_{labels}"].mean() for labels in (100, 1000))
    largest = [
        f"{row['title']} ({row['gain_1000']:+.2f})"
        for row in measured.head(_NAMED).to_dict("records")
    ]
    return [
        f"Adding embeddings to words changes macro F1 by {early:+.2f} at 100 labels and by "
        f"{late:+.2f} at 1,000. These are means over the "
        f"{counted(len(measured), 'corpus', 'corpora')} with embeddings and at least 1,000 labels.",
        f"At 1,000 labels the gain is largest for {'; '.join(largest)}.",
    ]
