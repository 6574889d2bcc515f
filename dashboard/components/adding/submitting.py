"""Step three: the name, the settings, the time it will take, and the button."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from textgauge.bench.audit.class_sizes import check_class_sizes
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.estimate import estimate_embedding_seconds, estimate_seconds
from textgauge.bench.methods import FULL, METHODS, TASK, choose_methods
from textgauge.bench.protocols import MAX_SPLITS, PROTOCOLS, STANDARD, Protocol
from textgauge.bench.representations.embeddings.model_files import MULTILINGUAL
from textgauge.dashboard import state
from textgauge.dashboard.components.adding.draft import Draft, Preview
from textgauge.dashboard.components.adding.embedding import check_model_exists, choose_embeddings
from textgauge.dashboard.components.adding.messages import (
    TITLES,
    about,
    for_the_page,
    showing_errors,
)
from textgauge.dashboard.components.adding.source import clear_source, entries
from textgauge.dashboard.components.text import escape
from textgauge.registry.jobs.queue import Job, remove_job, submit_job
from textgauge.registry.scoring.projects import takes_rounds
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.store import names
from textgauge.registry.store.corpora import stored_embedding

_PROTOCOL_HELP = (
    "Corpora are ranked within one protocol. **standard** suits any language; **madani** and "
    "**bednar** follow those papers, and bednar needs the corpus's own train and test parts."
)


def chosen_protocol(draft: Draft) -> Protocol:
    """Needed for the audit, which is drawn above the control."""
    return PROTOCOLS[st.session_state.get(f"{draft.id}-protocol", STANDARD.base)]


def offer_to_score(draft: Draft, preview: Preview, reading: Reading, jobs: list[Job]) -> None:
    details: dict[str, str | None] = {**draft.upload.details, **entries()}
    columns = st.columns([2, 1, 1])
    typed = columns[0].text_input(
        "Name",
        details.pop("name", None) or draft.upload.name_for(reading),
        max_chars=names.MAX_NAME_LENGTH,
        live=True,
        **_outlasting(draft, "name"),
    )
    known = state.results().corpora()
    for column, detail in zip(columns[1:], ("language", "domain"), strict=True):
        preset = details.get(detail)
        choices = sorted({*known[detail].dropna(), *([preset] if preset else [])})
        details[detail] = column.selectbox(
            f"{detail.capitalize()} (optional)",
            choices,
            index=choices.index(preset) if preset else None,
            placeholder="Choose or type",
            accept_new_options=True,
            **_outlasting(draft, detail),
        )
    with st.container():
        is_free, replace = _check_name(typed, reading, draft, jobs)
    embedding = st.container()
    with st.expander("Protocol, methods and splits", type="compact", key=f"{draft.id}-settings"):
        settings = _settings(draft)
    request = None
    with embedding:
        try:
            if TASK in settings["methods"] and not reading.corpus.holds_embeddings:
                corpus = typed.strip(), reading.corpus.content_hash, settings["protocol"].name
                stored = stored_embedding(state.registry(), *corpus)
                settings["embeddings"] = choose_embeddings(draft, reading, stored)
            if not preview.obstacle:
                protocol, methods = settings["protocol"], settings["methods"]
                _check_size(
                    reading.corpus, protocol, methods, reading.corpus.content_hash, protocol.name
                )
                request = ScoreRequest(name=typed.strip(), replace=replace, **settings)
        except TextgaugeError as error:
            st.warning(escape(for_the_page(error)))
    ready = request is not None and (is_free or replace)
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button(
            "Score", type="primary", disabled=not ready, width=140, key=f"{draft.id}-score"
        )
        if request:
            st.caption(_time_needed(reading.corpus, request))
    if takes_rounds(reading):
        st.caption(
            "As it has unlabelled documents, a private copy is kept until you delete the corpus. "
            "Its page then offers the next batch to label."
        )
    if pressed and ready and request:
        with showing_errors():
            check_model_exists(request.embeddings)
            _submit(draft, reading, jobs, request, {k: v for k, v in details.items() if v})


def _outlasting(draft: Draft, entry: str) -> dict[str, Any]:
    """The arguments that make a widget's value outlast its draft, as when a file is added."""
    key = f"{draft.id}-{entry}"
    return {"key": key, "on_change": lambda: entries().update({entry: st.session_state[key]})}


