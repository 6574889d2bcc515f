"""A round of labelling: the next batch, its way back, and predictions for the rest."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from textgauge.bench.applying.writing import NotWritableError
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Reading, read_corpus
from textgauge.bench.corpora.requirements import check_scorable
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import listed
from textgauge.dashboard import address, state
from textgauge.dashboard.components.adding.messages import as_control, showing_errors
from textgauge.dashboard.components.adding.source import clear_source
from textgauge.dashboard.components.adding.upload import Upload
from textgauge.dashboard.components.downloads import download_button
from textgauge.dashboard.components.sections import draw
from textgauge.dashboard.components.text import TEXT_WIDTH, escape
from textgauge.dashboard.server import access
from textgauge.registry.jobs.queue import list_jobs, remove_job, submit_job
from textgauge.registry.queries import Results
from textgauge.registry.scoring.pipeline import events
from textgauge.registry.scoring.projects import request_of
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store import names
from textgauge.registry.store.projects import ProjectFiles, find_project
from textgauge.reports.blocks import Section
from textgauge.reports.labelling import sections
from textgauge.reports.labelling.results import Applied
from textgauge.reports.selecting import row_of
from textgauge.workflows import applying, labelling
from textgauge.workflows.progress import Display

FORMATS = {"Excel": "xlsx", "CSV": "csv", "JSON Lines": "jsonl"}
MAX_BATCH = 10_000
FIRST_BATCH, LATER_BATCH = 300, 100
_SECONDS_BETWEEN_REDRAWS = 1  # the browser would otherwise take processor time from the work


@dataclass(frozen=True)
class Round:
    """A corpus's files, be they kept, on the owner's disk, or just uploaded."""

    key: str  # tells its widgets and results from those of any other
    name: str
    on_disk: Callable[[], AbstractContextManager[Any]]  # gives their paths
    options: ReadOptions
    request: ScoreRequest
    details: Mapping[str, Any]
    has_labels: bool = True

    def read(self) -> Reading:
        with self.on_disk() as paths:
            return read_corpus(paths, self.options, needs_labels=False)


def show_labelling(results: Results, corpus: str) -> None:
    """For a scored corpus. Where the page cannot offer a round, it says what to run."""
    facts, files = row_of(results.corpora(), corpus), find_project(state.registry(), corpus)
    if files is None:
        draw(sections.no_round(is_own=facts["origin"] == "own"))
    elif not access.shows_text() or not (files.upload or access.is_private()):
        draw(sections.ROUND_IS_PRIVATE)
    elif missing := [p for p in [*files.paths, *files.options.pool] if not Path(str(p)).exists()]:
        draw(sections.files_are_gone(str(missing[0])))
    else:
        details = {key: facts["details"].get(key) for key in ("language", "domain")}
        key, on_disk = f"{corpus}-{facts['content_hash']}", partial(nullcontext, files.paths)
        request = request_of(files.settings)
        with st.container(width=TEXT_WIDTH):
            show_round(Round(key, corpus, on_disk, files.options, request, details))
            _show_files(files)


def show_round(round_: Round) -> None:
    with st.container(border=True):
        _offer_batch(round_)
    with st.container(border=True):
        _take_sheets(round_)
    if round_.has_labels:
        with st.container(border=True):
            _offer_predictions(round_)


def _show_files(files: ProjectFiles) -> None:
    """A round that was scored and never downloaded has its labels nowhere else."""
    if not files.upload:
        paths = listed(list(map(str, files.paths)))
        st.caption(escape(f"The documents are read from {paths}. Your files are never changed."))
        return
    st.caption("A private copy of this corpus's files is kept until you delete the corpus.")
    first, *others = files.paths
    if first.is_file() and not others:
        download_button("Download that copy", first.read_bytes, first.name, type="secondary")


def _offer_batch(round_: Round) -> None:
    st.subheader("Label the next batch" if round_.has_labels else "Label a first batch", False)
    st.markdown(
        "Download the documents from which a classifier would learn most, and fill in the column "
        "“label”."
        if round_.has_labels
        else "Download documents drawn at random, and write a class in the column “label”."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = LATER_BATCH if round_.has_labels else FIRST_BATCH
        count = st.number_input(
            "Documents", 1, MAX_BATCH, usual, 50, key=f"{round_.key}-count", width=160
        )
        format = _choose_format(round_, "batch")

    def make(reading: Reading, display: Display) -> tuple[Any, Section]:
        batch = labelling.next_batch(state.registry(), reading, round_.request, count, display)
        return batch, sections.batch_in_brief(batch)

    _offer_sheet(round_, "batch", format, make)


def _offer_predictions(round_: Round) -> None:
    st.subheader("Or predict the rest", anchor=False)
    st.markdown("Every unlabelled document gets a label, with the chance that it is right.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        accuracy = st.number_input(
            "Accuracy wanted, in %",
            50,
            99,
            95,
            help="The surest documents are marked as accepted: as many as have this accuracy.",
            key=f"{round_.key}-accuracy",
            width=160,
        )
        format = _choose_format(round_, "predictions")

    def make(reading: Reading, display: Display) -> tuple[Any, Section]:
        made = labelling.predict(state.registry(), reading, round_.request, accuracy / 100, display)
        return made, sections.predictions_in_brief(made)

    _offer_sheet(round_, "predictions", format, make)


def _choose_format(round_: Round, sheet: str) -> str:
    key = f"{round_.key}-{sheet}-format"
    return FORMATS[st.selectbox(f"Format of the {sheet}", list(FORMATS), key=key, width=200)]


def _offer_sheet(
    round_: Round, sheet: str, format: str, make: Callable[[Reading, Display], tuple[Any, Section]]
) -> None:
    """It is worked out at the click. What was said of it stays on the page."""
    key = f"{round_.key}-{sheet}-summary"

    def content() -> bytes:
        display = _Progress()
        result, summary = make(round_.read(), display)
        st.session_state[key] = summary, display.notices
        return labelling.sheet_of(result, format).content

    with st.container():
        download_button(f"Download the {sheet}", content, f"{round_.name}-{sheet}.{format}")
    summary, notices = st.session_state.get(key, ([], []))
    draw(summary)
    for notice in notices:
        st.info(escape(notice))


class _Progress(Display):
    def __init__(self) -> None:
        super().__init__(as_control, quiet=True)
        self._place, self._next_redraw = st.empty(), 0.0

    def show(self, event: events.Event) -> None:
        if not isinstance(event, events.Progress):
            super().show(event)
        elif time.monotonic() >= self._next_redraw:
            self._next_redraw = time.monotonic() + _SECONDS_BETWEEN_REDRAWS
            counts = f"{events.STAGES[event.stage]}: {event.done:,} of {event.total:,}"
            self._place.progress(event.done / (event.total or 1), counts)

    def hide_bar(self) -> None:
        self._place.empty()


def _take_sheets(round_: Round) -> None:
    st.subheader("Bring it back", anchor=False)
    files = st.file_uploader(
        "Filled-in batches or suspects' sheets, or an annotation tool's export",
        accept_multiple_files=True,
        key=f"{round_.key}-sheets",
    )
    if not files:
        st.session_state.pop("applied", None)
        return
    with showing_errors():
        identity = round_.key, round_.options, [file.file_id for file in files]
        if st.session_state.get("applied", [None])[0] != identity:
            with st.spinner("Joining the labels to the corpus…"):
                sheets = Upload([(file.name, file.getvalue()) for file in files])
                st.session_state["applied"] = identity, *_apply(round_, sheets)
        _, applied, file_name = st.session_state["applied"]
        draw(sections.applied_in_brief(applied))
        if applied.summary["conflict"] + applied.summary["unplaced"] > sections.ROWS_SHOWN:
            refused = applied.rows[applied.rows["reason"].notna()]
            shown = refused[["sheet", "place", "reason", "text"]].rename(columns=str.capitalize)
            st.dataframe(shown, hide_index=True, alt="The answers that were not applied")
        with st.container():
            download_button("Download the updated corpus", lambda: applied.data, file_name)
        if access.can_write():
            _offer_to_score(round_, applied, file_name)


def _apply(round_: Round, sheets: Upload) -> tuple[Applied, str]:
    """The result, and the name of its file, which no corpus has yet."""
    with state.registry().read() as db:
        taken = {*names.holders(db), *(job.name for job in list_jobs(state.registry()))}
    name = next(name for name in applying.following_names(round_.name) if name not in taken)
    stem = re.sub(r'[/\\:*?"<>|]', "_", name[-50:])
    with round_.on_disk() as paths, sheets.on_disk() as sheet_paths:

        def as_file(ending: str) -> tuple[Applied, str]:
            file = stem + ending
            return applying.apply_sheets(paths, sheet_paths, round_.options, file, as_control), file

        try:
            return as_file(applying.ending_of_result(paths, round_.options))
        except NotWritableError:
            return as_file(".csv")


def _offer_to_score(round_: Round, applied: Applied, file_name: str) -> None:
    st.markdown("Score it to see how good a classifier is now, and to go on to the next round.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"{round_.key}-{file_name}"
        name = st.text_input(
            "Name", Path(file_name).stem, names.MAX_NAME_LENGTH, key=f"{key}-name", width=336
        )
        is_pressed = st.button("Score it", key=f"{key}-score")
    if not is_pressed:
        return
    request = replace(round_.request, name=name)
    with Upload([(file_name, applied.data)]).on_disk() as paths:
        reading = read_corpus(paths, applied.options)
        check_scorable(reading.corpus, request.chosen_protocol)
        submit_job(
            state.registry(),
            paths,
            _with_usable_embeddings(request, round_, applied),
            content_hash=reading.corpus.content_hash,
            options=applied.options,
            details={key: value for key, value in round_.details.items() if value},
            command=request.command([file_name], applied.options),
        )
    for job in list_jobs(state.registry()):
        if job.state == "done":  # its card would offer the last round again
            remove_job(state.registry(), job.id)
    clear_source()
    address.go(address.link("/add-corpus"))


def _with_usable_embeddings(request: ScoreRequest, round_: Round, applied: Applied) -> ScoreRequest:
    """A user's own vectors go by row, so they fit only while no row has been added or dropped."""
    if not request.embeddings.endswith(".npy"):
        return request
    if applied.summary["dropped"] or round_.options.pool:
        raise TextgaugeError(
            "Rows were added or dropped, so your own vectors no longer fit. Download the updated "
            "corpus, and add it with new vectors under “Add a corpus”."
        )
    return replace(request, embeddings=np.load(request.embeddings, allow_pickle=False))
