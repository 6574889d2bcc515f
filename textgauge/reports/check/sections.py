"""What is shown of a label check: its totals, the suspects, and the classes that overlap."""

from dataclasses import replace

import pandas as pd

from textgauge.bench.methods import CHECK
from textgauge.bench.task.check.checking import TIE, TYPO
from textgauge.bench.wording import counted, excerpt
from textgauge.registry.queries import Results
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.reports.blocks import (
    Command,
    Fact,
    Facts,
    Folded,
    Heading,
    Metrics,
    Section,
    ShownTable,
    Text,
)
from textgauge.reports.check.sentences import describe_check, describe_dissenter, describe_overlap
from textgauge.reports.check.tables import CHECK_TABLES, documents_table, filled, suspects_sheet
from textgauge.reports.columns import Row, format_value, is_missing
from textgauge.reports.common import headed, metrics_of, not_there
from textgauge.reports.selecting import alone
from textgauge.reports.table import Table

SHOWN_SUSPECTS = 15
_SHOWN_TIES, _SHOWN_PAIRS, _PAIRS_WITH_EXAMPLES = 5, 5, 2
_EXCERPT_LENGTH = 150
_NARROW_HEADINGS = {
    "confused_share": "Confused",
    "f1_merged": "F1 if\nmerged",
    "f1_any_merge": "F1 if any\ntwo merge",
}


def label_check(results: Results, corpus: str, *, with_text: bool = False) -> Section:
    """The stored check. It says nothing of single documents or people unless `with_text`."""
    if (report := results.check(corpus)) is None:
        return [not_there(results, corpus, "results of the label check", CHECK)]
    return [
        *check_totals(report, with_text=with_text),
        Heading("Labels worth a second look"),
        *_stored_list(report, results.task_classes(corpus), with_text),
        *overlapping_classes(results, report, with_text=with_text),
    ]


def check_totals(report: CheckReport, *, with_text: bool = False) -> Section:
    summary = report.summary
    [wrong, *others] = metrics_of(summary, ("estimated_wrong", "suspects", "agreement")).metrics
    wrong = wrong._replace(value=wrong.value if summary["estimated_wrong"] else "cannot tell")
    return [
        Metrics([wrong, *others]),
        Text(*describe_check(summary), *describe_dissenter(summary) * with_text),
    ]


def overlapping_classes(
    results: Results, report: CheckReport, *, with_text: bool = False
) -> Section:
    if report.overlaps.empty:
        return []
    section: Section = [
        Heading("Classes that overlap"),
        Text(*describe_overlap(report.overlaps)),
        ShownTable(CHECK_TABLES["overlaps"](alone(results, report.summary["corpus"]))),
    ]
    if len(report.examples) and with_text:
        section.append(Folded("Documents that were taken for the other class", _examples(report)))
    return section


def check_in_brief(report: CheckReport, *, suspects: bool = True, unit: str = "line") -> Section:
    """For a narrow screen, where a table would leave a document's text no room.

    `unit` is what the user's editor calls a line.
    """
    summary = report.summary
    section = headed(summary["corpus"], describe_check(summary) + describe_dissenter(summary))
    if suspects:
        section += _ties_in_brief(report, unit) + _suspects_in_brief(report, unit)
    return section + _overlaps_in_brief(report, unit)


def _ties_in_brief(report: CheckReport, unit: str) -> Section:
    ties = report.documents[report.documents["reason"] == TIE]
    facts = [
        Fact(" tie", f"{_place(row, unit)}: {row['votes']}", _excerpts(row))
        for row in ties.head(_SHOWN_TIES).to_dict("records")
    ]
    which = f"The first {len(facts)} documents" if len(facts) < len(ties) else "Documents"
    return [Heading(f"{which} on which the votes are tied"), Facts(facts)] if facts else []


def _suspects_in_brief(report: CheckReport, unit: str) -> Section:
    documents, suspects = report.to_read.dropna(subset="score"), report.summary["suspects"]
    shown = (documents[documents["suspect"]] if suspects else documents).head(SHOWN_SUSPECTS)
    which = f"The first {len(shown)} suspects" if len(shown) < suspects else "Suspects"
    which = which if suspects else "The most doubtful labels"
    facts = [
        _document(row, "typo" if row["reason"] == TYPO else _chance(row), "suggested", unit)
        for row in shown.to_dict("records")
    ]
    return [Heading(f"{which}, with the chance that the label is wrong"), Facts(facts)]


def _stored_list(report: CheckReport, classes: pd.DataFrame, with_text: bool) -> Section:
    documents, summary = report.to_read, report.summary
    on_words = " --embeddings none" * is_missing(summary["embedding"])
    command = Command(f"textgauge check FILE{on_words} --output suspects.xlsx")
    if documents.empty:
        cause = "Shipped and imported results hold nothing of single documents."
        return [Text(cause, "To list them, run", command, "on your own copy.", look="info")]
    if not with_text:
        return [Text("The documents' text is hidden from visitors.", look="info")]
    if summary["mistyped"] is None:  # which every later check counts
        note = "An earlier release kept only excerpts. For the whole list, score again, or run"
        about = Text(note, command, ".", look="small")
    else:
        about = Text(
            f"{counted(len(documents), 'document is', 'documents are')} listed, the most doubtful "
            "first. Read each text before you change its label. A download has them all, with a "
            "column for your decision.",
            look="small",
        )
    sheet = suspects_sheet(documents, sorted(set(classes["label"])))
    return [about, ShownTable(sheet, SHOWN_SUSPECTS)]


def _examples(report: CheckReport) -> Section:
    table = documents_table(report.examples, "examples").without("score")
    frame = table.frame.rename(columns={"suggested": "taken_for"})
    columns = tuple("taken_for" if name == "suggested" else name for name in table.columns)
    return [ShownTable(replace(table, frame=frame, columns=columns), tools=False)]


def _overlaps_in_brief(report: CheckReport, unit: str) -> Section:
    overlaps = report.overlaps.head(_SHOWN_PAIRS)
    if overlaps.empty:
        return []
    section: Section = [Heading("Classes that overlap"), Text(*describe_overlap(report.overlaps))]
    if overlaps["f1_merged"].notna().any() or len(overlaps) > 1:
        columns = filled(overlaps, ("group", "label", "other_label", *_NARROW_HEADINGS))
        table = Table("overlaps", "", overlaps, columns)
        section.append(ShownTable(table, headings=_NARROW_HEADINGS))
    examples = report.examples.query(f"pair < {_PAIRS_WITH_EXAMPLES}").to_dict("records")
    facts = [_document(example, " " * 4, "taken for", unit) for example in examples]
    return [*section, Text("For example:"), Facts(facts)]


def _document(document: Row, title: str, verb: str, unit: str) -> Fact:
    label, other = (format_value(name, document[name]) for name in ("label", "suggested"))
    words = f"labelled “{label}”" if label else "no label"
    if other != label:
        words += f", {verb} {f'“{other}”' if other else 'no label'}"
    return Fact(title, f"{_place(document, unit)}: {words}", _excerpts(document))


def _chance(document: Row) -> str:
    return f"{format_value('score', document['score']):>4}"


def _place(document: Row, unit: str) -> str:
    line = document["line"]
    number = f"row {document['row']}" if is_missing(line) else f"{unit} {line}"
    where = [format_value("file", document["file"]), number]
    where += [] if is_missing(document["id"]) else [f"id {excerpt(document['id'])}"]
    return ", ".join(filter(None, where))


def _excerpts(document: Row) -> list[str]:
    return [] if is_missing(document["text"]) else [excerpt(document["text"], _EXCERPT_LENGTH)]
