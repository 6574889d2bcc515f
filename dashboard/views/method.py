"""Method: the manual's own page, and the pages that it links to."""

import re
from importlib.resources import files

import streamlit as st

from textgauge.dashboard import address
from textgauge.dashboard.components.widgets import TEXT_WIDTH

METHOD = "method"
_MANUAL = files("textgauge.docs")
# A link or image that points into the repository, and not to the web or within the page.
_LOCAL_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!https?:|#)([^)#\s]+)(#[^)\s]*)?\)")


def show() -> None:
    pages = {
        file.name.removesuffix(".md") for file in _MANUAL.iterdir() if file.name.endswith(".md")
    }
    name = (address.read("doc") or [METHOD])[-1]
    if name not in pages:
        address.refuse("doc", f"The manual has no page “{name}”.")
        name = METHOD
    if name != METHOD:
        st.markdown(f"[← Method]({address.link('/method')})")
    text = _MANUAL.joinpath(f"{name}.md").read_text(encoding="utf-8")
    st.markdown(
        _LOCAL_LINK.sub(lambda link: _within_dashboard(link, pages), text), width=TEXT_WIDTH
    )


def _within_dashboard(link: re.Match[str], pages: set[str]) -> str:
    """Only the manual's text is installed, so a link to any other file becomes plain words."""
    is_image, words, file, section = link.groups("")
    if (name := file.removesuffix(".md")) not in pages:
        return "" if is_image else words
    return f"[{words}]({address.link('/method', doc=name)}{section})"
