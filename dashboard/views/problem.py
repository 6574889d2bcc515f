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
from textgauge.reports.per_class.problem import (
    in_the_whole_task,
    no_problem,
    problem_scores,
    words_and_feedback,
)
from textgauge.reports.selecting import alone, problem_names


def show() -> None:
    if (opened := widgets.open_corpus_page("Problem", "of", resets=["problem"])) is None:
        return
    results, corpus, choices = opened
    problems = alone(results, corpus).problems()
    by_size = problems.sort_values(["learnable", "positives"], ascending=False)["problem"]
    others = sorted(set(problem_names(results.task_classes(corpus))) - set(by_size))
    if not (names := [*problems["problem"], *others]):
        st.title("Problem", anchor=False)
        draw(no_problem(results, corpus))
        return
    with choices:
        largest = [*by_size, *others][0]
        name = controls.select("Class", "problem", names, largest, pin=True, width=320)
    st.title(escape(name), anchor=False)
    whole_task = in_the_whole_task(results, corpus, name)
    if name in others:
        draw(no_problem(results, corpus) + whole_task)
        return
    row = problems[problems["problem"] == name].to_dict("records")[0]
    draw(problem_scores(results, row) + whole_task)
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
