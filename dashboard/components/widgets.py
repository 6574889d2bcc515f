"""The top of a browsing page, and the controls that several pages have."""

from collections.abc import Collection, Sequence
from typing import Any

import streamlit as st

from textgauge.dashboard import address
from textgauge.dashboard.components import controls, settings
from textgauge.dashboard.components.text import TEXT_WIDTH
from textgauge.dashboard.navigation import page
from textgauge.dashboard.server import access
from textgauge.registry.queries import Results
from textgauge.reports.charts.style import PALETTE
from textgauge.reports.columns import describe
from textgauge.reports.selecting import FEATURED_CORPORA

MAX_OVERLAID = len(PALETTE) - 1  # curves, beside the page's own


def open_page(title: str, question: str, *, filters: bool = True) -> Results | None:
    """Draw the top of a page. Returns the results that the visitor has chosen, if there are any."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False)
        results = settings.choose_results()
    st.markdown(question, width=TEXT_WIDTH)
    settings.show_changes(results)
    if filters and len(results.corpora()):
        with st.container(horizontal=True):
            results = settings.filter_corpora(results)
    return results if has_corpora(results) else None


def has_corpora(results: Results) -> bool:
    """Whether there is anything to show. If not, says what to do."""
    if len(results.corpora()):
        return True
    if len(results.protocols()):
        st.info("No corpus matches. Set a filter back to “All”.")
        return False
    st.info("No corpus has been scored yet.")
    if access.can_write():
        st.page_link(page("add_corpus"), label="Add a corpus, or try the sample")
    return False


def open_corpus_page(
    title: str, name: str, resets: Sequence[str]
) -> tuple[Results, str, Any] | None:
    """Draw the choice of a corpus, as the parameter `name`, unless there is no corpus to choose.

    Returns the results, the corpus, and a place for one more control.
    """
    with st.container(horizontal=True, vertical_alignment="bottom", key="choices"):
        choices = st.container(horizontal=True)
        results = settings.choose_results()
    if results.corpora().empty:
        st.title(title, anchor=False)
        has_corpora(results)
        return None
    with choices:
        corpus = _choose_corpus(results, name, resets)
    settings.show_changes(results)
    return results.for_corpus(corpus), corpus, choices


def _choose_corpus(results: Results, name: str, resets: Sequence[str]) -> str:
    """At first the corpus last looked at, else one of the user's own."""
    corpora = results.corpora()
    options = corpus_options(results)
    own = corpora.loc[corpora["origin"] != "reference", "corpus"]
    likely = [corpus for corpus in (*own, *FEATURED_CORPORA, *options) if corpus in options]
    if not address.asked(name):
        last = st.session_state.get("last_corpus")
        address.put(name, [last if last in options else likely[0]])
    chosen = controls.select("Corpus", name, options, likely[0], resets=resets, pin=True, width=320)
    st.session_state["last_corpus"] = chosen
    return chosen


def corpus_options(results: Results, among: Collection[str] | None = None) -> dict[str, str]:
    """Each corpus's title by its name, in the order of the titles."""
    corpora = results.corpora()
    if among is not None:
        corpora = corpora[corpora["corpus"].isin(among)]
    titles = zip(corpora["corpus"], corpora["title"], strict=True)
    return dict(sorted(titles, key=lambda pair: pair[1].casefold()))


def choose_column(label: str, columns: Sequence[str], name: str, **look: Any) -> str:
    labels = {column: describe(column).label for column in columns}
    return controls.select(label, name, labels, **look)


def wants_table() -> bool:
    """Draw the switch that adds a table below a chart."""
    return controls.toggle("Show as a table too", "numbers")


def search_box(name: str, hint: str) -> str:
    icon, width = ":material/search:", settings.FILTER_WIDTH
    return controls.text("Search", name, placeholder=hint, icon=icon, live=True, width=width)
