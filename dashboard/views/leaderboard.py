"""Leaderboard: corpora and their classes from easiest to hardest."""

from dataclasses import replace

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import link_to
from textgauge.dashboard.report.columns import describe
from textgauge.dashboard.report.figures import FIGURES
from textgauge.dashboard.report.tables import TABLES
from textgauge.registry.queries import MEASURES, Results

_TABS = {"Corpora": "Per class", "Problems": "Problems", "Profiles": "Profiles"}
_SEARCHED = ["corpus", "language", "domain", "task_kind"]
_PROBLEM_COLUMNS = ("labels_needed", "features_needed", "max_f1", "positives")


def show() -> None:
    question = "How many labels, and how many words, does it take to learn each corpus?"
    if (results := widgets.open_page("Leaderboard", question, filters=False)) is None:
        return
    name, tab = controls.tabs("ranking", _TABS)
    with tab:
        {"Corpora": _per_class, "Problems": _problems, "Profiles": _profiles}[name](results)


def _per_class(results: Results) -> None:
    st.markdown(
        "The measures of Madani, Raghavan and Jones. Each class is learnt by itself, with labels "
        "of its own, and compared with what all of its corpus's labels give. Classes that cannot "
        "be learnt well are left out, and a small corpus looks easier than a large one.",
        width=widgets.TEXT_WIDTH,
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A corpus")
        results = _choose_measure(settings.filter_corpora(results))
        as_chart = controls.toggle("Chart", "chart")
    _explain_measure(results)
    _show_ranking(results, "leaderboard", typed, as_chart, tab="Overview")


def _show_ranking(
    results: Results, table_name: str, typed: str, as_chart: bool, tab: str | None = None
) -> None:
    """A search hides rows, and leaves the others their ranks. `tab` is where a click leads."""
    if not widgets.has_corpora(results):
        return
    table = TABLES[table_name](results)
    found = widgets.matching(table.frame, _SEARCHED, typed)
    if found.empty:
        st.info("No corpus matches this search.")
    elif as_chart:
        chart = FIGURES["ranking"].draw(found, results)
        widgets.show_chart(chart, "ranking", "Lines are 95% intervals.", tab=tab)
    else:
        show_table(
            replace(table, frame=found),
            bar=results.view.measure,
            link=lambda corpus: link_to(corpus, tab=tab),
        )


def _problems(results: Results) -> None:
    st.markdown(
        "Every class of every corpus, told apart from the rest of that corpus. "
        "The papers call this a *problem*.",
        width=widgets.TEXT_WIDTH,
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A class or a word")
        results = _choose_measure(settings.filter_corpora(results))
        hardest_first = controls.toggle("Hardest first", "hardest")
    if not widgets.has_corpora(results):
        return
    _explain_measure(results)
    measure, table = results.view.measure, TABLES["problems"](results)
    found = widgets.matching(table.frame, ["corpus", "problem", "top_words"], typed)
    if found.empty:
        st.info("No class matches this search.")
        return
    found = found.assign(unranked=found["rank"].isna())
    found = found.sort_values(["unranked", measure], ascending=[True, not hardest_first])
    columns = tuple(dict.fromkeys(("rank", "problem", measure, "corpus", *_PROBLEM_COLUMNS)))
    frame, spreads = found.drop(columns="unranked"), {measure: "interval"}
    show_table(replace(table, frame=frame, columns=columns, spreads=spreads))


def _profiles(results: Results) -> None:
    st.markdown(
        "A profile says how far a class's learning curve stays below its final F1, on average. "
        "It is 0 if the learner is at its best from the start. One profile is over labels and one "
        "over words. Two classes of equal size look easy here, because guessing does well on "
        "them: *Correct for chance*, under Settings, removes that.",
        width=widgets.TEXT_WIDTH,
    )
    with st.container(horizontal=True):
        results = settings.filter_corpora(results)
    if not widgets.has_corpora(results):
        return
    chart = state.remembered(FIGURES["profiles"].build, results)
    widgets.show_chart(chart, "profiles", "After Madani et al., Figure 6.", tab="Overview")
    show_table(TABLES["difficulty"](results), link=lambda corpus: link_to(corpus, tab="Overview"))


def _choose_measure(results: Results) -> Results:
    return results.with_view(
        measure=widgets.choose_column("Rank by", MEASURES, "measure", width=235)
    )


def _explain_measure(results: Results) -> None:
    measure = describe(results.view.measure)
    st.caption(f"**{measure.title}:** {escape(measure.definition)}")
