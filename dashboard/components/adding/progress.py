"""The queue on screen: each job's progress and early results, and at last its rank."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textgauge.dashboard import state
from textgauge.dashboard.components import widgets
from textgauge.dashboard.components.adding.messages import about, for_the_page, showing_errors
from textgauge.dashboard.components.grid import draw_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import open_corpus, page
from textgauge.dashboard.report.table import Table
from textgauge.dashboard.server import access
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import Job, cancel_job, list_jobs, remove_job, retry_job
from textgauge.registry.jobs.worker import ensure_worker
from textgauge.registry.queries import Results

POLL_SECONDS = 1.0
EARLY_ROWS = 8
NEIGHBOURS = 3  # on each side in the ranking
_BADGES = {
    "queued": ":gray-badge[Waiting]",
    "running": ":blue-badge[Scoring]",
    "done": ":green-badge[Scored]",
    "failed": ":red-badge[Failed]",
    "cancelled": ":orange-badge[Cancelled]",
}


def show_jobs(jobs: list[Job], *, with_finished: bool) -> None:
    active = {job.id for job in jobs if job.active}
    if active:
        _watch(active)
    for job in jobs:
        if job.state in ("failed", "cancelled"):
            _stopped(job)
        elif job.state == "done" and with_finished:
            _finished(job)


@st.fragment(run_every=POLL_SECONDS)
def _watch(watched: set[str]) -> None:
    with showing_errors():
        ensure_worker(state.registry())
        active = [job for job in reversed(list_jobs(state.registry())) if job.active]
        if {job.id for job in active} != watched:
            st.rerun()
        for position, job in enumerate(active):
            _active(job, position)


def _active(job: Job, position: int) -> None:
    with st.container(border=True, key=f"job-{job.id}"):
        with _heading(job):
            _action("Cancel", cancel_job, job)
        st.progress(job.done / (job.total or 1), _status(job, position))
        if job.error:
            st.warning(_reason(job))
        if job.done:
            _early_results(job)


def _action(
    label: str, act: Callable[[Registry, str], None], job: Job, help: str | None = None
) -> None:
    if st.button(label, help=help, key=f"{label}-{job.id}"):
        act(state.registry(), job.id)
        st.rerun()


def _heading(job: Job) -> DeltaGenerator:
    """A row with the job's name, and room for its buttons."""
    row = st.container(horizontal=True, vertical_alignment="center")
    row.markdown(f"**{escape(job.name)}** &nbsp; {_BADGES[job.state]}", width="stretch")
    return row


def _status(job: Job, position: int) -> str:
    if job.state == "queued" and position:
        return "Waiting for the corpus above."
    if job.compiling or not job.done:
        return "Compiling, for about half a minute, this once." if job.compiling else "Starting."
    left = f", {about(job.seconds_left)} left" if job.seconds_left is not None else ""
    return f"{100 * job.done // job.total}% done{left}. It goes on if you close this tab."


def _reason(job: Job) -> str:
    if not access.shows_text():
        return "The cause may quote a document, so only the dashboard's owner can see it."
    return escape(for_the_page(job.error or ""))


def _results_of(job: Job) -> Results | None:
    results = state.results(protocol=job.protocol)
    return results if job.name in results.corpora()["corpus"].array else None


def _early_results(job: Job) -> None:
    if (results := _results_of(job)) is None:
        return
    alone = results.with_view(corpora=(job.name,))
    if alone.corpora()["complete"].all():  # these are of the corpus that the job replaces
        return
    problems = alone.problems()
    begun = problems[problems["max_f1"].notna()]
    if len(begun):
        shown = begun.nlargest(EARLY_ROWS, "positives")
        columns = ("problem", "positives", "labels_needed", "max_f1", "splits")
        st.caption(
            f"Early results for {len(shown):,} of {len(problems):,} problems. They may still move."
        )
        table = Table("early", "Early results", shown.assign(note=""), columns)
        draw_table(table)


def _stopped(job: Job) -> None:
    with st.container(border=True, key=f"job-{job.id}"):
        with _heading(job):  # a second click on Cancel must not land on Dismiss
            _action("Dismiss", remove_job, job, "Forgets the upload. What was scored stays.")
            _action("Retry", retry_job, job)
        if job.state == "failed":
            st.error(_reason(job), icon=":material/error:")
        else:
            st.caption("What was scored is kept, and Retry goes on from there.")


def _finished(job: Job) -> None:
    from textgauge.dashboard.report.sentences import describe_corpus

    if (results := _results_of(job)) is None:
        return
    with st.container(border=True, key=f"job-{job.id}"):
        with _heading(job):
            if st.button("Open its page", type="primary", key=f"open-{job.id}"):
                open_corpus(job.name, protocol=job.protocol)
        widgets.show_sentences(describe_corpus(results, job.name))
        _place_in_ranking(results.for_corpus(job.name), job)
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            address = {"protocol": job.protocol}
            st.page_link(page("leaderboard"), label="The whole leaderboard", query_params=address)
            _action("Dismiss", remove_job, job, "The results stay.")


def _place_in_ranking(results: Results, job: Job) -> None:
    from textgauge.dashboard.report.charts import rows

    board = results.leaderboard()
    position = list(board["corpus"]).index(job.name)
    row = board.to_dict("records")[position]
    widgets.show_metrics(row, ["labels_needed", "features_needed", "max_f1"])
    ranked = rows.with_ranks_in_names(board)[board["ranked"]]
    if row["ranked"] and len(ranked) > 1:
        first = max(0, min(position - NEIGHBOURS, len(ranked) - 2 * NEIGHBOURS - 1))
        near = ranked[first : first + 2 * NEIGHBOURS + 1]
        chart = rows.intervals(near, results.view.measure)
        caption = "Its neighbours in the ranking, easiest first."
        widgets.show_chart(chart, f"rank-{job.id}", caption, protocol=results.view.protocol)
