"""Method: the manual's own pages on the method, and those that they link to."""

import re
from importlib.resources import files

import streamlit as st

from textgauge.dashboard import address
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.text import TEXT_WIDTH

_METHODS = {"whole-task": "Whole task", "method": "Per class"}  # by the name of the file
_MANUAL = files("textgauge.docs")
# A link or image that points into the repository, and not to the web or within the page.
_LOCAL_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!https?:|#)([^)#\s]+)(#[^)\s]*)?\)")


def show() -> None:
    pages = {
        file.name.removesuffix(".md") for file in _MANUAL.iterdir() if file.name.endswith(".md")
    }
    st.title("Method", anchor=False)
    linked = {name: _read(name)[0] for name in address.asked("doc") if name in pages}
    name, tab = controls.tabs("doc", _METHODS | linked | _METHODS)
    text = _LOCAL_LINK.sub(lambda link: _within_dashboard(link, pages), _read(name)[1])
    tab.markdown(text, width=TEXT_WIDTH)


def _read(name: str) -> tuple[str, str]:
    """A page's title and its text."""
    title, _, text = _MANUAL.joinpath(f"{name}.md").read_text(encoding="utf-8").partition("\n")
    return title.removeprefix("# "), text


def _within_dashboard(link: re.Match[str], pages: set[str]) -> str:
    """Only the manual's text is installed, so a link to any other file becomes plain words."""
    is_image, words, file, section = link.groups("")
    if (name := file.removesuffix(".md")) not in pages:
        return "" if is_image else words
    return f"[{words}]({address.link('/method', doc=name)}{section})"
