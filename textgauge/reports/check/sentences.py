"""What the label check found, in plain words."""

import pandas as pd

from textgauge.bench.wording import counted
from textgauge.reports.columns import Row, is_missing

TELLING_FROM = 0.5  # of the labels' bits, under which the texts expose only some wrong labels


def describe_check(summary: Row) -> list[str]:
    """How many labels are wrong, how many are merely hard, and what the texts tell."""
    wrong, checked, suspects = (summary[key] for key in ("estimated_wrong", "checked", "suspects"))
    estimate = (
        f"About {wrong:,} of {checked:,} labels ({summary['wrong_share']:.1%}) "
        f"{'seems' if wrong == 1 else 'seem'} to be wrong"
        if wrong
        else f"None of {checked:,} labels is clearly wrong"
    )
    look = f"{counted(suspects, 'document is', 'documents are')} worth a second look"
    sentences = [f"{estimate}. {look}." if suspects else f"{estimate}."]
    if hard := summary["disputed"] - suspects:
        sentences.append(
            f"The classifier also disagrees with {counted(hard, 'label')} whose text is more "
            "likely just hard."
        )
    sentences.append(
        f"A text gives {max(summary['bits'], 0):.2f} of the {summary['label_bits']:.2f} bits that "
        "it takes to know its label."
    )
    if summary["bits"] < TELLING_FROM * summary["label_bits"]:
        sentences.append(
            "That is too little to tell wrong labels from hard texts with confidence, so the true "
            "number of wrong labels may be quite different."
        )
    if summary["unchecked"]:
        sentences.append(
            f"{counted(summary['unchecked'], 'document was', 'documents were')} not checked, "
            "being in a class or subset that is too small."
        )
    return sentences


def describe_overlap(overlaps: pd.DataFrame) -> list[str]:
    """The first pair, and whether merging it gains more than having fewer classes does."""
    if overlaps.empty:
        return []
    first = overlaps.iloc[0]
    where = "" if is_missing(first["group"]) else f" in the subset “{first['group']}”"
    sentences = [
        f"“{first['label']}” and “{first['other_label']}”{where} are confused most: "
        f"{first['confused_share']:.0%} of their documents are taken for the other."
    ]
    if not is_missing(first["f1_merged"]):
        sentences.append(
            f"Merging them would take macro F1 from {first['f1_unmerged']:.3f} to "
            f"{first['f1_merged']:.3f}, where merging any two classes gives "
            f"{first['f1_any_merge']:.3f} on average."
        )
    return sentences
