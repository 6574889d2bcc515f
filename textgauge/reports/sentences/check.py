"""What the label check found, and how two versions of a corpus differ, in plain words."""

from typing import TYPE_CHECKING

import pandas as pd

from textgauge.bench.wording import counted, first_few, listed
from textgauge.reports.columns import Row, is_missing

if TYPE_CHECKING:
    from textgauge.registry.queries.check.versions import VersionReport


TELLING_FROM = 0.5  # of the labels' bits, under which the texts expose only some wrong labels
_HEADLINES = {
    "worse": "“{new}” is worse than “{old}”.",
    "better": "“{new}” is better than “{old}”.",
    "easier": "“{new}” scores higher than “{old}”, but is not clearly better on the documents "
    "and classes that both have.",
    "no clear change": "There is no clear change from “{old}” to “{new}”.",
}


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


def describe_versions(report: "VersionReport") -> list[str]:
    """The verdict, and what was done to the corpus."""
    facts = report.summary
    sentences = [
        _HEADLINES[report.verdict].format(old=facts["old"], new=facts["new"]),
        f"They share {counted(facts['shared'], 'document')}.",
    ]
    edits = [
        f"{facts[edit]:,} {edit}" for edit in ("relabelled", "dropped", "added") if facts[edit]
    ]
    if edits:
        sentences.append(f"The new version has {listed(edits)}.")
    if facts["relabelled"]:
        sentences.append(
            f"Of the changed labels, {facts['relabelled_towards']:,} moved towards what the "
            f"classifier predicts and {facts['relabelled_away']:,} away from it."
        )
    return sentences


def version_cautions(report: "VersionReport") -> list[str]:
    """Why a change in F1 may not mean what it seems to."""
    facts, classes = report.summary, report.classes
    if not facts["shared"]:
        return ["No document is in both, so these are two corpora, and nothing is paired."]

    def edited(*edits: str) -> str:
        return first_few([f"“{name}”" for name in classes["label"][classes["edit"].isin(edits)]], 3)

    rose, fell, cautions = facts["f1_change"] > 0, report.verdict == "worse", []
    if rose and _dropped_harder(facts):
        cautions.append(
            "The gain may come only from dropping hard documents: the classifier got "
            f"{facts['dropped_missed']:.0%} of the dropped ones wrong, against "
            f"{facts['shared_missed']:.0%} of the rest. New texts will still include such cases."
        )
    if rose and (merged := edited("merged", "regrouped")):
        cautions.append(f"The gain may come only from merging classes: {merged}.")
    if rose and (removed := edited("removed")):
        cautions.append(f"The gain may come only from removing classes: {removed}.")
    if rose and facts["relabelled_towards"] > facts["relabelled_away"]:
        cautions.append(
            "Labels that were changed to the classifier's suggestion raise F1 whether or not they "
            "are right. The gain is real if someone read those texts."
        )
    if fell and (finer := edited("split", "added")):
        cautions.append(f"The loss may come only from having more classes: {finer}.")
    elif fell and facts["added"] and facts["shared_f1_change_low"] > facts["f1_change"]:
        cautions.append("The loss lies in the added documents, which are harder or worse labelled.")
    return cautions


def _dropped_harder(facts: Row) -> bool:
    """By more than two standard errors, so that rows dropped at random rarely count."""
    usual, gap = facts["shared_missed"], facts["dropped_missed"] - facts["shared_missed"]
    return bool(gap > 0 and facts["dropped"] * gap**2 > 4 * usual * (1 - usual))
