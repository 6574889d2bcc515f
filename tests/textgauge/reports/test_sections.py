"""Blocks in each medium, and captions that follow their view."""

import html
import io
import re
import typing

import pytest
from markdown_it import MarkdownIt
from rich.console import Console
from streamlit.testing.v1 import AppTest

from tests.textgauge.reports.made_up import problem_table
from textgauge.dashboard.components.text import escape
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
    ShownTable,
    SideBySide,
    Strong,
    Text,
    TextTable,
)
from textgauge.reports.corpus.summary import first_answer, later_results
from textgauge.reports.figures import FIGURES
from textgauge.reports.html.sections import Renderer
from textgauge.reports.markdown import section_markdown
from textgauge.reports.tables import TABLES
from textgauge.reports.terminal.sections import print_section

MARKUP = "[red]**x** ![a](http://b) <i>"
LOOKS = ("plain", "answer", "small", "list", "tags", "info", "good", "warning", "bad")


def every_block(words):
    return [
        Heading(words),
        *(Text(words, look=look) for look in LOOKS),
        Text(Strong(words), CorpusLink(words, "name")),
        Metrics([Metric(words, words, words)]),
        Facts([Fact(words, words), Fact(words, words, tone="bad")]),
        ShownTable(problem_table([words])),
        TextTable([words], [[Entry(words, [words], "yes")]]),
        Figure("none", lambda: None),
        SideBySide([[Text(words)], []]),
        Folded(words, [Text(words)]),
    ]


def printed(section):
    console = Console(file=io.StringIO(), width=400)
    print_section(section, console)
    return console.file.getvalue()


def test_the_terminal_prints_every_block_as_typed():
    section = every_block(MARKUP + "\x1b[2J")
    assert set(map(type, section)) == set(typing.get_args(Block))
    text = printed(section)
    assert "\x1b" not in text and text.count(MARKUP) == text.count("<i>") == 26


def test_the_page_escapes_every_block():
    def script(words):
        from tests.textgauge.reports.test_sections import every_block
        from textgauge.dashboard.components.sections import draw

        draw(every_block(words))

    app = AppTest.from_function(script, args=(MARKUP,), default_timeout=60).run()
    assert not app.exception
    elements = [*app.subheader, *app.markdown, *app.caption, *app.info, *app.success]
    shown = [element.value for element in [*elements, *app.warning, *app.error, *app.metric]]
    shown += [app.metric[0].label, app.metric[0].proto.delta_description]
    shown += [app.expander[-1].label, *app.table[0].value, app.table[0].value.iloc[0, 0]]
    text = " ".join(shown)
    assert text.count(escape(MARKUP)) == 25 and "<i>" not in text + app.get("html")[0].proto.body


def test_html_and_markdown_show_every_block_as_typed():
    from_markdown = MarkdownIt("commonmark").enable("table").render
    section = every_block(MARKUP)
    for page in Renderer().section(section), from_markdown(section_markdown(section)):
        assert not re.search("<(i|img|a)[ >]", page)
        assert html.unescape(re.sub("<[^>]*>", "", page)).count(MARKUP) == 26


@pytest.mark.parametrize(
    "words", ["# a", "- a", "1. a", "2) a", "+ a", "---", "    a", "> a", "a\n# b"]
)
def test_no_words_begin_a_block_of_markdown(words):
    page = MarkdownIt().render(section_markdown([Text(words)]))
    assert page == f"<p>{html.escape(' '.join(words.split()))}</p>\n"


def test_the_terminal_never_makes_a_chart():
    assert printed([Figure("name", pytest.fail, "A caption.")]) == ""


def test_punctuation_follows_marked_words_without_a_space():
    text = Text("Run", Command("this"), ", and", "", Strong("that"), ".", "Then", ".net")
    assert str(text) == "Run this, and that. Then .net"


def test_the_two_parts_of_a_summary_have_no_sentence_in_common(whole):
    first, later = (printed(part(whole, "subtle")) for part in (first_answer, later_results))
    assert "Its difficulty is" in first and "With words and embeddings" in later
    assert not set(re.findall(r".+\.$", first, re.M)) & set(later.splitlines())


def test_a_caption_names_the_filters(results):
    english = results.with_view(language="English", domain="news")
    for caption in (
        TABLES["correlations"](english).caption,
        FIGURES["instances-features"].full_caption(english),
    ):
        assert caption.endswith("; language: English; domain: news.")


@pytest.mark.parametrize("choices", [{"descending": True}, {"sort": "corpus"}], ids=str)
def test_a_caption_states_no_order_that_the_rows_lack(whole, choices):
    for name, order in (("leaderboard", "easiest to hardest"), ("classes", "lowest F1 comes")):
        table = TABLES[name](whole)
        assert order in table.arrange(top=2).caption
        assert order not in table.arrange(**choices).caption


def test_a_caption_speaks_of_active_curves_only_if_they_are_drawn(whole):
    one, two = (whole.with_view(corpora=names) for names in (["subtle"], ["plain", "subtle"]))
    assert "actively" in FIGURES["task-curves"].full_caption(one)
    assert "actively" not in FIGURES["task-curves"].full_caption(two)
