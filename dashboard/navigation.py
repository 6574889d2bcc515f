"""The table of pages, and the ways from one to another."""

from importlib import import_module
from typing import Literal, NamedTuple, NoReturn

import streamlit as st


class Entry(NamedTuple):
    title: str
    icon: str
    settings: Literal["all", "unfiltered", "none"] = "all"  # which of the sidebar's apply


# Each page is the module of its name in dashboard.views.
SECTIONS = {
    "": {
        "leaderboard": Entry("Leaderboard", "leaderboard"),
        "corpus": Entry("Corpus", "library_books", "unfiltered"),
        "problem": Entry("Problem", "show_chart", "unfiltered"),
        "add_corpus": Entry("Add a corpus", "upload", "none"),
        "export": Entry("Export", "download"),
        "method": Entry("Method", "menu_book", "none"),
    },
    "Findings": {
        "instances_features": Entry("Instances and features", "scatter_plot"),
        "support_vectors": Entry("Support vectors", "straighten"),
        "feedback": Entry("Feature feedback", "thumbs_up_down"),
        "replication": Entry("Replication", "fact_check", "none"),
    },
}
PAGES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


def page(name: str) -> st.Page:
    """The page at `/name`. Its module is imported when it is first shown."""
    return st.Page(
        lambda: import_module(f"dashboard.views.{name}").show(),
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
