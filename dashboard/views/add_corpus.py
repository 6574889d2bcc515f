"""Add a corpus: from the visitor's files to their place in the ranking."""

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.adding import managing, progress, source, submitting
from textgauge.dashboard.components.adding.preview import check
from textgauge.dashboard.components.labelling import Round, show_round
from textgauge.dashboard.server import access
from textgauge.registry.jobs.queue import list_jobs
from textgauge.registry.scoring.request import ScoreRequest

WIDTH = 1040


def show() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=WIDTH):
        st.title("Add a corpus")
        if not access.can_write():
            st.info(
                "This dashboard is shared read-only. To add, rename or delete corpora, run "
                "`textgauge dashboard` on your own machine, or ask its owner to start it with "
                "`--allow-changes`.",
                icon=":material/lock:",
            )
            return
        names = ["New corpus", "Your corpora", "Import results"]
        new, mine, imports = controls.all_tabs("task", names).values()
        with new:  # drawn even when closed, or its uploader would forget the files
            _new_corpus()
        if mine.open:
            with mine:
                managing.show_corpora()
        with imports:
            managing.show_import()


def _new_corpus() -> None:
    jobs, queue = list_jobs(state.registry()), st.container()
    st.subheader("1. Choose the documents", anchor=False)
    with st.container():  # so that what follows keeps its place, with or without an uploader
        draft = source.choose_source()
    with queue:
        progress.show_jobs(jobs, with_finished=draft is None)
    if draft is None:
        if access.is_private():
            st.caption("Nothing leaves this machine. Next you will see what was read.")
        return
    st.subheader("2. Check what was read", anchor=False)
    with st.spinner("Reading and auditing…"):
        preview = draft.preview(submitting.chosen_protocol(draft))
    with st.container():
        check(draft, preview)
    if preview.reading:
        st.subheader("3. Score it", anchor=False)
        submitting.offer_to_score(draft, preview, preview.reading, jobs)
    if reading := preview.to_label:
        request = ScoreRequest(protocol=submitting.chosen_protocol(draft))
        name, has_labels = draft.upload.name_for(reading), len(reading.corpus) > 0
        upload = draft.upload
        show_round(Round(draft.id, name, upload.on_disk, draft.options, request, {}, has_labels))
