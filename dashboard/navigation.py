"""The table of pages, and the ways from one to another."""

from importlib import import_module
from typing import NamedTuple, NoReturn

import streamlit as st

from textgauge.dashboard import address


class PageEntry(NamedTuple):
    title: str
    icon: str


# Each page is the module of its name in dashboard.views.
SECTIONS = {
    "": {
        "leaderboard": PageEntry("Leaderboard", "leaderboard"),
        "corpus": PageEntry("Corpus", "library_books"),
        "problem": PageEntry("Problem", "show_chart"),
        "add_corpus": PageEntry("Add a corpus", "upload"),
        "export": PageEntry("Export", "download"),
        "method": PageEntry("Method", "menu_book"),
    },
    "Findings": {
        "findings": PageEntry("Across corpora", "insights"),
        "instances_features": PageEntry("Instances and features", "scatter_plot"),
        "support_vectors": PageEntry("Support vectors", "straighten"),
        "feedback": PageEntry("Feature feedback", "thumbs_up_down"),
        "replication": PageEntry("Replication", "fact_check"),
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


def link_to(corpus: str, problem: str | None = None, **parameters: str | None) -> str:
    """The address of a corpus's page, or of one of its problems'."""
    if problem is None:
        return address.link("/corpus", corpus=corpus, **parameters)
    return address.link("/problem", of=corpus, problem=problem, **parameters)


def open_corpus(corpus: str, problem: str | None = None, **parameters: str | None) -> NoReturn:
    """Leave this page for a corpus or a problem, with parameters such as `protocol` or `tab`."""
    address.go(link_to(corpus, problem, **parameters))
