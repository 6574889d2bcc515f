"""Corpus: how hard one corpus is, its problems, and where it came from."""

from collections.abc import Callable

import streamlit as st

from textgauge.bench.methods import TASK
from textgauge.dashboard import address, state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.audit import show_findings
from textgauge.dashboard.components.labelling import show_labelling
from textgauge.dashboard.components.planner import show_class_plans, show_planner
from textgauge.dashboard.components.sections import draw
from textgauge.dashboard.components.text import TEXT_WIDTH, escape
from textgauge.dashboard.server import access
from textgauge.registry.queries import Results
from textgauge.reports.check.sections import label_check
from textgauge.reports.check.versions import NOT_COMPARABLE, versions
from textgauge.reports.corpus.source import corpus_in_a_line, source
from textgauge.reports.models import of_the_model
from textgauge.reports.per_class import sections as per_class
from textgauge.reports.per_class.learning import learning_curves, overlaid_curves
from textgauge.reports.selecting import alone, row_of
from textgauge.reports.task import sections as task
from textgauge.reports.task.other_models import other_models

_LABEL_MORE = "Label more"


def show() -> None:
    opened = widgets.open_corpus_page("Corpus", "corpus", resets=["overlay", "compare", "old"])
    if opened is None:
        return
    results, corpus, _ = opened
    st.title(escape(results.titles()[corpus]), anchor=False)
    draw(corpus_in_a_line(results, corpus))
    facts = row_of(results.corpora(), corpus)
    titles = {tab: {key: part[0] for key, part in parts.items()} for tab, parts in TABS.items()}
    if facts["origin"] == "reference" and _LABEL_MORE not in address.asked("tab"):
        del titles[_LABEL_MORE]  # it comes without its documents
    key, tab = controls.grouped_tabs(
        "tab", titles, "Task" if TASK in facts["methods"] else "Overview"
    )
    with tab:
        PARTS[key](results, corpus)


def _whole_task(results: Results, corpus: str) -> None:
    if reason := task.why_no_task(results, corpus):
        draw(reason)
        return
    results = settings.choose_model(results, results.task(corpus))
    draw(task.task_scores(results, corpus))
    left, right = st.columns([3, 2], gap="large")
    with left:
        above_the_choice = st.container()
        comparable = set(of_the_model(results.task(), results)["corpus"]) - {corpus}
        others = controls.several(
            "Compare with other corpora",
            "compare",
            widgets.corpus_options(results, among=comparable),
            at_most=widgets.MAX_OVERLAID,
            placeholder="Choose corpora",
        )
    with above_the_choice:
        draw(task.task_curves(results, corpus, others))
    with right:
        draw(task.task_in_short(results, corpus))
    draw(other_models(results, corpus) + task.task_classes(results, corpus))


def _label_check(results: Results, corpus: str) -> None:
    draw(label_check(results, corpus, with_text=access.shows_text()))


def _versions(results: Results, corpus: str) -> None:
    able, titles = results.comparable(), results.titles()
    if corpus not in able:
        draw([NOT_COMPARABLE])
        return
    st.markdown(
        "Did a clean-up help? Score the changed corpus under a name of its own. Then choose the "
        "earlier version here, to compare the two on the documents that they share.",
        width=TEXT_WIDTH,
    )
    others = {"": "Choose a corpus"} | {name: titles[name] for name in able if name != corpus}
    if old := controls.select("Earlier version", "old", others, width=320):
        draw(versions(state.remembered(Results.compare, results, old, corpus)))


def _per_class(results: Results, corpus: str) -> None:
    draw(task.why_no_task(results, corpus))
    if alone(results, corpus).measures().empty:
        draw(per_class.no_classes(results, corpus))
        return
    draw(per_class.per_class_scores(results, corpus))
    titles = widgets.corpus_options(results)
    others = controls.several(
        "Overlay other corpora",
        "overlay",
        {other: title for other, title in titles.items() if other != corpus},
        at_most=widgets.MAX_OVERLAID,
        placeholder="Choose corpora to compare with",
        width=600,
    )
    if others:
        points = {titles[name]: results.corpus_curves(name) for name in (corpus, *others)}
        draw(overlaid_curves(results, points))
    else:
        draw(learning_curves(results, results.corpus_curves(corpus)))
    draw(per_class.subsets(results, corpus))
    show_class_plans(results, corpus)


def _problems(results: Results, corpus: str) -> None:
    if alone(results, corpus).measures().empty:
        draw(per_class.no_classes(results, corpus))
        return
    draw([per_class.WHAT_A_PROBLEM_IS])
    all_measures = controls.toggle("Show the papers' six measures", "six")
    draw(per_class.problems_of(results, corpus, all_measures=all_measures))


def _micro_macro(results: Results, corpus: str) -> None:
    draw(per_class.active_against_random(results, corpus))


def _audit(results: Results, corpus: str) -> None:
    show_findings(row_of(results.corpora(), corpus)["audit"])


def _source(results: Results, corpus: str) -> None:
    draw(source(results, corpus, with_paths=access.is_private()))


# Each tab's parts, by their key in the address: the part's title, and what draws it.
TABS: dict[str, dict[str, tuple[str, Callable[[Results, str], None]]]] = {
    "Whole task": {"Task": ("Whole task", _whole_task)},
    "Label planner": {"Label planner": ("Label planner", show_planner)},
    _LABEL_MORE: {_LABEL_MORE: (_LABEL_MORE, show_labelling)},
    "Label check": {
        "Label check": ("Wrong labels", _label_check),
        "Audit": ("Audit", _audit),
        "Versions": ("Compare versions", _versions),
    },
    "Per class": {
        "Overview": ("Overview", _per_class),
        "Problems": ("Problems", _problems),
        "Micro and macro": ("Micro and macro", _micro_macro),
    },
    "Source": {"Source": ("Source", _source)},
}
PARTS = {key: show for parts in TABS.values() for key, (_, show) in parts.items()}
