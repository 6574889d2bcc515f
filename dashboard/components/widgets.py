"""The parts that the browsing pages are built from."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.dashboard import address
from textgauge.dashboard.components import controls, settings
from textgauge.dashboard.components.downloads import chart_menu
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import open_corpus, page
from textgauge.dashboard.server import access
from textgauge.registry.queries import Results
from textgauge.reports.charts import style
from textgauge.reports.charts.drawing import specify
from textgauge.reports.columns import (
    Row,
    describe,
    format_cell,
    format_column,
    format_interval,
    is_missing,
)

_FORECAST_SCORES = ("difficulty", "f1_1000")  # where there are under 1,000 labels
# These stand above curves of other learners, whose best F1 differs.
_CARD_TITLES = {"max_f1": "An SVM's best F1", "max_f1_all": "An SVM's best F1, all classes"}
TEXT_WIDTH = 860  # pixels of a line that is still easy to read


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


def not_scored(what: str, methods: str) -> None:
    st.info(f"There are no {what} here. To get them, score with `--methods {methods}`.")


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
    likely = [corpus for corpus in (*own, *style.FEATURED_CORPORA, *options) if corpus in options]
    if not address.asked(name):
        last = st.session_state.get("last_corpus")
        address.put(name, [last if last in options else likely[0]])
    chosen = controls.select("Corpus", name, options, likely[0], resets=resets, pin=True, width=320)
    st.session_state["last_corpus"] = chosen
    return chosen


def corpus_options(results: Results) -> dict[str, str]:
    """Each corpus's title by its name, in the order of the titles."""
    corpora = results.corpora()
    titles = zip(corpora["corpus"], corpora["title"], strict=True)
    return dict(sorted(titles, key=lambda pair: pair[1].casefold()))


def choose_column(label: str, columns: Sequence[str], name: str, **look: Any) -> str:
    labels = {column: describe(column).label for column in columns}
    return controls.select(label, name, labels, **look)


def define(column: str) -> str:
    """Markdown that says what a measure is."""
    return f"**{escape(describe(column).label)}:** {escape(describe(column).definition)}"


def show_metrics(row: Row, columns: Iterable[str]) -> None:
    """Each value under its plain name, with its interval, and its definition one hover away."""
    with st.container(horizontal=True):
        for name in columns:
            if is_missing(row[name]):
                continue
            column, interval = describe(name), format_interval(row, name)
            is_forecast = bool(row.get("forecast")) and name in _FORECAST_SCORES
            is_wide = len(set(interval.split(" to "))) > 1  # "3 to 3" says nothing
            st.metric(
                _CARD_TITLES.get(name, column.title) + " (forecast)" * is_forecast,
                format_cell(row, name).replace("at least", "≥"),
                delta_description=f"{80 if is_forecast else 95}%: {interval}" if is_wide else None,
                help=escape(column.definition),
                border=True,
                height="stretch",
            )


def show_sentences(*sentences: str) -> None:
    st.markdown(escape(" ".join(sentences)), width=TEXT_WIDTH)


def show_chart(
    chart: style.Chart | None, name: str, caption: str = "", **opening: str | None
) -> None:
    """Draw a chart with its download menu.

    A click on a mark opens its corpus or problem, with `opening` as parameters of the address.
    """
    if chart is None:
        return
    spec = specify(chart)
    is_clickable = "params" in spec
    event = st.vega_lite_chart(
        spec=spec,
        width="stretch",
        key=f"chart-{name}-{address.current().departures}",  # forgets the click that led away
        on_select="rerun" if is_clickable else "ignore",
    )
    with st.container(horizontal=True, horizontal_alignment="right", key=f"tools-chart-{name}"):
        if caption:
            st.caption(caption)
        chart_menu(chart, name)
    picked = event["selection"].get(style.PICK) if is_clickable else None  # type: ignore[index]
    if picked and picked[0].get("corpus"):
        open_corpus(picked[0]["corpus"], picked[0].get("problem"), **opening)


def search_box(name: str, hint: str) -> str:
    icon, width = ":material/search:", settings.FILTER_WIDTH
    return controls.text("Search", name, placeholder=hint, icon=icon, live=True, width=width)


def matching(frame: pd.DataFrame, columns: Sequence[str], typed: str) -> pd.DataFrame:
    """The rows in which every typed word occurs. A corpus is found by its name or its title."""
    if not (words := typed.casefold().split()):
        return frame
    cells = [format_column(frame, column) for column in columns if column in frame]
    texts = (" ".join(row).casefold() for row in zip(frame["corpus"], *cells, strict=True))
    return frame.loc[[all(word in text for word in words) for text in texts]]
