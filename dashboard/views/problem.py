"""Problem: one class against the rest, with its curves, its words and its rivals."""

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, widgets
from textgauge.dashboard.components.planner import show_class_planner
from textgauge.dashboard.components.sections import draw
from textgauge.dashboard.components.text import escape
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Heading
from textgauge.reports.columns import Row
from textgauge.reports.per_class.learning import learning_curves, overlaid_curves
from textgauge.reports.per_class.problem import problem_scores, words_and_feedback
from textgauge.reports.per_class.sections import NO_CLASSES
from textgauge.reports.selecting import alone


def show() -> None:
    if (opened := widgets.open_corpus_page("Problem", "of", resets=["problem"])) is None:
        return
    results, corpus, choices = opened
    problems = alone(results, corpus).problems()
    if problems.empty:
        st.title("Problem", anchor=False)
        draw([NO_CLASSES])
        return
    largest = problems.sort_values(["learnable", "positives"], ascending=False)["problem"].iloc[0]
    with choices:
        names = list(problems["problem"])
        name = controls.select("Class", "problem", names, largest, pin=True, width=320)
    row = problems[problems["problem"] == name].to_dict("records")[0]
    st.title(escape(name), anchor=False)
    draw(problem_scores(results, row))
    if row["scored"]:
        _curves(results, row)
        draw([*words_and_feedback(results, row), Heading("Label planner")])
        show_class_planner(results, corpus, name)


def _curves(results: Results, row: Row) -> None:
    points = results.mean_curves(row["corpus"], row["problem"])
    offered = state.remembered(_every_problem, results)
    own = f"{row['problem']} ({row['corpus']})"
    others = controls.several(
        "Overlay other problems",
        "beside",
        {key: label for key, (label, _, _) in offered.items()},
        at_most=widgets.MAX_OVERLAID,
        placeholder="Type a class or a corpus to compare with",
        filter_mode="contains",
        width=600,
    )
    if chosen := [offered[key] for key in others if key != own]:
        overlaid = {label: results.mean_curves(*problem) for label, *problem in chosen}
        draw(overlaid_curves(results, {row["problem"]: points} | overlaid))
    else:
        draw(learning_curves(results, points))


def _every_problem(results: Results) -> dict[str, tuple[str, str, str]]:
    """Each scored problem's label, corpus and name, by its key in the address."""
    titles = widgets.corpus_options(results)
    problems = results.measures().query("scored").sort_values(["corpus", "problem"])
    return {
        f"{name} ({corpus})": (f"{name} ({titles[corpus]})", corpus, name)
        for corpus, name in zip(problems["corpus"], problems["problem"], strict=True)
    }
