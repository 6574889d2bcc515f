"""Replication: each claim of the two papers, beside what the results here say."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from dashboard import state
from dashboard.downloads import table_menu
from dashboard.report.cells import shown_columns
from dashboard.report.columns import format_value, is_missing
from dashboard.report.tables import TABLES
from dashboard.text import escape

_VERDICTS = {
    "yes": ("Holds", "green", ":material/check:"),
    "partly": ("Holds partly", "orange", ":material/remove:"),
    "no": ("Does not hold", "red", ":material/close:"),
    "not measured": ("Not measured", "gray", ":material/question_mark:"),
}


def show() -> None:
    st.title("Replication")
    st.markdown(
        "What the two papers report, beside the same figure from the results shipped with "
        "textgauge, with its 95% interval in brackets. Our corpora and learners differ from theirs "
        "in places, and nothing was tuned toward their figures."
    )
    table = TABLES["replication"](state.results())
    figures = shown_columns(replace(table, columns=("published", "ours")))
    claims = table.frame.assign(**{c.name: list(map(str, c.cells)) for c in figures})
    counts = claims["holds"].value_counts()
    verdicts = st.pills(
        "Show only",
        [verdict for verdict in _VERDICTS if verdict in counts],
        selection_mode="multi",
        format_func=lambda verdict: f"{_VERDICTS[verdict][0]}: {counts[verdict]}",
    )
    shown = claims[claims["holds"].isin(verdicts or _VERDICTS)]
    for paper, its_claims in shown.groupby("paper", sort=False):
        st.subheader(escape(paper), anchor=False)
        rows = [_row(claim) for _, claim in its_claims.iterrows()]
        st.table(pd.DataFrame(rows), border="horizontal", hide_index=True)
    table_menu(table, key="replication")


def _row(claim: pd.Series) -> dict[str, str]:
    """In Markdown, which unlike the grid wraps long sentences."""
    words, colour, icon = _VERDICTS[claim["holds"]]
    details = [claim["rule"]]
    if claim["corpora"]:
        details.append(f"Measured under {claim['protocol']} on {claim['corpora']}.")
    if claim["protocol"] != "standard" and not is_missing(claim["ours_standard"]):
        other = format_value("ours_standard", claim["ours_standard"], digits=claim["digits"])
        details.append(f"Under standard: {other}.")
    small = escape(" ".join([*details, claim["note"]]))
    return {
        "Claim": f"{escape(claim['claim'])} :gray[({escape(claim['source'])})]",
        "Published": escape(claim["published"]),
        "Ours": escape(claim["ours"]).replace(" ", "\N{NO-BREAK SPACE}"),
        "Verdict": f":{colour}-badge[{icon} {words}]",
        "How it was judged": f":small[:gray[{small}]]",
    }
