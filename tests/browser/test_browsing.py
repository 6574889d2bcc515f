from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    NARROW,
    choose,
    column,
    corpus_links,
    heading,
    settle,
    visit,
    watched_context,
)
from tests.browser.names import MARKUP, ODD_CORPUS

# The contrast ratio of WCAG 2 between an element's text and the page.
CONTRAST = """element => {
    const channels = colour => colour.match(/[\\d.]+/g).map(Number);
    const page = channels(getComputedStyle(document.querySelector('.stApp')).backgroundColor);
    let [red, green, blue, alpha = 1] = channels(getComputedStyle(element).color);
    for (let above = element; above; above = above.parentElement)
        alpha *= getComputedStyle(above).opacity;
    const ink = [red, green, blue].map((value, k) => alpha * value + (1 - alpha) * page[k]);
    const luminance = colour => [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, k) => sum + weight * ((colour[k] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    return Math.max(luminance(ink) / luminance(page), luminance(page) / luminance(ink));
}"""


def test_the_first_page_ranks_the_whole_task_and_leads_to_a_corpus(any_page, url):
    page = any_page
    visit(page, url)
    expect(page.get_by_role("button", name="Difficulty")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("slider")).to_have_count(0)
    choose(page, "Kind of task", "intent")
    expect(corpus_links(page)).to_have_text(["plain", "subtle"])
    page.get_by_role("radio", name="Words and embeddings").click()
    expect(corpus_links(page)).to_have_text(["subtle", "plain"])
    page.get_by_role("textbox", name="Search").fill("sub")
    expect(corpus_links(page)).to_have_text(["subtle"])
    difficulty = column(page, 3).inner_text().split()[0]

    heading_of_column = page.get_by_role("button", name="Difficulty")
    heading_of_column.tap() if page.viewport_size == NARROW else heading_of_column.click()
    expect(page.locator("th[aria-sort]")).to_contain_text("Difficulty")
    expect(heading(page)).to_have_text("Leaderboard")

    corpus_links(page).click()
    expect(heading(page)).to_have_text("subtle")
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(difficulty)
    expect(page.locator(".role-legend-label")).to_have_count(4)  # two models, random and active
    first, second = (page.get_by_test_id("stMetric").nth(k).bounding_box() for k in (0, 1))
    assert first["y"] == second["y"]
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_name_in_the_chart_opens_its_corpus_and_back_returns_to_the_place(page, url):
    visit(page, f"{url}/?chart=true")
    page.locator("[data-testid=stVegaLiteChart] text", has_text="subtle").click(force=True)
    expect(heading(page)).to_have_text("subtle")

    visit(page, f"{url}/?ranking=Problems")
    last = page.locator(".grid a[href^='/problem']").last
    name = last.inner_text()
    last.click()
    expect(heading(page)).to_have_text(name)
    expect(heading(page)).to_be_in_viewport()
    settle(page)
    page.go_back()
    expect(heading(page)).to_have_text("Leaderboard")
    expect(last).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_small_print_can_be_read(browser, url, scheme):
    with watched_context(browser, color_scheme=scheme) as context:
        page = context.new_page()
        visit(page, url)
        for selector in (
            "[data-testid=stCaptionContainer] p",
            ".grid small",
            ".grid a",
            "summary p",
        ):
            # Parts of a page fade in, so it is the final contrast that counts.
            small_print = page.locator(selector).first.element_handle()
            page.wait_for_function(f"element => ({CONTRAST})(element) >= 4.5", arg=small_print)


def test_markdown_and_html_in_names_show_as_typed(page, url):
    visit(page, f"{url}/problem?{urlencode({'of': ODD_CORPUS, 'problem': MARKUP})}")
    expect(heading(page)).to_have_text(MARKUP)
    assert heading(page).locator("a, img, b, i, strong, em, .katex").count() == 0
    page.get_by_role("link", name=ODD_CORPUS).click()
    expect(heading(page)).to_have_text(ODD_CORPUS)
    expect(page.locator(".grid a", has_text="**b**")).to_have_text(MARKUP)
    page.get_by_role("tab", name="Source").click()
    expect(page.get_by_role("tabpanel", name="Source").get_by_text(MARKUP)).to_be_visible()

    visit(page, f"{url}/corpus?corpus=easy&tab=Overview")
    choose(page, "Overlay other corpora", ODD_CORPUS)
    expect(page.locator(".role-legend-label")).to_have_text(["easy", ODD_CORPUS] * 2)

    visit(page, f"{url}/?{urlencode({'language': MARKUP})}")
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
