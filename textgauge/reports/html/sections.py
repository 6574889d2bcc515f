"""A section's blocks as elements, which `page.css` styles and `tables.js` lets a reader sort."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import assert_never

from textgauge.reports.blocks import (
    Block,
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
from textgauge.reports.cells import definitions, legend, marked_columns, notes, rows_left_out
from textgauge.reports.charts.style import Chart
from textgauge.reports.columns import format_column
from textgauge.reports.html.charts import drawn_chart
from textgauge.reports.html.tables import Link, heading_html, table_html
from textgauge.reports.selecting import TRAITS

FIRST_ROWS = 120
MAX_ROWS = 5000  # more would stall the browser
_FILTERED_FROM = 13  # rows


@dataclass(frozen=True)
class Renderer:
    """By default for a file that stands alone: its charts are drawn, and its names lead nowhere."""

    chart: Callable[[Chart], str] = drawn_chart
    link: Link | None = None
    level: int = 2  # of the headings

    def section(self, section: Section) -> str:
        return "\n".join(filter(None, map(self._block, section)))

    def _block(self, block: Block) -> str:
        inner = replace(self, level=self.level + 1).section
        match block:
            case Heading(words):
                return f"<h{self.level}>{escape(words)}</h{self.level}>"
            case Text():
                return self._text(block)
            case Metrics(metrics):
                return _element("dl", "metrics", map(_metric, metrics))
            case Facts(facts):
                return _element("dl", "facts", map(self._fact, facts))
            case ShownTable():
                return self._table(block)
            case TextTable():
                return _text_table(block)
            case Figure():
                return self._figure(block)
            case SideBySide(parts):
                return _element("div", "columns", (f"<div>{inner(part)}</div>" for part in parts))
            case Folded(title, section):
                return _folded(title, inner(section), "folded")
            case _:
                assert_never(block)

    def _span(self, span: Span) -> str:
        words = escape(str(span))
        match span:
            case Strong():
                return f"<strong>{words}</strong>"
            case Command():
                return f"<code>{words}</code>"
            case WebAddress():
                return f'<a href="{words}">{words}</a>'
            case CorpusLink() if self.link and (address := self.link(span.corpus)):
                return f'<a href="{escape(address)}">{words}</a>'
        return words

    def _text(self, text: Text) -> str:
        if text.look in ("list", "tags"):
            return _element("ul", text.look, (f"<li>{self._span(p)}</li>" for p in text.parts))
        if text.look == "code":
            return _element("pre", "code", [escape("\n".join(map(str, text.parts)))])
        return _element("p", text.look, map(self._span, text.spans()))

    def _fact(self, fact: Fact) -> str:
        examples = self._text(Text(*map(str, fact.examples), look="code"))
        title, words = escape(fact.title), self._span(fact.words)
        return f'<div class="{fact.tone}"><dt>{title}</dt><dd>{words}{examples}</dd></div>'

    def _figure(self, figure: Figure) -> str:
        if figure.chart is None:
            return ""
        caption = _element("figcaption", "small", [escape(figure.caption)])
        return f"<figure>{self.chart(figure.chart)}{caption}</figure>"

    def _table(self, shown: ShownTable) -> str:
        """All rows are in the page, so that a sort or a filter sees those that are not shown."""
        table, rows = shown.table, shown.table.head(MAX_ROWS)
        columns = marked_columns(rows)
        is_sortable = shown.tools and len(rows.frame) > 2
        traits = [format_column(rows.frame, trait) for trait in TRAITS if trait in rows.frame]
        grid = table_html(
            table,
            columns,
            heading=partial(heading_html, button='type="button"' if is_sortable else None),
            bar=shown.bar,
            link=self.link if shown.linked else None,
            keywords=map(" ".join, zip(*traits, strict=True)),
        )
        remarks = [
            f"{'; '.join(names)}: {note}" if names else note for note, names in notes(rows).items()
        ]
        key = self._text(Text(*definitions(columns), *remarks, look="list"))
        parts = [
            self._text(Text(table.caption * shown.captioned, look="small")),
            _filter(by_traits=bool(traits)) if len(rows.frame) >= _FILTERED_FROM else "",
            grid,
            self._text(Text(*rows_left_out(table, MAX_ROWS), *legend(columns), look="small")),
            key and _folded("What the columns mean" + ", and notes" * bool(remarks), key, "key"),
        ]
        return f'<div class="table" data-first="{shown.first or FIRST_ROWS}">{"".join(parts)}</div>'


def _element(tag: str, kind: str, content: Iterable[str]) -> str:
    """Nothing, if it would be empty."""
    inside = "".join(content)
    return inside and f'<{tag} class="{kind}">{inside}</{tag}>'


def _folded(title: str, content: str, kind: str) -> str:
    return f'<details class="{kind}"><summary>{escape(title)}</summary>{content}</details>'


def _filter(by_traits: bool) -> str:
    """Hidden until the script that makes it work has run."""
    hint = "Filter by name, language or kind of task" if by_traits else "Filter the rows"
    return f'<input type="search" placeholder="{hint}" aria-label="{hint}" hidden>'


def _metric(metric: Metric) -> str:
    return (
        f'<div title="{escape(metric.definition)}"><dt>{escape(metric.title)}</dt>'
        f"<dd>{escape(metric.value)} <small>{escape(metric.detail)}</small></dd></div>"
    )


def _text_table(table: TextTable) -> str:
    headings = "".join(f'<th scope="col">{escape(words)}</th>' for words in table.headings)
    rows = "".join(f"<tr>{''.join(map(_entry, row))}</tr>" for row in table.rows)
    content = f"<table><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>"
    return _element("div", "grid sentences", [content])


def _entry(entry: Entry) -> str:
    verdict = escape(entry.verdict)
    badge = verdict and f'<span data-verdict="{verdict}">{verdict.capitalize()}</span> '
    small_print = "".join(f" <small>{escape(words)}</small>" for words in entry.small_print)
    return f"<td>{badge}{escape(entry.words)}{small_print}</td>"