@st.cache_data(max_entries=16, show_spinner=False)
def _check_size(
    _corpus: Corpus, _protocol: Protocol, methods: Sequence[str], *identity: str
) -> None:
    """Once for each corpus and protocol, and not at each letter of the name."""
    check_class_sizes(_corpus, _protocol, methods)


def _time_needed(corpus: Corpus, request: ScoreRequest) -> str:
    methods = request.chosen_methods
    seconds = estimate_seconds(corpus, methods, request.chosen_splits)
    if TASK in methods and isinstance(request.embeddings, str) and request.embeddings != "none":
        multilingual = request.embeddings == MULTILINGUAL
        seconds += estimate_embedding_seconds(
            corpus, request.embed_limit, multilingual=multilingual
        )
    first = "The rank comes first. " if TASK in methods and not request.replace else ""
    return f"{first}Scoring will take {about(seconds)} in all, and goes on if you close this tab."


def _check_name(typed: str, reading: Reading, draft: Draft, jobs: list[Job]) -> tuple[bool, bool]:
    """Whether the name is free for this corpus, and whether the visitor takes it anyway."""
    try:
        name = names.check_name(typed)
    except TextgaugeError as error:
        st.warning(escape(for_the_page(error)))
        return False, False
    if any(job.active and job.name == name for job in jobs):
        st.warning(f"**{escape(name)}** is being scored now. Wait for it, or choose another name.")
        return False, False
    with state.registry().read() as db:
        holder = names.holders(db).get(name)
    if holder is None:
        return True, False
    if names.is_scored_here(holder, reading.corpus.content_hash):
        st.info("You have this corpus already. Only what is missing will be scored.")
        return True, False
    st.warning(f"You have another corpus named **{escape(name)}**. Choose another name, or:")
    # The key ties the consent to the very corpus that the visitor was warned of.
    consent = f"{draft.id}-replace-{holder.id}"
    return False, st.checkbox(TITLES["replace"], key=consent)


def _settings(draft: Draft) -> dict[str, Any]:
    left, right = st.columns(2)
    left.selectbox("Protocol", list(PROTOCOLS), help=_PROTOCOL_HELP, key=f"{draft.id}-protocol")
    protocol = chosen_protocol(draft)
    splits = right.number_input(
        "Random starts" if protocol.own_split else "Random splits",
        min_value=1,
        max_value=MAX_SPLITS,
        value=protocol.default_splits,
        help="For the per-class methods. More give narrower intervals, and take longer.",
        key=f"{draft.id}-splits-{protocol.base}",
    )
    methods = st.multiselect(
        "Methods",
        [name for name in METHODS if name != FULL],
        default=[name for name in choose_methods(protocol) if name != FULL],
        format_func=lambda name: METHODS[name].title,
        help="“Whole task” gives the difficulty and the rank. The others learn each class by "
        "itself against the rest.",
        key=f"{draft.id}-methods-{protocol.base}",
    )
    chosen = choose_methods(protocol, methods or [FULL])
    return {"protocol": protocol, "methods": chosen, "splits": splits}


def _submit(
    draft: Draft, reading: Reading, jobs: list[Job], request: ScoreRequest, details: dict[str, str]
) -> None:
    registry, content_hash = state.registry(), reading.corpus.content_hash
    with draft.upload.on_disk() as paths:
        files = [path.name for path in paths]
        command = None if draft.upload.is_sample else request.command(files, draft.options)
        submit_job(
            registry,
            paths,
            request,
            content_hash=content_hash,
            options=draft.options,
            details=details,
            command=command,
        )
    for job in jobs:
        # A stopped job of this name could otherwise be retried over the new corpus.
        if job.state == "done" or job.name == names.check_name(request.name or ""):
            remove_job(registry, job.id)
    clear_source()
    st.rerun()
