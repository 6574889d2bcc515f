"""The table of pages, and the ways from one to another."""

from importlib import import_module
from typing import Literal, NamedTuple, NoReturn

import streamlit as st


class PageEntry(NamedTuple):
    title: str
    icon: str
    settings: Literal["all", "unfiltered", "none"] = "all"  # which of the sidebar's apply


# Each page is the module of its name in dashboard.views.
SECTIONS = {
    "": {
        "leaderboard": PageEntry("Leaderboard", "leaderboard"),
        "corpus": PageEntry("Corpus", "library_books", "unfiltered"),
        "problem": PageEntry("Problem", "show_chart", "unfiltered"),
        "add_corpus": PageEntry("Add a corpus", "upload", "none"),
        "export": PageEntry("Export", "download"),
        "method": PageEntry("Method", "menu_book", "none"),
    },
    "Findings": {
        "instances_features": PageEntry("Instances and features", "scatter_plot"),
        "support_vectors": PageEntry("Support vectors", "straighten"),
        "feedback": PageEntry("Feature feedback", "thumbs_up_down"),
        "replication": PageEntry("Replication", "fact_check", "none"),
    },
}
PAGES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


def page(name: str) -> st.Page:
    """The page at `/name`. Its module is imported when it is first shown."""
    return st.Page(
        lambda: import_module(f"textgauge.dashboard.views.{name}").show(),
        title=PAGES[name].title,
        icon=f":material/{PAGES[name].icon}:",
        url_path=name.replace("_", "-"),
        default=name == "leaderboard",
    )


def open_corpus(
    corpus: str, problem: str | None = None, *, protocol: str | None = None
) -> NoReturn:
    """Leave this page for a corpus, or for one of its problems."""
    if protocol is not None:  # from a page without the sidebar, whose choice this overrides
        st.session_state["protocol"] = protocol
    if problem is None:
        st.switch_page(page("corpus"), query_params={"corpus": corpus})
    st.switch_page(page("problem"), query_params={"of": corpus, "problem": problem})
