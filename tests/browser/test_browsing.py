from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.driving import choose, heading, visit
from tests.browser.names import MARKUP, ODD_CORPUS

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_markdown_and_html_in_names_show_as_typed(page, url):
    visit(page, f"{url}/problem?{urlencode({'of': ODD_CORPUS, 'problem': MARKUP})}")
    expect(heading(page)).to_have_text(MARKUP)
    assert heading(page).locator("a, img, b, i, strong, em, .katex").count() == 0
    page.get_by_role("link", name=ODD_CORPUS).click()
    expect(heading(page)).to_have_text(ODD_CORPUS)
    expect(page.locator(".grid a", has_text="**b**")).to_have_text(MARKUP)
    page.get_by_role("tab", name="Source").click()
    expect(page.get_by_text(MARKUP)).to_be_visible()

    visit(page, f"{url}/corpus?corpus=easy&tab=Overview")
    choose(page, "Overlay other corpora", ODD_CORPUS)
    expect(page.locator(".role-legend-label")).to_have_text(["easy", ODD_CORPUS] * 2)

    visit(page, f"{url}/?{urlencode({'language': MARKUP})}")
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
