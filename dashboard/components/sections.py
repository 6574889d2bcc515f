"""Sections on a page. All their text is escaped here, so no section need think of Markdown."""

from functools import partial
from typing import assert_never

import pandas as pd
import streamlit as st

from textgauge.dashboard import address
from textgauge.dashboard.components.downloads import chart_menu
from textgauge.dashboard.components.grid import FIRST_ROWS, draw_table, show_table
from textgauge.dashboard.components.text import TEXT_WIDTH, escape
from textgauge.dashboard.navigation import link_to, open_corpus
from textgauge.reports.blocks import (
    Command,
    CorpusLink,
    Entry,
    Fact,
    Facts,
    Figure,
    Folded,
    Heading,
    Metric,
    Metrics,
    Section,
    ShownTable,
    SideBySide,
    Span,
    Strong,
    Text,
    TextTable,
    WebAddress,
)
from textgauge.reports.charts.drawing import specify
from textgauge.reports.charts.style import PICK

_ALERTS = {"info": st.info, "good": st.success, "warning": st.warning, "bad": st.error}
_BADGES = {"yes": ("green", "check"), "partly": ("orange", "remove"), "no": ("red", "close")}
_NO_VERDICT = ("gray", "question_mark")


def draw(section: Section, *, key: str = "", protocol: str | None = None) -> None:
    """`key` tells apart the figures of a section that a page has more than once. `protocol` is
    that of the pages which they lead to, if it is not the visitor's.
    """
    inner = partial(draw, key=key, protocol=protocol)
    for block in section:
        match block:
            case Heading(words):
                st.subheader(escape(words), anchor=False)
            case Text():
                _draw_text(block)
            case Metrics(metrics):
                with st.container(horizontal=True):
                    for metric in metrics:
                        _draw_metric(metric)
            case Facts(facts):
                for fact in facts:
                    _draw_fact(fact)
            case ShownTable():
                _draw_table(block)
            case TextTable(headings, rows):
                cells = [[_entry(entry) for entry in row] for row in rows]
                frame = pd.DataFrame(cells, columns=[*map(escape, headings)])
                st.table(frame, border="horizontal", hide_index=True)
            case Figure():
                _draw_figure(block, key, protocol)
            case SideBySide(parts):
                for column, part in zip(st.columns(len(parts), gap="large"), parts, strict=True):
                    with column:
                        inner(part)
            case Folded(title, folded):
                with st.expander(escape(title)):
                    inner(folded)
            case _:
                assert_never(block)


def _markdown(span: Span) -> str:
    match span:
        case Strong():
            return f"**{escape(span)}**"
        case Command() if "`" not in span:
            return f"`{' '.join(span.split())}`"
        case WebAddress():
            return f"<{span}>"
        case CorpusLink(words, corpus, tab):
            return f"[{escape(words)}]({link_to(corpus, tab=tab)})"
    return escape(span) or " "


def _draw_text(text: Text) -> None:
    if not text.parts:
        return
    paragraph = "".join(map(_markdown, text.spans()))
    match text.look:
        case "plain":
            st.markdown(paragraph, width=TEXT_WIDTH)
        case "answer":
            st.markdown(_markdown(Strong(text)), width=TEXT_WIDTH)
        case "small":
            st.caption(paragraph, width=TEXT_WIDTH)
        case "list":
            st.markdown("\n".join(f"- {_markdown(part)}" for part in text.parts))
        case "tags":
            st.markdown(" ".join(f":gray-badge[{escape(word)}]" for word in text.parts))
        case "code":
            st.code("\n".join(map(str, text.parts)), language=None, wrap_lines=True)
        case tone:
            _ALERTS[tone](paragraph)


def _draw_metric(metric: Metric) -> None:
    st.metric(
        escape(metric.title),
        escape(metric.value),
        delta_description=escape(metric.detail) or None,
        help=escape(metric.definition) or None,
        border=True,
        height="stretch",
    )


def _draw_fact(fact: Fact) -> None:
    statement = f"{_markdown(Strong(fact.title))}  \n{_markdown(fact.words)}"
    if fact.tone == "plain":
        st.markdown(statement, width=TEXT_WIDTH)
    else:
        _ALERTS[fact.tone](statement)
    if fact.examples:
        with st.expander("Examples", type="compact"):
            _draw_text(Text(*map(str, fact.examples), look="code"))


def _draw_table(shown: ShownTable) -> None:
    link = partial(link_to, tab=shown.tab) if shown.linked else None
    first, bar, captioned = shown.first or FIRST_ROWS, shown.bar, shown.captioned
    if shown.tools:
        show_table(shown.table, first=first, bar=bar, link=link, captioned=captioned)
    else:
        draw_table(shown.table, most=first, bar=bar, link=link, captioned=captioned)


def _entry(entry: Entry) -> str:
    lines = [escape(entry.words), *(f":small[:gray[{escape(w)}]]" for w in entry.small_print)]
    if entry.verdict:
        colour, icon = _BADGES.get(entry.verdict, _NO_VERDICT)
        lines.insert(0, f":{colour}-badge[:material/{icon}: {escape(entry.verdict.capitalize())}]")
    return "  \n".join(filter(None, lines))


def _draw_figure(figure: Figure, key: str, protocol: str | None) -> None:
    """With its download menu. A click on a mark opens its corpus or problem."""
    if (chart := figure.chart) is None:
        return
    name, spec = "-".join(filter(None, [figure.name, key])), specify(chart)
    caption = figure.caption
    if is_clickable := "params" in spec:
        marks = "class" if "problem" in spec["params"][0]["select"]["fields"] else "corpus"
        caption += f" Click a {marks} to open it."
    event = st.vega_lite_chart(
        spec=spec,
        width="stretch",
        key=f"chart-{name}-{address.current().departures}",  # forgets the click that led away
        on_select="rerun" if is_clickable else "ignore",
    )
    with st.container(horizontal=True, horizontal_alignment="right", key=f"tools-chart-{name}"):
        if caption:
            st.caption(escape(caption))
        chart_menu(chart, name)
    picked = event["selection"].get(PICK) if is_clickable else None  # type: ignore[index]
    if picked and (corpus := picked[0].get("corpus")):
        open_corpus(corpus, picked[0].get("problem"), tab=figure.tab, protocol=protocol)
