"""Step one: files, a folder, or the sample."""

from typing import Literal

import streamlit as st

from textgauge.dashboard.components.adding.draft import Draft
from textgauge.dashboard.components.adding.upload import Upload

FILES, FOLDER, SAMPLE = "Files", "A folder", "Try the sample"
_ADVICE = {
    FILES: "Drop a table with a text and a label in each row (CSV, Excel, JSON Lines, Parquet and "
    "more), or a zip of one folder for each class. Training and test files go in together. "
    "Rows without a label are welcome: you can label them in rounds.",
    FOLDER: "One folder for each class, with one file for each document. "
    "With more than a few hundred files, a zip is much quicker.",
    SAMPLE: "The docstrings of the SciPy on this machine, labelled by subpackage.",
}


def choose_source() -> Draft | None:
    round_ = st.session_state.get("upload_round", 0)
    kind = st.segmented_control(
        "Source",
        list(_ADVICE),
        default=FILES,
        required=True,
        key=f"source-{round_}",
        label_visibility="collapsed",
    )
    st.caption(_ADVICE[kind or FILES])
    files = []
    if kind != SAMPLE:
        several: Literal[True, "directory"] = "directory" if kind == FOLDER else True
        files = st.file_uploader(
            f"Upload {str(kind).lower()}",
            accept_multiple_files=several,
            key=f"upload-{round_}-{kind}",
            label_visibility="collapsed",
        )
        if not files:
            _forget_draft()
            return None
    identity = [file.file_id for file in files]
    if st.session_state.get("draft", [None])[0] != identity:
        upload = Upload([(f.name, f.getvalue()) for f in files]) if files else Upload.sample()
        st.session_state["draft"] = identity, Draft(upload)
    return st.session_state["draft"][1]


def clear_source() -> None:
    """An uploader can be emptied only by giving it a new key."""
    st.session_state["upload_round"] = st.session_state.get("upload_round", 0) + 1
    _forget_draft()


def entries() -> dict[str, str | None]:
    """The name, language and domain that the visitor has given. They stay while any file does."""
    return st.session_state.setdefault("entries", {})


def _forget_draft() -> None:
    st.session_state.pop("draft", None)
    entries().clear()
