"""What is shown of a label check: its totals, the suspects, and the classes that overlap."""

from dataclasses import replace

from textgauge.bench.methods import CHECK
from textgauge.bench.wording import excerpt
from textgauge.registry.queries import Results
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.reports.blocks import (
    Command,
    Fact,
    Facts,
    Folded,
    Heading,
    Section,
    ShownTable,
    Text,
)
from textgauge.reports.check.sentences import describe_check, describe_overlap
from textgauge.reports.check.tables import CHECK_TABLES, documents_table, filled
from textgauge.reports.columns import Row, format_value, is_missing
from textgauge.reports.common import headed, metrics_of, not_scored
from textgauge.reports.selecting import alone
from textgauge.reports.table import Table

SHOWN_SUSPECTS = 15
_SHOWN_PAIRS, _PAIRS_WITH_EXAMPLES = 5, 2
_EXCERPT_LENGTH = 150
_NARROW_HEADINGS = {
    "confused_share": "Confused",
    "f1_merged": "F1 if\nmerged",
    "f1_any_merge": "F1 if any\ntwo merge",
}


def label_check(results: Results, corpus: str, *, with_text: bool = False) -> Section:
    """The stored check. It says nothing of single documents unless `with_text`."""
    if (report := results.check(corpus)) is None:
        return [not_scored("results of the label check", CHECK)]
    section: Section = [
        metrics_of(report.summary, ("estimated_wrong", "suspects", "bits", "label_bits")),
        Text(*describe_check(report.summary)),
    ]
    if report.summary["suspects"]:
        section += [Heading("Labels worth a second look"), *_stored_suspects(report, with_text)]
    if len(report.overlaps):
        section += [
            Heading("Classes that overlap"),
            Text(*describe_overlap(report.overlaps)),
            ShownTable(CHECK_TABLES["overlaps"](alone(results, corpus))),
        ]
        if len(report.examples) and with_text:
            section.append(
                Folded("Documents that were taken for the other class", _examples(report))
            )
    return section


def check_in_brief(report: CheckReport, *, suspects: bool = True) -> Section:
    """For a narrow screen, where a table would leave a document's text no room."""
    summary = report.summary
    section = headed(summary["corpus"], describe_check(summary))
    if suspects and summary["suspects"]:
        shown = report.documents[report.documents["suspect"]].head(SHOWN_SUSPECTS)
        which = (
            f"The first {len(shown)} suspects" if len(shown) < summary["suspects"] else "Suspects"
        )
        facts = [
            _document(row, f"{format_value('score', row['score']):>4}", "suggested")
            for row in shown.to_dict("records")
        ]
        section += [Heading(f"{which}, with the chance that the label is wrong"), Facts(facts)]
    return section + _overlaps_in_brief(report)


def _stored_suspects(report: CheckReport, with_text: bool) -> Section:
    if report.documents.empty:
        cause = "Shipped and imported results hold nothing of single documents."
        cure = (
            "To list the suspects, run",
            Command("textgauge check"),
            "on your own copy of the corpus.",
        )
        return [Text(cause, *cure, look="info")]
    if not with_text:
        return [Text("The documents' text is hidden from visitors.", look="info")]
    kept, count = len(report.documents), report.summary["suspects"]
    which = f"The first {kept:,} of {count:,} are kept here" if kept < count else "They are kept"
    on_words = " --embeddings none" * is_missing(report.summary["embedding"])
    return [
        Text(
            f"{which} as short excerpts. For every suspect with its whole text, run",
            Command(f"textgauge check FILE{on_words} --output suspects.xlsx"),
            ".",
            look="small",
        ),
        ShownTable(documents_table(report.documents), SHOWN_SUSPECTS),
    ]


def _examples(report: CheckReport) -> Section:
    table = documents_table(report.examples, "examples").without("score")
    frame = table.frame.rename(columns={"suggested": "taken_for"})
    columns = tuple("taken_for" if name == "suggested" else name for name in table.columns)
    return [ShownTable(replace(table, frame=frame, columns=columns), tools=False)]


def _overlaps_in_brief(report: CheckReport) -> Section:
    overlaps = report.overlaps.head(_SHOWN_PAIRS)
    if overlaps.empty:
        return []
    section: Section = [Heading("Classes that overlap"), Text(*describe_overlap(overlaps))]
    if overlaps["f1_merged"].notna().any() or len(overlaps) > 1:
        columns = filled(overlaps, ("group", "label", "other_label", *_NARROW_HEADINGS))
        table = Table("overlaps", "", overlaps, columns)
        section.append(ShownTable(table, headings=_NARROW_HEADINGS))
    examples = report.examples.query(f"pair < {_PAIRS_WITH_EXAMPLES}").to_dict("records")
    facts = [_document(example, " " * 4, "taken for") for example in examples]
    return [*section, Text("For example:"), Facts(facts)]


def _document(document: Row, title: str, verb: str) -> Fact:
    label, other = (format_value(name, document[name]) for name in ("label", "suggested"))
    where = [format_value("file", document["file"]), f"row {document['row']}"]
    where += [] if is_missing(document["id"]) else [f"id {excerpt(document['id'])}"]
    given = f"labelled “{label}”" if label else "no label"
    words = (
        f"{', '.join(filter(None, where))}: {given}, {verb} {f'“{other}”' if other else 'no label'}"
    )
    text = [] if is_missing(document["text"]) else [excerpt(document["text"], _EXCERPT_LENGTH)]
    return Fact(title, words, text)
