"""Method: the manual's own pages on the method, and those that they link to."""

import re
from importlib.resources import files

import streamlit as st

from textgauge.dashboard import address
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.text import TEXT_WIDTH

_METHODS = {"whole-task": "Whole task", "method": "Per class"}  # by the name of the file
_MANUAL = files("textgauge.docs")
# A link or image that points into the repository, and not to the web.
_LOCAL_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)")
_HEADING = re.compile(r"^(##+) (.+)$", re.MULTILINE)


def show() -> None:
    pages = {
        file.name.removesuffix(".md") for file in _MANUAL.iterdir() if file.name.endswith(".md")
    }
    st.title("Method", anchor=False)
    linked = {name: _read(name)[0] for name in address.asked("doc") if name in pages}
    name, tab = controls.tabs("doc", _METHODS | linked | _METHODS)
    text = _LOCAL_LINK.sub(lambda link: _within_dashboard(link, pages), _read(name)[1])
    opening, *sections = _HEADING.split(text)
    with tab, st.container(width=TEXT_WIDTH):
        st.markdown(opening)
        for level, title, body in zip(*[iter(sections)] * 3, strict=True):
            (st.header if level == "##" else st.subheader)(title, anchor=_anchor(title))
            st.markdown(body)


def _anchor(words: str) -> str:
    """GitHub's, which the manual's links use, less the letters that an address would encode."""
    return re.sub("[^a-z0-9_-]", "", words.lower().replace(" ", "-"))


def _read(name: str) -> tuple[str, str]:
    """A page's title and its text."""
    title, _, text = _MANUAL.joinpath(f"{name}.md").read_text(encoding="utf-8").partition("\n")
    return title.removeprefix("# "), text


def _within_dashboard(link: re.Match[str], pages: set[str]) -> str:
    """Only the manual's text is installed, so a link to any other file becomes plain words."""
    is_image, words, file, section = link.groups("")
    section = section and f"#{_anchor(section)}"
    if not file:
        return f"[{words}]({section})"
    if (name := file.removesuffix(".md")) not in pages:
        return "" if is_image else words
    return f"[{words}]({address.link('/method', doc=name)}{section})"
