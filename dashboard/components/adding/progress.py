"""The queue on screen: each job's progress and early results, and at last its rank."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard import state
from textgauge.dashboard.components.adding import outcome
from textgauge.dashboard.components.adding.messages import about, for_the_page, showing_errors
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import open_corpus, page
from textgauge.dashboard.server import access
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import Job, cancel_job, list_jobs, remove_job, retry_job
from textgauge.registry.jobs.worker import ensure_worker
from textgauge.registry.scoring.pipeline.events import STAGES
from textgauge.registry.store.projects import find_project

POLL_SECONDS = 0.5
_BADGES = {
    "queued": ":gray-badge[Waiting]",
    "running": ":blue-badge[Scoring]",
    "done": ":green-badge[Scored]",
    "failed": ":red-badge[Failed]",
    "cancelled": ":orange-badge[Cancelled]",
}


def show_jobs(jobs: list[Job], *, with_finished: bool) -> None:
    for position, job in enumerate(job for job in reversed(jobs) if job.active):
        _active(job, position)
    for job in jobs:
        if job.state in ("failed", "cancelled"):
            _stopped(job)
        elif job.state == "done" and with_finished:
            _finished(job)


def _active(job: Job, position: int) -> None:
    """Only the progress is polled. The rank and charts are drawn again when there is news."""
    results = outcome.results_of(job) if job.stored_models else None
    with st.container(border=True, key=f"job-{job.id}"):
        with _heading(job):
            _action("Cancel", cancel_job, job)
            if results:
                _open_button(job)
        if job.replaces:
            st.caption("Once it is complete, it replaces the corpus that has this name now.")
        _watch(job, position)
        _show_notices(job)
        if results:
            outcome.show_rank(results, job)


@st.fragment(run_every=POLL_SECONDS)
def _watch(drawn: Job, position: int) -> None:
    with showing_errors():
        ensure_worker(state.registry())
        job = next((job for job in list_jobs(state.registry()) if job.id == drawn.id), None)
        if job is None or _news(job) != _news(drawn):
            st.rerun()
        st.progress(job.done / (job.total or 1), _status(job, position))
        if job.error:
            st.warning(_reason(job))
        # Beside the whole task's rank, they would only push it out of sight.
        if job.done and job.stage == "classes" and not job.stored_models:
            outcome.show_early_classes(job)


def _news(job: Job) -> tuple[object, ...]:
    return job.state, job.stage == "classes", job.stored_models, job.notices, job.replaces


def _action(
    label: str, act: Callable[[Registry, str], None], job: Job, help: str | None = None
) -> None:
    if st.button(label, help=help, key=f"{label}-{job.id}"):
        try:
            act(state.registry(), job.id)
        except TextgaugeError as error:
            st.toast(escape(for_the_page(error)), icon=":material/error:", duration="long")
        else:
            st.rerun()


def _heading(job: Job) -> DeltaGenerator:
    """A row with the job's name, and room for its buttons."""
    row = st.container(horizontal=True, vertical_alignment="center")
    badges = _BADGES[job.state] + " :gray-badge[Replacement]" * job.replaces
    row.markdown(f"**{escape(job.name)}** &nbsp; {badges}", width="stretch")
    return row


def _status(job: Job, position: int) -> str:
    if job.state == "queued" and position:
        return "Waiting for the corpus above."
    if job.compiling:
        return "Compiling the per-class learners, for about half a minute, this once."
    if not job.total:
        return "Starting."
    if job.download and job.stage == "words" and job.done == job.total:
        return escape(job.download)
    left = f", {about(job.seconds_left)} left" if job.seconds_left is not None else ""
    done = f"{100 * job.done // job.total}% done{left}"
    return f"{STAGES[job.stage]}: {done}. It goes on if you close this tab."


def _reason(job: Job) -> str:
    if not access.shows_text():
        return "The cause may quote a document, so only the dashboard's owner can see it."
    return escape(for_the_page(job.error or ""))


def _stopped(job: Job) -> None:
    with st.container(border=True, key=f"job-{job.id}"):
        with _heading(job):  # a second click on Cancel must not remove the job
            if job.replaces:
                _action("Discard", remove_job, job, "Removes the upload and its results so far.")
            else:
                _action("Dismiss", remove_job, job, "Forgets the upload. What was scored stays.")
            _action("Retry", retry_job, job)
        if job.state == "failed":
            st.error(_reason(job), icon=":material/error:")
        elif job.replaces:
            st.caption("The old corpus is unchanged. Retry goes on from what was scored.")
        else:
            st.caption("What was scored is kept, and Retry goes on from there.")


def _finished(job: Job) -> None:
    if (results := outcome.results_of(job)) is None:
        return
    with st.container(border=True, key=f"job-{job.id}"):
        with _heading(job):
            _open_button(job)
        _show_notices(job)
        outcome.show_rank(results, job)
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            address = {"protocol": job.protocol}
            st.page_link(page("leaderboard"), label="The whole leaderboard", query_params=address)
            _action("Dismiss", remove_job, job, "The results stay.")


def _open_button(job: Job) -> None:
    if st.button("Open its page", type="primary", key=f"open-{job.id}"):
        open_corpus(job.name, protocol=job.protocol)
    if find_project(state.registry(), job.name) and st.button("Label more", key=f"more-{job.id}"):
        open_corpus(job.name, protocol=job.protocol, tab="Label more")


def _show_notices(job: Job) -> None:
    for notice in job.notices:
        st.info(escape(notice))
