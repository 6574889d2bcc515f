"""The parts that the browsing pages are built from."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.dashboard.components.downloads import chart_menu
from textgauge.dashboard.components.grid import show_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.navigation import open_corpus, page
from textgauge.dashboard.report.charts import style
from textgauge.dashboard.report.charts.drawing import specify
from textgauge.dashboard.report.columns import (
    describe,
    format_cell,
    format_column,
    format_interval,
    is_missing,
)
from textgauge.dashboard.report.table import Table
from textgauge.dashboard.server import access
from textgauge.registry.queries import Results

SCROLL_ABOVE = 700  # pixels of a chart's height


def has_corpora(results: Results) -> bool:
    """Whether there is anything to show. If not, says what to do."""
    if len(results.corpora()):
        return True
    if len(results.protocols()):
        st.info("No corpus matches. Clear the language or the domain in the sidebar.")
        return False
    st.info("No corpus has been scored yet.")
    if access.can_write():
        st.page_link(page("add_corpus"), label="Add a corpus, or try the sample")
    return False


def not_scored(what: str, methods: str) -> None:
    st.info(f"There are no {what} here. To get them, score with `--methods {methods}`.")


def tabs(names: Sequence[str], key: str = "tab") -> tuple[str, Any]:
    """The open tab's name and container, so that only its content is worked out."""
    drawn = st.tabs(names, key=key, on_change="rerun", bind="query-params")
    return next((name, tab) for name, tab in zip(names, drawn, strict=True) if tab.open)


def choose_name(label: str, names: Sequence[str], key: str, default: str) -> str:
    """A select box whose value is always in the address, so a link outlives a new default."""
    asked = st.session_state.get(key) or st.query_params.get(key)
    if asked not in names:
        if asked and key not in st.session_state:
            st.warning(f"There is no {label.lower()} {escape(asked)} under this protocol.")
        st.session_state[key] = default
    chosen = st.selectbox(label, names, index=None, key=key, bind="query-params")
    return chosen or default


def choose_corpus(results: Results, key: str) -> str:
    """At first the corpus last looked at, else one of the user's own."""
    corpora = results.corpora()
    names = sorted(corpora["corpus"], key=str.casefold)
    own = corpora.loc[corpora["origin"] != "reference", "corpus"]
    likely = [st.session_state.get("last_corpus", ""), *own, *style.FEATURED_CORPORA, *names]
    chosen = choose_name("Corpus", names, key, next(name for name in likely if name in names))
    st.session_state["last_corpus"] = chosen
    return chosen


def choose_column(label: str, columns: Sequence[str], key: str) -> str:
    return st.selectbox(
        label, columns, format_func=lambda name: describe(name).label, key=key, bind="query-params"
    )


def show_metrics(row: Mapping[str, Any], columns: Iterable[str]) -> None:
    """Each value under its plain name, with its interval, and its definition one hover away."""
    with st.container(horizontal=True):
        for name in columns:
            if not is_missing(row[name]):
                column, interval = describe(name), format_interval(row, name)
                if len(set(interval.split(" to "))) == 1:  # "3 to 3" says nothing
                    interval = ""
                st.metric(
                    f"{column.title} ({column.latex})" if column.latex else column.title,
                    format_cell(row, name).replace("at least", "≥"),
                    delta_description=f"95%: {interval}" if interval else None,
                    help=escape(column.definition),
                    border=True,
                    height="stretch",
                    width=184,
                )
    best, ceiling = row["max_f1"], row["ceiling"]
    if not is_missing(best) and not is_missing(ceiling) and f"{best:.2f}" != f"{ceiling:.2f}":
        st.caption(
            "Best F1 is an SVM's. Labels needed are counted with another learner, whose own best "
            f"is {ceiling:.2f}."
        )


def show_sentences(sentences: Sequence[str]) -> None:
    st.markdown(escape(" ".join(sentences)), width=900)


def show_chart(
    chart: style.Chart | None, name: str, caption: str = "", *, protocol: str | None = None
) -> None:
    """Draw a chart with its download menu. A click on a mark opens its corpus or problem."""
    if chart is None:
        return
    spec = specify(chart)
    is_clickable = "params" in spec
    with st.container(
        height=SCROLL_ABOVE if spec["height"] > SCROLL_ABOVE else "content", border=False
    ):
        event = st.vega_lite_chart(
            spec=spec,
            width="stretch",
            key=f"chart-{name}",
            on_select="rerun" if is_clickable else "ignore",
        )
    with st.container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center", wrap=False
    ):
        if caption:
            st.caption(caption)
        chart_menu(chart, name)
    picked = event["selection"].get(style.PICK) if is_clickable else None  # type: ignore[index]
    if picked and picked[0].get("corpus"):
        open_corpus(picked[0]["corpus"], picked[0].get("problem"), protocol=protocol)


def show_linked_table(table: Table, key: str | None = None) -> None:
    """A table in which a click opens the row's corpus or problem."""
    position = show_table(table, key=key, selectable=True)
    if position is not None:
        row = table.frame.iloc[position]
        open_corpus(row["corpus"], row.get("problem"))


def search(frame: pd.DataFrame, columns: Sequence[str], key: str) -> pd.DataFrame:
    """The rows in which every typed word occurs."""
    typed = st.text_input(
        "Search",
        placeholder="A class, a corpus or a word",
        icon=":material/search:",
        key=key,
        bind="query-params",
        width=420,
    )
    if not typed.split():
        return frame
    cells = zip(*(format_column(frame, column) for column in columns), strict=True)
    texts = (" ".join(row).casefold() for row in cells)
    words = typed.casefold().split()
    return frame.loc[[all(word in text for word in words) for text in texts]]
