"""Sections in the Markdown of GitHub and the Hugging Face hub. Figures are left out."""

import html
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import assert_never

from textgauge.reports.blocks import (
    Block,
    Command,
    Fact,
    Facts,
    Figure,
    Folded,
    Heading,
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
from textgauge.reports.cells import legend, marked_columns, rows_left_out
from textgauge.reports.formats.markdown import escape, pipe_table

FIRST_ROWS = 20
# What would begin a heading, a list or a rule, if it stood first on its line.
_OPENING = re.compile(r"^(\d*)((?<!\d)[#+=-]|(?<=\d)[.)](?=\s|$))")


def section_markdown(section: Section, level: int = 3) -> str:
    """`level` is that of its headings. One that stood only over figures is left out too."""
    shown = [(block, text) for block in section if (text := _block(block, level))]
    return "\n\n".join(
        text
        for (block, text), (following, _) in zip_longest(shown, shown[1:], fillvalue=(None, ""))
        if not (isinstance(block, Heading) and isinstance(following, Heading | None))
    )


def heading_markdown(words: str, level: int) -> str:
    return "#" * level + " " + escape(words).replace("#", r"\#")


def _block(block: Block, level: int) -> str:
    match block:
        case Heading(words):
            return heading_markdown(words, level)
        case Text():
            return _text(block)
        case Metrics(metrics):
            values = [m.value + f" ({m.detail})" * bool(m.detail) for m in metrics]
            return _rows([m.title for m in metrics], [values]) if metrics else ""
        case Facts(facts):
            return "\n".join(map(_fact, facts))
        case ShownTable():
            return _table(block)
        case TextTable(headings, rows):
            return _rows(headings, [[*map(str, row)] for row in rows])
        case Folded(title, section):
            summary = f"<summary>{html.escape(' '.join(title.split()))}</summary>"
            return f"<details>\n{summary}\n\n{section_markdown(section, level + 1)}\n\n</details>"
        case SideBySide(parts):
            return "\n\n".join(filter(None, (section_markdown(part, level) for part in parts)))
        case Figure():
            return ""
        case _:
            assert_never(block)


def _span(span: Span) -> str:
    match span:
        case Strong():
            return f"**{escape(span).strip()}**"
        case Command() if "`" not in span:
            return f"`{' '.join(span.split())}`"
        case WebAddress():
            return f"<{span}>"
    return escape(str(span))


def _line(markdown: str) -> str:
    return _OPENING.sub(r"\1\\\2", markdown.strip())


def _text(text: Text) -> str:
    if not text.parts:
        return ""
    paragraph = _line("".join(map(_span, text.spans())))
    match text.look:
        case "answer":
            return _span(Strong(text))
        case "list":
            return "\n".join(f"- {_line(_span(part))}" for part in text.parts)
        case "code":
            code = "\n".join(map(str, text.parts))
            fence = max(["``", *re.findall("`+", code)], key=len) + "`"
            return f"{fence}\n{code}\n{fence}"
        case "warning" | "bad":
            return f"> {paragraph}"
    return paragraph


def _fact(fact: Fact) -> str:
    examples = "".join(f"\n  - {_line(escape(example))}" for example in fact.examples)
    return f"- {_span(Strong(fact.title))}: {_span(fact.words)}{examples}"


def _table(shown: ShownTable) -> str:
    table, count = shown.table, shown.first or FIRST_ROWS
    columns = marked_columns(table.head(count))
    notes = " ".join(rows_left_out(table, count) + legend(columns))
    parts = _line(escape(table.caption)) * shown.captioned, pipe_table(columns), escape(notes)
    return "\n\n".join(filter(None, parts))


def _rows(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(escape, line))} |" for line in lines)
