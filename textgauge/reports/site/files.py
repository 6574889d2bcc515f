"""The site's files. They lie in one folder and link by name, so they work at any address."""

from collections.abc import Iterable
from functools import partial
from html import escape

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Section, Text
from textgauge.reports.corpus.overview import overview
from textgauge.reports.corpus.report import file_stem
from textgauge.reports.html.charts import live_chart, live_script
from textgauge.reports.html.page import page_html
from textgauge.reports.html.sections import Renderer
from textgauge.reports.questions import QUESTIONS
from textgauge.reports.selecting import shipped_names
from textgauge.reports.site.pages import PAGES

_SCRIPT = "textgauge-charts.js"


def site_files(results: Results) -> dict[str, str]:
    """Each file's text, by its name."""
    results = _published(results).at_once()
    titles = results.titles()
    corpus_files = {name: f"corpus-{file_stem(name)}.html" for name in results.corpora()["corpus"]}

    def link(corpus: str, problem: str | None = None) -> str | None:
        return corpus_files.get(corpus) if problem is None else None

    renderer = Renderer(partial(live_chart, link=link), link)
    sections = {file: made for file, page in PAGES.items() if (made := page.section(results))}

    def page(file: str, title: str, section: Section) -> str:
        content = renderer.section(section)
        script = _SCRIPT if 'class="live"' in content else ""
        return page_html(title, content, menu=_menu(sections, file), script=script)

    files = {_SCRIPT: live_script()}
    for file, section in sections.items():
        title = PAGES[file].title
        files[file] = page(file, title, [Text(QUESTIONS.get(title, ""), look="answer"), *section])
    for corpus, file in corpus_files.items():
        with results.registry.read():  # one connection for a page, and a writer's turn after it
            files[file] = page(file, titles[corpus], overview(results, corpus))
    return files


def _published(results: Results) -> Results:
    """The corpora that the view names, and all the shipped ones unless it names some of those."""
    named, shipped = results.view.corpora, shipped_names(results)
    chosen = named if set(named) & set(shipped) else (*shipped, *named)
    if not chosen or (results := results.with_view(corpora=chosen)).corpora().empty:
        raise TextgaugeError(
            "No shipped corpus matches these choices, so the site would be empty. "
            "To publish a corpus of your own, name it with ",
            Option("corpora"),
            ".",
        )
    return results


def _menu(files: Iterable[str], current: str) -> str:
    links = (
        f"""<a href="{file}"{' aria-current="page"' * (file == current)}>"""
        f"{escape(PAGES[file].title)}</a>"
        for file in files
    )
    return f"<nav><b>textgauge</b> {' '.join(links)}</nav>"
