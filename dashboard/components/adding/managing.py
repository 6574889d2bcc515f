"""The visitor's corpora: opening, renaming and deleting them, and importing another's results."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any

import streamlit as st

from textgauge.bench.protocols import STANDARD
from textgauge.bench.wording import counted
from textgauge.dashboard import state
from textgauge.dashboard.components.adding.messages import showing_errors
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import open_corpus
from textgauge.registry.store.corpora import (
    delete_corpus,
    discard_replacement,
    list_corpora,
    list_replacements,
    rename_corpus,
)
from textgauge.registry.store.names import MAX_NAME_LENGTH
from textgauge.registry.store.replacements import Replacement
from textgauge.reports.replacements import (
    describe_replacement,
    effect_of_deleting,
    effect_of_renaming,
)


def show_corpora() -> None:
    mine = [study for study in list_corpora(state.registry()) if study["origin"] != "reference"]
    if not mine:
        st.info("You have no corpora yet. Those that you score or import will be listed here.")
    replacements = list_replacements(state.registry())
    for name, studies in groupby(mine, itemgetter("corpus")):
        _show_corpus(name, list(studies), replacements.get(name))


def _show_corpus(name: str, studies: list[dict[str, Any]], pending: Replacement | None) -> None:
    first, protocols = studies[0], [study["protocol"] for study in studies]
    badges = {
        ":violet-badge[Imported]": first["origin"] == "imported",
        ":orange-badge[Partly scored]": not all(study["complete"] for study in studies),
        ":blue-badge[Replacement pending]": pending is not None,
    }
    title = " ".join([f"**{escape(name)}** &nbsp;", *filter(badges.get, badges)])
    classes = counted(first["classes"], "class", "classes")
    size = f"{counted(first['documents'], 'document')} in {classes}"
    with st.container(border=True):
        words, buttons = st.columns([3, 2], vertical_alignment="center")
        words.markdown(f"{title}  \n:gray[{size} · {escape(', '.join(protocols))}]")
        with buttons.container(horizontal=True, horizontal_alignment="right"):
            if st.button("Open", key=f"open-corpus-{name}"):
                usual = STANDARD.name in protocols
                open_corpus(name, protocol=STANDARD.name if usual else protocols[0])
            if st.button("Rename", key=f"rename-{name}"):
                _rename(name)
            if st.button("Delete", key=f"delete-{name}"):
                _delete(name, first["corpus_id"])
        if pending:
            words, buttons = st.columns([3, 2], vertical_alignment="center")
            words.markdown(describe_replacement(pending, f"**{escape(name)}**"))
            with buttons.container(horizontal=True, horizontal_alignment="right"):
                if st.button("Discard the replacement", key=f"discard-{name}"):
                    _discard(name)


@st.dialog("Rename a corpus")
def _rename(name: str) -> None:
    with st.form("rename", border=False):
        new = st.text_input("New name", name, max_chars=MAX_NAME_LENGTH)
        st.caption("Links to the old name will stop working.")
        if pending := list_replacements(state.registry()).get(name):
            st.info(effect_of_renaming(pending, f"**{escape(name)}**"))
        confirmed = st.form_submit_button("Rename", type="primary")
    if confirmed:
        with showing_errors():
            rename_corpus(state.registry(), name, new)
            st.rerun()


@st.dialog("Delete a corpus")
def _delete(name: str, corpus_id: int) -> None:
    st.markdown(
        f"This deletes **{escape(name)}**: its results under every protocol, and all that is "
        "stored of its text. It cannot be undone. Your own files are not touched."
    )
    if pending := list_replacements(state.registry()).get(name):
        st.info(effect_of_deleting(pending, f"**{escape(name)}**"))
    _on_confirming("Delete for good", lambda: delete_corpus(state.registry(), name, corpus_id))


@st.dialog("Discard a replacement")
def _discard(name: str) -> None:
    st.markdown(
        f"This removes the replacement for **{escape(name)}**, with all that is stored of it. "
        "The corpus that you have now stays as it is."
    )
    _on_confirming("Discard it", lambda: discard_replacement(state.registry(), name))


def _on_confirming(label: str, act: Callable[[], None]) -> None:
    with st.container(horizontal=True):
        if st.button("Keep it"):
            st.rerun()
        confirmed = st.button(label, type="primary")
    if confirmed:
        with showing_errors():
            act()
            st.rerun()


def show_import() -> None:
    st.caption(
        "A bundle holds the results that a colleague saved on their Export page, and none of "
        "their documents. Imported corpora are ranked beside yours."
    )
    bundle = st.file_uploader("Results bundle", label_visibility="collapsed")
    if bundle is None:
        return
    name = st.text_input("Name (optional)", placeholder="As in the bundle", width=400)
    if st.button("Import", type="primary"):
        from textgauge.registry.bundles.transfer import import_bundle

        with showing_errors():
            if added := import_bundle(state.registry(), bundle, name=name or None):
                st.success(f"Imported {escape(', '.join(added))}.")
            else:
                st.info("You have all of these results already.")
