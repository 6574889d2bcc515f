"""The visitor's corpora: opening, renaming and deleting them, and importing another's results."""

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
from textgauge.registry.store.corpora import delete_corpus, list_corpora, rename_corpus
from textgauge.registry.store.names import MAX_NAME_LENGTH


def show_corpora() -> None:
    mine = [study for study in list_corpora(state.registry()) if study["origin"] != "reference"]
    if not mine:
        st.info("You have no corpora yet. Those that you score or import will be listed here.")
    for name, studies in groupby(mine, itemgetter("corpus")):
        _show_corpus(name, list(studies))


def _show_corpus(name: str, studies: list[dict[str, Any]]) -> None:
    first, protocols = studies[0], [study["protocol"] for study in studies]
    badges = {
        ":violet-badge[Imported]": first["origin"] == "imported",
        ":orange-badge[Partly scored]": not all(study["complete"] for study in studies),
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


@st.dialog("Rename a corpus")
def _rename(name: str) -> None:
    with st.form("rename", border=False):
        new = st.text_input("New name", name, max_chars=MAX_NAME_LENGTH)
        st.caption("Links to the old name will stop working.")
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
    with st.container(horizontal=True):
        if st.button("Keep it"):
            st.rerun()
        confirmed = st.button("Delete for good", type="primary")
    if confirmed:
        with showing_errors():
            delete_corpus(state.registry(), name, corpus_id)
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
