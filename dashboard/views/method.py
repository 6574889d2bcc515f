"""Method: what the numbers mean, and where they stop meaning it."""

from pathlib import Path

import streamlit as st


def show() -> None:
    st.title("Method")
    st.markdown(Path(__file__).with_suffix(".md").read_text(encoding="utf-8"), width=860)
