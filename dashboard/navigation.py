"""The table of pages, and the ways from one to another."""

from importlib import import_module
from typing import NoReturn

import streamlit as st

# section: {module in dashboard.views: (title, icon)}
SECTIONS = {
    "Browse": {
        "leaderboard": ("Leaderboard", "leaderboard"),
        "corpus": ("Corpus", "library_books"),
    },
    "Understand": {
        "instances_features": ("Instances and features", "scatter_plot"),
        "support_vectors": ("Support vectors", "straighten"),
        "feedback": ("Feature feedback", "thumbs_up_down"),
        "replication": ("Replication", "fact_check"),
        "method": ("Method", "menu_book"),
    },
    "Your work": {
        "add_corpus": ("Add a corpus", "upload"),
        "export": ("Export", "download"),
    },
}
PAGES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


def page(name: str) -> st.Page:
    """The page at `/name`. Its module is imported when it is first shown."""
    title, icon = PAGES[name]
    return st.Page(
        lambda: import_module(f"dashboard.views.{name}").show(),
        title=title,
        icon=f":material/{icon}:",
        url_path=name.replace("_", "-"),
        default=name == "leaderboard",
    )


def open_corpus(corpus: str, problem: str | None = None) -> NoReturn:
    """Leave this page for a corpus, or for one of its problems."""
    address = {"corpus": corpus}
    if problem is not None:
        address |= {"tab": "Problems", "problem": problem}
    st.switch_page(page("corpus"), query_params=address)
