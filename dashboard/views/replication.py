"""Replication: each claim of the two papers, beside what the results here say."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.downloads import table_menu
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.components.verdicts import VERDICTS, badge
from textgauge.reports.cells import shown_columns
from textgauge.reports.columns import format_value, is_missing
from textgauge.reports.tables import TABLES

_SYMBOLS = (
    "I_pc, n_i and C_i measure how many labels a problem needs, and F_pc, n_f and C_f how many "
    "words: higher is harder. r is a correlation, from −1 to 1. The Method page defines each."
)


def show() -> None:
    st.title("Replication")
    st.markdown(
        "What the two papers report, beside the same figure from the results shipped with "
        "textgauge, with its 95% interval in brackets. Our corpora and learners differ from theirs "
        "in places, and nothing was tuned toward their figures.",
        width=900,
    )
    st.caption(_SYMBOLS, width=900)
    table = TABLES["replication"](state.results())
    figures = shown_columns(replace(table, columns=("published", "ours")))
    claims = table.frame.assign(**{c.name: list(map(str, c.cells)) for c in figures})
    counts = claims["holds"].value_counts()
    tally = {key: f"{look.words}: {counts[key]}" for key, look in VERDICTS.items() if key in counts}
    verdicts = controls.pills("Show only", "holds", tally)
    in_full = controls.toggle("Show how each was judged", "judged")
    shown = claims[claims["holds"].isin(verdicts or VERDICTS)]
    for paper, its_claims in shown.groupby("paper", sort=False):
        st.subheader(escape(paper), anchor=False)
        rows = [_row(claim, in_full) for _, claim in its_claims.iterrows()]
        st.table(pd.DataFrame(rows), border="horizontal", hide_index=True)
    table_menu(replace(table, frame=table.frame.loc[shown.index]))


def _row(claim: pd.Series, in_full: bool) -> dict[str, str]:
    """In Markdown, which unlike the grid wraps long sentences."""
    details = [claim["note"]]
    if claim["protocol"] != "standard" and not is_missing(claim["ours_standard"]):
        other = format_value("ours_standard", claim["ours_standard"], digits=claim["digits"])
        details.append(f"Under the standard protocol: {other}.")
    if claim["corpora"] and (in_full or claim["corpora"].count(",") == 1):  # two, and not all
        details.insert(0, f"Measured under {claim['protocol']} on {claim['corpora']}.")
    if in_full:
        details.append(claim["rule"])
    small = escape(" ".join([f"{claim['source']}.", *filter(None, details)]))
    return {
        "Claim": f"{escape(claim['claim'])}  \n:small[:gray[{small}]]",
        "Published": escape(claim["published"]),
        "Ours": escape(claim["ours"]).replace(", ", ",\N{NO-BREAK SPACE}"),
        "Holds?": badge(claim["holds"]),
    }
