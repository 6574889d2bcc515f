"""Leaderboard: corpora and problems from easiest to hardest."""

from dataclasses import replace

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.columns import describe
from textgauge.dashboard.report.figures import FIGURES
from textgauge.dashboard.report.tables import TABLES
from textgauge.registry.queries import MEASURES, Results

_PROBLEM_COLUMNS = ("labels_needed", "features_needed", "max_f1", "positives")


def show() -> None:
    question = "How many labels, and how many words, does it take to learn each corpus?"
    if (results := widgets.open_page("Leaderboard", question)) is None:
        return
    measure = widgets.choose_column("Rank by", MEASURES, "measure", width=260)
    parts = {"Corpora": _corpora, "Problems": _problems, "Profiles": _profiles}
    name, tab = controls.tabs("ranking", parts.keys())
    with tab:
        parts[name](state.changed(results, measure=measure))


def _corpora(results: Results) -> None:
    measure, origins = describe(results.view.measure), results.corpora()["origin"] == "reference"
    own = " Your own corpora are in bold." if 0 < origins.sum() < len(origins) else ""
    st.caption(f"**{measure.title}**: {escape(measure.definition)} Easiest first.{own}")
    widgets.show_chart(
        state.remembered(FIGURES["ranking"].build, results),
        "ranking",
        "Click a corpus to open it. Lines are 95% intervals, and an arrow is a lower bound. "
        "A rank is 1 plus the number of corpora that are clearly easier, so ranks repeat (=) "
        "and skip.",
    )
    show_table(TABLES["leaderboard"](results))


def _problems(results: Results) -> None:
    measure, table = results.view.measure, TABLES["problems"](results)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        found = widgets.search(
            table.frame, ["corpus", "problem", "top_words"], "search", "A class or a word"
        )
        hardest_first = controls.toggle("Hardest first", "hardest")
    if found.empty:
        st.info("No problem matches this search.")
        return
    found = found.assign(apart=found["rank"].isna())
    found = found.sort_values(["apart", measure], ascending=[True, not hardest_first])
    st.caption(
        f"{len(found):,} of {len(table.frame):,} problems. A problem is one class against the "
        "rest of its corpus: click one to open it. A wide interval ranks early."
    )
    columns = tuple(dict.fromkeys(("problem", measure, "corpus", *_PROBLEM_COLUMNS, "rank")))
    show_table(
        replace(
            table, frame=found.drop(columns="apart"), columns=columns, spreads={measure: "interval"}
        )
    )


def _profiles(results: Results) -> None:
    st.caption(
        "A profile is how far a learning curve stays below its ceiling, on average: 0 if the "
        "learner is at its best from the start. One is taken over labels, one over features. "
        "A corpus of two even classes looks easy here, as guessing already does well on it: "
        "*Correct for chance* under Settings removes that."
    )
    widgets.show_chart(
        state.remembered(FIGURES["profiles"].build, results),
        "profiles",
        "After Madani et al., Figure 6.",
    )
    show_table(TABLES["difficulty"](results))
