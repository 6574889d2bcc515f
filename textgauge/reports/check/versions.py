"""How two versions of a corpus differ: the verdict, the cautions, and each class's change."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from textgauge.bench.methods import CHECK
from textgauge.bench.wording import counted, first_few, listed
from textgauge.reports.blocks import Command, Heading, Section, ShownTable, Strong, Text, Tone
from textgauge.reports.check.tables import filled
from textgauge.reports.columns import Row
from textgauge.reports.kinds import intervals
from textgauge.reports.table import Table

if TYPE_CHECKING:
    from textgauge.registry.queries.check.versions import VersionReport

NOT_COMPARABLE = Text(
    "Only corpora that were scored here with the label check can be compared. To add it, score "
    "the documents with",
    Command(f"--methods {CHECK}"),
    ".",
    look="info",
)
_SHOWN_CLASSES = 15
_TONES: dict[str, Tone] = {
    **dict.fromkeys(["worse", "classes swapped"], "bad"),
    "better": "good",
    "easier": "warning",
}
_HEADLINES = {
    "worse": "“{new}” is worse than “{old}”.",
    "better": "“{new}” is better than “{old}”.",
    "easier": "“{new}” scores higher than “{old}”, but that does not show that it is better.",
    "no clear change": "There is no clear change from “{old}” to “{new}”.",
    "classes swapped": "Classes have changed places between “{old}” and “{new}”.",
    "not comparable": "“{old}” and “{new}” have too little in common to be compared.",
}
_FIGURES = {
    "shared_f1": "Macro F1 on the labels that both agree on",
    "f1": "Macro F1, each version by its own labels",
    "difficulty": "Difficulty",
}


def versions(report: "VersionReport") -> Section:
    if report.verdict == "not comparable":
        return _verdict(report)
    return [
        *_verdict(report),
        Heading("Each class"),
        Text("Classes that were edited or that moved clearly come first.", look="small"),
        ShownTable(_class_changes_table(report), _SHOWN_CLASSES),
    ]


def versions_in_brief(report: "VersionReport") -> Section:
    """For a narrow screen: with only the classes that were edited or that moved clearly."""
    if report.verdict == "not comparable":
        return _verdict(report)
    table = _class_changes_table(report).without("documents_old", "documents_new")
    changed = table.frame[table.frame["moved"] | table.frame["edit"].notna()]
    if changed.empty:
        return [*_verdict(report), Text("No single class moved clearly.")]
    headings = {"label": "Classes that moved"}
    return [
        *_verdict(report),
        ShownTable(replace(table, frame=changed), _SHOWN_CLASSES, headings=headings),
        Text("--json lists them all." if len(changed) > _SHOWN_CLASSES else "", look="small"),
    ]


def _verdict(report: "VersionReport") -> Section:
    headline, *rest = _describe_versions(report)
    return [
        Text(Strong(headline), *rest, look=_TONES.get(report.verdict, "info")),
        *(Text(caution, look="warning") for caution in version_cautions(report)),
        *([] if report.verdict == "not comparable" else [ShownTable(_changes_table(report))]),
    ]


def _describe_versions(report: "VersionReport") -> list[str]:
    """The verdict, and what was done to the corpus."""
    facts = report.summary
    sentences = [
        _HEADLINES[report.verdict].format(old=facts["old"], new=facts["new"]),
        f"They share {counted(facts['shared'], 'document')}.",
    ]
    if report.verdict == "not comparable":
        return sentences
    edits = [
        f"{facts[edit]:,} {edit}" for edit in ("relabelled", "dropped", "added") if facts[edit]
    ]
    if edits:
        sentences.append(f"The new version has {listed(edits)}.")
    if copies := facts["dropped_copies"]:
        which = "All" if copies == facts["dropped"] else f"{copies:,}"
        sentences.append(
            f"{which} of the dropped documents have a copy or near copy that was kept."
        )
    if corrected := facts["strays_corrected"]:
        labels = counted(
            corrected, "mistyped or very rare label was", "mistyped or very rare labels were"
        )
        sentences.append(f"{labels} corrected.")
    if made := facts["strays_made"]:
        labels = counted(made, "changed label is", "changed labels are")
        sentences.append(f"{labels} mistyped or very rare.")
    if facts["relabelled_towards"] or facts["relabelled_away"]:
        sentences.append(
            f"Of the changed labels, {facts['relabelled_towards']:,} moved towards what the "
            f"classifier predicts and {facts['relabelled_away']:,} away from it."
        )
    return sentences


def version_cautions(report: "VersionReport") -> list[str]:
    """Why a change in F1 may not mean what it seems to."""
    facts, classes = report.summary, report.classes
    if report.verdict == "not comparable":
        return ["These seem to be two corpora, and not two versions of one. Compare their ranks."]

    def edited(*edits: str) -> str:
        return first_few([f"“{name}”" for name in classes["label"][classes["edit"].isin(edits)]], 3)

    rose, fell, cautions = facts["f1_change"] > 0, report.verdict == "worse", []
    towards, away = facts["relabelled_towards"], facts["relabelled_away"]
    if swapped := edited("swapped"):
        cautions.append(
            f"These classes have changed places: {swapped}. F1 cannot show which version has them "
            "right, so read a few of their documents."
        )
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
    if facts["relabelled_consistently"]:
        cautions.append(
            "The changed labels seem to follow a rule, since each version's classifier has learnt "
            "that version's side of them. F1 cannot show which is right, so read a few."
        )
    elif facts["relabelled_as_suggested"]:
        cautions.append(
            "The changed labels are the top of the check's list, with hardly any refused. Such "
            "changes raise F1 even on the other labels, whether or not they are right. The gain "
            "is real if someone read those texts."
        )
    elif rose and towards > away:
        cautions.append(
            "Labels that were changed to the classifier's suggestion raise F1 whether or not they "
            "are right. The gain is real if someone read those texts."
        )
    if facts["relabelled_picked"] and away > towards and not fell:
        cautions.append(
            "The changed labels go against the classifier, but they do not look like slips: they "
            "are hard cases, or suggestions that were undone. Such changes lower F1 whether or not "
            "they are right, so read a few."
        )
    if facts["f1_change"] < 0 and (finer := edited("split", "added")):
        cautions.append(f"The loss may come only from having more classes: {finer}.")
    elif fell and facts["added"] and facts["shared_f1_change_low"] > facts["f1_change"]:
        cautions.append("The loss lies in the added documents, which are harder or worse labelled.")
    return cautions


def _dropped_harder(facts: Row) -> bool:
    """By more than two standard errors, so that rows dropped at random rarely count."""
    shared_missed, gap = facts["shared_missed"], facts["dropped_missed"] - facts["shared_missed"]
    dropped = facts["dropped"] - facts["dropped_copies"]
    return bool(gap > 0 and dropped * gap**2 > 4 * shared_missed * (1 - shared_missed))


def _changes_table(report: "VersionReport") -> Table:
    facts, parts = report.summary, ("old", "new", "change", "change_low", "change_high")
    titles = _FIGURES | ({"difficulty": "Difficulty (forecast)"} if facts["forecast"] else {})
    rows = [
        {"figure": title, **{part: facts[f"{name}_{part}"] for part in parts}}
        for name, title in titles.items()
    ]
    return Table(
        "changes",
        f"From {facts['old']} to {facts['new']}, for one classifier on words.",
        pd.DataFrame(rows).dropna(subset="change"),
        ("figure", "old", "new", "change"),
        intervals("change"),
    )


def _class_changes_table(report: "VersionReport") -> Table:
    columns = ("group", "label", "edit", "documents_old", "documents_new", "f1_old", "f1_new")
    return Table(
        "class-changes",
        f"Each class's F1, from {report.summary['old']} to {report.summary['new']}.",
        report.classes,
        filled(report.classes, (*columns, "f1_change")),
        intervals("f1_change"),
    )
