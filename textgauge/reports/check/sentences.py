"""What the label check found, in plain words."""

import pandas as pd

from textgauge.bench.task.check.checking import is_hard
from textgauge.bench.wording import counted
from textgauge.reports.columns import Row, is_missing

_RELIABLE, _TENTATIVE = 0.8, 0.667  # Krippendorff's own bounds for alpha
_MIXUPS_NAMED = 3


def describe_check(summary: Row) -> list[str]:
    """How many labels are wrong, how far that can be told, and how the annotators agree."""
    wrong, checked, suspects = (summary[key] for key in ("estimated_wrong", "checked", "suspects"))
    if wrong:
        seem = "seems" if wrong == 1 else "seem"
        share = f"{summary['wrong_share']:.1%}"
        estimate = f"At least {wrong:,} of {checked:,} labels ({share}) {seem} to be wrong."
    else:
        estimate = (
            f"The check cannot tell how many of {checked:,} labels are wrong: none stands out."
        )
    look = f" {counted(suspects, 'document is', 'documents are')} worth a second look."
    sentences = [estimate + look * bool(suspects)]
    if summary["mistyped"]:
        sentences.append(
            f"{counted(summary['mistyped'], 'label looks', 'labels look')} like a typo of another."
        )
    if is_hard(summary):
        sentences.append(
            "The texts say too little about the labels to tell most wrong labels from hard texts, "
            "so many more may be wrong."
        )
    elif hard := summary["disputed"] - suspects:
        sentences.append(
            f"The classifier also disagrees with {counted(hard, 'label')} whose text is more "
            "likely just hard."
        )
    if summary["unchecked"]:
        sentences.append(
            f"{counted(summary['unchecked'], 'document was', 'documents were')} not checked, "
            "being in a class or subset that is too small."
        )
    return sentences + _describe_annotators(summary)


def describe_dissenter(summary: Row) -> list[str]:
    """It names a person, so it is not for everyone."""
    if summary["dissenter"] is None:
        return []
    return [
        f"The annotator “{summary['dissenter']}” disagrees with the others "
        f"{summary['dissenter_disagrees']:.0%} of the time. On the same documents, they disagree "
        f"with each other {summary['others_disagree']:.0%} of the time."
    ]


def describe_overlap(overlaps: pd.DataFrame) -> list[str]:
    """The pairs that are mixed up, the first that overlaps, and the merge that gains most."""
    is_mixed_up = 2 * overlaps["swapped"].fillna(0) >= overlaps["confused"]
    sentences = [
        f"{_pair(pair)} seem to be mixed up: their texts fall into two distinct groups, but about "
        f"{pair['swapped']:,} have the label of the other group. Read the suspects before you "
        "think of merging the classes."
        for pair in overlaps[is_mixed_up].head(_MIXUPS_NAMED).to_dict("records")
    ]
    for pair in overlaps[~is_mixed_up].head(1).to_dict("records"):
        sentences.append(
            f"{'Of the other pairs, ' * bool(sentences)}{_pair(pair)} are confused most: "
            f"{pair['confused_share']:.0%} of their documents are taken for the other."
        )
    return sentences + _best_merge(overlaps[~is_mixed_up])


def _best_merge(overlaps: pd.DataFrame) -> list[str]:
    """It need not be that of the first pair, which is the most confused."""
    worthwhile = overlaps[overlaps["f1_merged"] > overlaps["f1_any_merge"]]
    if worthwhile.empty:
        return []
    best = (worthwhile["f1_merged"] - worthwhile["f1_unmerged"]).idxmax()
    pair = worthwhile.loc[[best]].to_dict("records")[0]
    merging = (
        "Merging them" if best == overlaps.index[0] else f"Merging {_pair(pair)} gains more: it"
    )
    return [
        f"{merging} would take macro F1 from {pair['f1_unmerged']:.3f} to {pair['f1_merged']:.3f}, "
        f"where merging any two classes gives {pair['f1_any_merge']:.3f} on average."
    ]


def _pair(overlap: Row) -> str:
    where = "" if is_missing(overlap["group"]) else f" in the subset “{overlap['group']}”"
    return f"“{overlap['label']}” and “{overlap['other_label']}”{where}"


def _describe_annotators(summary: Row) -> list[str]:
    sentences = []
    if (alpha := summary["agreement"]) is not None:
        how = "well" if alpha >= _RELIABLE else "fairly well" if alpha >= _TENTATIVE else "poorly"
        sentences.append(
            f"The annotators agree {how}: Krippendorff's alpha is {alpha:.3f}, where 0 is chance "
            f"and {_RELIABLE} is the usual aim."
        )
    if summary["ties"]:
        sentences.append(
            f"{counted(summary['ties'], 'document has', 'documents have')} no label, since the "
            "votes are tied."
        )
    return sentences
