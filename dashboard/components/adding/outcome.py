"""A job's results so far: the whole task's rank and curves, and then each class by itself."""

import pandas as pd
import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import widgets
from textgauge.dashboard.components.grid import draw_table
from textgauge.registry.jobs.queue import Job
from textgauge.registry.queries import Results
from textgauge.reports.charts import rows, task
from textgauge.reports.sentences import describe_corpus, describe_task
from textgauge.reports.table import Table

EARLY_ROWS = 8
NEIGHBOURS = 3  # on each side in the ranking


def results_of(job: Job) -> Results | None:
    if job.active and job.replaces:  # the name still shows the results that are to be replaced
        return None
    results = state.results(protocol=job.protocol)
    return results if job.name in results.corpora()["corpus"].array else None


def show_rank(results: Results, job: Job) -> None:
    """By the whole task if it was scored, and else per class."""
    scores = results.task(job.name)
    if scores.empty:
        per_class = results.for_corpus(job.name).per_class()
        widgets.show_sentences(*describe_corpus(results, job.name))
        metrics = ["labels_needed", "features_needed", "max_f1_all"]
        _show_place(per_class.leaderboard(), per_class.view.measure, metrics, job)
        return
    widgets.show_sentences(*describe_task(results, job.name))
    metrics = ["difficulty", "f1_100", "f1_1000", "f1_all"]
    _show_place(results.task_ranking(), "difficulty", metrics, job)
    curves = task.task_curves(results.task_curves(job.name), scores["chance"].iloc[0])
    caption = "Macro F1 of one classifier for all classes, by the number of labels."
    widgets.show_chart(curves, f"curves-{job.id}", caption, protocol=job.protocol)


def _show_place(board: pd.DataFrame, measure: str, metrics: list[str], job: Job) -> None:
    position = list(board["corpus"]).index(job.name)
    row = board.to_dict("records")[position]
    widgets.show_metrics(row, metrics)
    ranked = rows.with_ranks_in_names(board)[board["ranked"]]
    if row["ranked"] and len(ranked) > 1:
        first = max(0, min(position - NEIGHBOURS, len(ranked) - 2 * NEIGHBOURS - 1))
        chart = rows.intervals(ranked[first : first + 2 * NEIGHBOURS + 1], measure)
        caption = "Its neighbours in the ranking, easiest first."
        widgets.show_chart(chart, f"rank-{job.id}", caption, protocol=job.protocol)


def show_early_classes(job: Job) -> None:
    if (results := results_of(job)) is None:
        return
    problems = state.alone(results, job.name).problems()
    begun = problems[problems["max_f1"].notna()]
    if len(begun):
        shown = begun.nlargest(EARLY_ROWS, "positives")
        columns = ("problem", "positives", "labels_needed", "max_f1", "splits")
        st.caption(
            f"Early results for {len(shown):,} of {len(problems):,} classes, each learnt by "
            "itself. They may still move."
        )
        draw_table(Table("early", "Early results", shown.assign(note=""), columns))
