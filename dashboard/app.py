"""The dashboard's entry script: the frame around every page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from textgauge.bench.wording import listed
from textgauge.dashboard import address
from textgauge.dashboard.components.text import escape, explain
from textgauge.dashboard.navigation import SECTIONS, page
from textgauge.reports.html import tables

FOLDER = Path(__file__).parent


def show() -> None:
    pages = {section: [page(name) for name in names] for section, names in SECTIONS.items()}
    current = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{current.title} · textgauge")
    unseen, notices = st.container(key="hidden-address"), st.empty()
    with unseen:
        address.begin(f"/{current.url_path}")
    try:
        current.run()
    except Exception as error:
        st.error(explain(error), icon=":material/error:")
        return
    with unseen:
        unknown = address.finish()
    show_notices(notices, unknown)


def show_notices(place: Any, unknown: Sequence[str]) -> None:
    """Say which parameters of the address had no effect."""
    refused = address.current().refused
    lines = list(refused.values())
    if unknown:
        lines.append(f"This view has no use for {listed([f'“{n}”' for n in unknown])} in the link.")
    if lines:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.warning("  \n".join(map(escape, lines)), icon=":material/link_off:")
            st.button("Dismiss", on_click=forget, args=[list(refused)])


def forget(parameters: Sequence[str]) -> None:
    for name in parameters:
        address.put(name, [])


icon = (FOLDER / "icon.svg").read_text()
st.set_page_config(page_icon=icon, layout="wide")
st.html(FOLDER / "style.css")
st.html(tables.STYLE)
st.logo((FOLDER / "logo.svg").read_text())
show()
