"""Each claim of the two papers, beside what the shipped results say."""

from dataclasses import replace

import pandas as pd

from textgauge.reports.blocks import Entry, Heading, Section, Text, TextTable
from textgauge.reports.cells import shown_columns
from textgauge.reports.columns import Row, format_value, is_missing
from textgauge.reports.table import Table

INTRODUCTION: Section = [
    Text(
        "What the two papers report, beside the same figure from the results shipped with "
        "textgauge, with its 95% interval in brackets. Our corpora and learners differ from theirs "
        "in places, and nothing was tuned toward their figures.",
        "Each verdict rests on the papers' own corpora or their stand-ins. The other Findings use "
        "all corpora, and so may come to another.",
    ),
    Text(
        "I_pc, n_i and C_i measure how many labels a problem needs, and F_pc, n_f and C_f how many "
        "words: higher is harder. r is a correlation, from −1 to 1. The Method page defines each.",
        look="small",
    ),
]
_VERDICTS = {
    "yes": "Holds",
    "partly": "Holds partly",
    "no": "Does not hold",
    "unclear": "Unclear",
    "not measured": "Not measured",
}


def tally(claims: pd.DataFrame) -> dict[str, str]:
    """Such as "Holds: 12", for each verdict that some claim has."""
    counts = claims["holds"].value_counts()
    return {key: f"{words}: {counts[key]}" for key, words in _VERDICTS.items() if key in counts}


def claims_by_paper(table: Table, *, with_rules: bool = False) -> Section:
    """From rows of the table "replication"."""
    figures = shown_columns(replace(table, columns=("published", "ours")))
    claims = table.frame.assign(**{column.name: [*map(str, column.cells)] for column in figures})
    section: Section = []
    for paper, its_claims in claims.groupby("paper", sort=False):
        rows = [_row(claim, with_rules) for claim in its_claims.to_dict("records")]
        section += [Heading(str(paper)), TextTable(["Claim", "Published", "Ours", "Holds?"], rows)]
    return section


def _row(claim: Row, with_rule: bool) -> list[Entry]:
    details = [claim["note"]]
    if claim["protocol"] != "standard" and not is_missing(claim["ours_standard"]):
        other = format_value("ours_standard", claim["ours_standard"], digits=claim["digits"])
        details.append(f"Under the standard protocol: {other}.")
    if claim["corpora"] and (with_rule or claim["corpora"].count(",") == 1):  # two, and not all
        details.insert(0, f"Measured under {claim['protocol']} on {claim['corpora']}.")
    if with_rule:
        details.append(claim["rule"])
    return [
        Entry(claim["claim"], [" ".join([f"{claim['source']}.", *filter(None, details)])]),
        Entry(claim["published"]),
        Entry(claim["ours"].replace(", ", ",\N{NO-BREAK SPACE}")),
        Entry(verdict=claim["holds"]),
    ]
