"""Leaderboard: corpora and their classes from easiest to hardest."""

from collections.abc import Sequence

import streamlit as st

from textgauge.dashboard import address, state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries import MEASURES, TASK_MEASURES, Results
from textgauge.reports.per_class.sections import WHAT_A_PROBLEM_IS
from textgauge.reports.questions import QUESTIONS
from textgauge.reports.ranking import sections

_TABS = {
    "Task": "Whole task",
    "Corpora": "Per class",
    "Problems": "Problems",
    "Profiles": "Profiles",
}


def show() -> None:
    question = QUESTIONS["Leaderboard"]
    if (results := widgets.open_page("Leaderboard", question, filters=False)) is None:
        return
    per_class = [] if _is_ranked_by_task() else ["measure", *settings.PER_CLASS]
    default = "Task" if len(results.task()) else "Corpora"
    address.imply("ranking", "Corpora", by=per_class, otherwise=default)
    name, tab = controls.tabs("ranking", _TABS, default)
    parts = {"Task": _task, "Corpora": _per_class, "Problems": _problems, "Profiles": _profiles}
    with tab:
        if name == "Corpora" and results.task().empty:
            draw(sections.lacking_a_difficulty(results))
        parts[name](results)


def _task(everything: Results) -> None:
    draw([sections.WHAT_DIFFICULTY_IS])
    if everything.task().empty:
        draw(sections.lacking_a_difficulty(everything))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A corpus")
        results = settings.filter_kinds(settings.filter_corpora(everything), everything)
        results = settings.choose_model(results, everything.task())
        if _is_ranked_by_task():  # only links ask for this: on screen, a heading sorts by F1
            results = _choose_measure(results, TASK_MEASURES)
        as_chart = controls.toggle("Chart", "chart")
    if widgets.has_corpora(results):
        draw(sections.ranking(results, typed, as_chart=as_chart))


def _is_ranked_by_task() -> bool:
    return any(measure in TASK_MEASURES for measure in address.asked("measure"))


def _per_class(results: Results) -> None:
    draw([sections.WHAT_PER_CLASS_IS])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A corpus")
        results = _choose_measure(settings.filter_corpora(results))
        as_chart = controls.toggle("Chart", "chart")
    if widgets.has_corpora(results):
        draw(sections.ranking(results, typed, as_chart=as_chart))


def _problems(results: Results) -> None:
    draw([WHAT_A_PROBLEM_IS])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A class or a word")
        results = _choose_measure(settings.filter_corpora(results))
        hardest_first = controls.toggle("Hardest first", "hardest")
    if widgets.has_corpora(results):
        draw(sections.ranking_of_problems(results, typed, hardest_first=hardest_first))


def _profiles(results: Results) -> None:
    draw([sections.WHAT_A_PROFILE_IS])
    with st.container(horizontal=True):
        results = settings.filter_corpora(results)
    if widgets.has_corpora(results):
        draw(state.remembered(sections.profiles, results))


def _choose_measure(results: Results, measures: Sequence[str] = MEASURES) -> Results:
    return results.with_view(
        measure=widgets.choose_column("Rank by", measures, "measure", width=235)
    )
