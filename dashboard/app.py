"""The dashboard's entry script: the frame around every page."""

import logging
from pathlib import Path

import streamlit as st

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.components import sidebar
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import PAGES, SECTIONS, page
from textgauge.dashboard.server import access
from textgauge.registry.queries import View

FOLDER = Path(__file__).parent
# Streamlit's own side margins would push the last columns of a table off a laptop's screen.
MARGINS = """<style>
.stMainBlockContainer { max-width: 1400px; padding-inline: clamp(1rem, 3vw, 2.5rem) }
</style>"""
UNEXPECTED = "This page could not be drawn. The dashboard's terminal shows the cause."


def show() -> None:
    pages = {section: [page(name) for name in names] for section, names in SECTIONS.items()}
    current = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{current.title} · textgauge")
    settings = next(entry.settings for entry in PAGES.values() if entry.title == current.title)
    with st.sidebar:
        view = View() if settings == "none" else sidebar.choose_view(filters=settings == "all")
    st.session_state["view"] = view
    current.run()


icon = (FOLDER / "icon.svg").read_text()
st.set_page_config(page_icon=icon, layout="wide", initial_sidebar_state=275)
st.html(MARGINS)
st.logo((FOLDER / "logo.svg").read_text(), icon_image=icon)
try:
    show()
except Exception as error:
    is_explained = isinstance(error, TextgaugeError) and access.is_private()  # it may name paths
    if not is_explained:
        logging.getLogger(__name__).exception("A page failed")
    st.error(escape(error) if is_explained else UNEXPECTED, icon=":material/error:")
