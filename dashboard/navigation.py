"""The table of pages, and the ways from one to another."""

from importlib import import_module
from typing import NoReturn

import streamlit as st

from textgauge.dashboard import address

# Each page is the module of its name in dashboard.views. Here are its title and icon.
SECTIONS = {
    "": {
        "leaderboard": ("Leaderboard", "leaderboard"),
        "corpus": ("Corpus", "library_books"),
        "problem": ("Problem", "show_chart"),
        "add_corpus": ("Add a corpus", "upload"),
        "export": ("Export", "download"),
        "method": ("Method", "menu_book"),
    },
    "Findings": {
        "findings": ("Across corpora", "insights"),
        "instances_features": ("Instances and features", "scatter_plot"),
        "support_vectors": ("Support vectors", "straighten"),
        "feedback": ("Feature feedback", "thumbs_up_down"),
        "replication": ("Replication", "fact_check"),
    },
}
PAGES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


def page(name: str) -> st.Page:
    """The page at `/name`. Its module is imported when it is first shown."""
    title, icon = PAGES[name]
    return st.Page(
        lambda: import_module(f"textgauge.dashboard.views.{name}").show(),
        title=title,
        icon=f":material/{icon}:",
        url_path=name.replace("_", "-"),
        default=name == "leaderboard",
    )


def link_to(corpus: str, problem: str | None = None, **parameters: str | None) -> str:
    """The address of a corpus's page, or of one of its problems'."""
    if problem is None:
        return address.link("/corpus", corpus=corpus, **parameters)
    return address.link("/problem", of=corpus, problem=problem, **parameters)


def open_corpus(corpus: str, problem: str | None = None, **parameters: str | None) -> NoReturn:
    """Leave this page for a corpus or a problem, with parameters such as `protocol` or `tab`."""
    address.go(link_to(corpus, problem, **parameters))
