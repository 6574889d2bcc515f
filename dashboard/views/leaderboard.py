"""Leaderboard: corpora and their classes from easiest to hardest."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from textgauge.bench.methods import TASK
from textgauge.bench.task.models import BOTH
from textgauge.bench.wording import first_few
from textgauge.dashboard import address, state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import link_to
from textgauge.registry.queries import MEASURES, TASK_MEASURES, Results
from textgauge.reports.captions import PRETRAINED
from textgauge.reports.figures import FIGURES
from textgauge.reports.tables import TABLES

_TABS = {
    "Task": "Whole task",
    "Corpora": "Per class",
    "Problems": "Problems",
    "Profiles": "Profiles",
}
_SEARCHED = ["corpus", "language", "domain", "task_kind"]
_PROBLEM_COLUMNS = ("labels_needed", "features_needed", "max_f1", "positives")


def show() -> None:
    question = "How hard is each corpus of labelled texts for a classifier to learn?"
    if (results := widgets.open_page("Leaderboard", question, filters=False)) is None:
        return
    per_class = [] if _is_ranked_by_task() else ["measure", *settings.PER_CLASS]
    usual = "Task" if len(results.task()) else "Corpora"
    address.imply("ranking", "Corpora", by=per_class, otherwise=usual)
    name, tab = controls.tabs("ranking", _TABS, usual)
    parts = {"Task": _task, "Corpora": _per_class, "Problems": _problems, "Profiles": _profiles}
    with tab:
        if name == "Corpora" and results.task().empty:
            _say_which_lack_a_difficulty(results)
        parts[name](results)


def _task(everything: Results) -> None:
    st.markdown(
        "**Difficulty** says how much is still wrong after 1,000 labelled documents: 0 is no "
        "mistakes, and 1 is no better than guessing. **F1** is the classifier's score, as a mean "
        "over the classes: 1 is perfect, and **Chance** is what guessing gets.",
        width=widgets.TEXT_WIDTH,
    )
    if everything.task().empty:
        _say_which_lack_a_difficulty(everything)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A corpus")
        results = settings.filter_kinds(settings.filter_corpora(everything), everything)
        results = settings.choose_model(results, everything.task())
        if _is_ranked_by_task():  # only links ask for this: on screen, a heading sorts by F1
            results = _choose_measure(results, TASK_MEASURES)
        as_chart = controls.toggle("Chart", "chart")
    if results.view.model == BOTH:
        st.caption(f"{PRETRAINED} Corpora that were scored with words alone have no rank here.")
    _say_which_lack_a_difficulty(results)
    _show_ranking(results, typed, as_chart)


def _is_ranked_by_task() -> bool:
    return any(measure in TASK_MEASURES for measure in address.asked("measure"))


def _say_which_lack_a_difficulty(results: Results) -> None:
    corpora = results.corpora()
    lacking = corpora[[TASK not in methods for methods in corpora["methods"]]]
    if titles := list(lacking.loc[lacking["origin"] != "reference", "title"]):
        st.info(
            f"Only per-class results are stored for {escape(first_few(titles, 5))}. To get a "
            "difficulty, score the documents again under the protocol standard: with "
            "`textgauge score FILE`, or on the page *Add a corpus*. What is stored is kept."
        )
    elif 0 < len(lacking) == len(corpora):
        st.info("These corpora have their difficulty under the protocol standard, in Settings.")


def _per_class(results: Results) -> None:
    st.markdown(
        "How soon does a typical class, learnt by itself, get near its own best F1? These are the "
        "measures of Madani, Raghavan and Jones. They leave out the classes that cannot be learnt "
        "well, and they make a small corpus look easier than a large one.",
        width=widgets.TEXT_WIDTH,
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = widgets.search_box("search", "A corpus")
        results = _choose_measure(settings.filter_corpora(results))
        as_chart = controls.toggle("Chart", "chart")
    st.caption(widgets.define(results.view.measure))
    _show_ranking(results, typed, as_chart, tab="Overview")


def _show_ranking(results: Results, typed: str, as_chart: bool, tab: str | None = None) -> None:
    """A search hides rows, and leaves the others their ranks. `tab` is where a click leads."""
    if not widgets.has_corpora(results):
        return
    table = TABLES["leaderboard"](results)
    found = widgets.matching(table.frame, _SEARCHED, typed)
    if found.empty:
        st.info("No corpus matches this search.")
    elif as_chart:
        chart = FIGURES["ranking"].draw(found, results)
        widgets.show_chart(
            chart, "ranking", "Click a corpus to open it. Lines are 95% intervals.", tab=tab
        )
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
    st.caption(widgets.define(results.view.measure))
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


def _choose_measure(results: Results, measures: Sequence[str] = MEASURES) -> Results:
    return results.with_view(
        measure=widgets.choose_column("Rank by", measures, "measure", width=235)
    )
