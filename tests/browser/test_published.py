"""The report and the site as their readers get them: files, with no textgauge running."""

import functools
import http.server
import threading

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

import textgauge
from tests.browser.driving import column, heading
from tests.browser.names import MARKUP, ODD_CORPUS
from tests.filled import copy_filled, score_frame
from tests.synthetic import topic_frame

CLASSES = (MARKUP, '"><img src=x onerror=alert(1)>', "</svg></script><!-- # a|b `c` \\")
NAME = f"../{ODD_CORPUS} \"'><img src=y>"
MADE_BY_MARKUP = "main :is(img, b, i, em, iframe), main a[href*=example]"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The address of a folder with the site in /site, and NAME's report in each form."""
    folder = tmp_path_factory.mktemp("published")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        registry = copy_filled(tmp_path_factory.mktemp("registry") / "home")
        frame = topic_frame(240, 3, signal=0.3)
        frame["label"] = [CLASSES[int(label[-1])] for label in frame["label"]]
        score_frame(registry, NAME, frame, splits=3, details={"makers": MARKUP})
        corpora = [NAME, "easy", "hard", "binary", "rising", "shuffled"]
        textgauge.export("site", folder / "site", corpora=corpora, home=registry.home)
        report = textgauge.report(NAME, folder / "report.html", True, home=registry.home)
    card = MarkdownIt("commonmark").enable("table").render(report.to_markdown())
    for name, html in {"card": f"<main>{card}</main>", "notebook": report._repr_html_()}.items():
        start = '<!doctype html><meta charset="utf-8"><p id="outside">Outside</p>'
        (folder / f"{name}.html").write_text(start + html, encoding="utf-8")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(any_page):
    """It fails on any dialog or error of a script."""
    faults = []
    any_page.on("pageerror", lambda error: faults.append(error))
    any_page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield any_page
    assert not faults


def expect_only_text(page):
    assert page.locator(MADE_BY_MARKUP).count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def expect_the_names(page):
    assert set(CLASSES) <= {cell.strip() for cell in page.locator("td").all_text_contents()}
    assert page.locator(MADE_BY_MARKUP).count() == 0


def test_names_stay_text_in_the_report_and_its_charts(page, published):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{published}/report.html")
    expect(heading(page)).to_have_text(NAME)
    expect(page.locator("figure svg:visible").first).to_be_visible()
    expect_the_names(page)
    expect_only_text(page)
    assert requests == [page.url]


def test_names_stay_text_in_a_card_and_a_notebook(page, published):
    page.goto(f"{published}/card.html")
    expect(page.locator("h2")).to_have_text(f"How hard is {NAME}?")
    expect_the_names(page)
    own_look = page.locator("#outside").evaluate("p => getComputedStyle(p).font")
    page.goto(f"{published}/notebook.html")
    expect_the_names(page)
    assert page.locator("#outside").evaluate("p => getComputedStyle(p).font") == own_look


def test_names_stay_text_on_every_page_of_the_site(page, published):
    page.goto(f"{published}/site/")
    page.get_by_role("link", name=NAME).click()
    expect(heading(page)).to_have_text(NAME)
    expect(page.locator(".live svg text", has_text="_odd_ </s").first).to_be_visible()
    expect_the_names(page)
    for title in page.locator("nav a").all_text_contents():
        page.get_by_role("navigation").get_by_role("link", name=title).click()
        expect(heading(page)).to_have_text(title)
        if page.locator(".live").count():
            expect(page.locator(".live svg").first).to_be_visible()
        expect_only_text(page)


def test_a_point_names_its_class_and_leads_to_its_corpus(page, published):
    page.goto(f"{published}/site/instances-features.html")
    point = page.locator(".live path[aria-label*='onerror']").first
    point.dispatch_event("pointermove")
    expect(page.locator("#vg-tooltip-element")).to_contain_text(CLASSES[1])
    assert page.locator("img").count() == 0
    point.dispatch_event("click")
    expect(heading(page)).to_have_text(NAME)


def test_a_table_sorts_and_filters(page, published):
    page.goto(f"{published}/site/")
    own_order, by_labels = (
        column(page, 2).all_text_contents(),
        page.get_by_role("button", name="Labels in all"),
    )
    place = by_labels.evaluate("button => button.parentElement.cellIndex + 1")
    for is_falling in (False, True):
        by_labels.click()
        counts = [int(cell) for cell in column(page, place).all_text_contents()]
        assert counts == sorted(counts, reverse=is_falling) and len(set(counts)) > 3
    by_labels.click()
    assert column(page, 2).all_text_contents() == own_order

    page.goto(f"{published}/site/feedback.html")
    rows = page.locator(".table").first.locator("tbody tr:visible")
    page.get_by_role("searchbox").first.fill("HARD class2")
    expect(rows).to_have_count(1)
    page.get_by_role("searchbox").first.fill("no such class")
    expect(page.get_by_text("No row matches.").first).to_be_visible()
