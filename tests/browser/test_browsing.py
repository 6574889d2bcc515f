import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import choose, settle, visit
from tests.filled import copy_filled, score_frame
from tests.serving import Dashboard
from tests.synthetic import topic_frame
from textgauge.registry.queries import Results, View

MARKUP = "**b** <i>i</i> ![x](/x.png) $a$ :red[r] :smile: :material/home: a -> b www.example.org"
ODD_CORPUS = "_odd_ <b>R&D, 50%"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        registry = copy_filled(tmp_path_factory.mktemp("browsing") / "home")
        frame = topic_frame(120, 3, signal=0.4).replace({"label": {"class0": MARKUP}})
        score_frame(registry, ODD_CORPUS, frame, details={"makers": MARKUP})
    with Dashboard(registry.home) as dashboard:
        yield dashboard, registry
    assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()


@pytest.fixture
def url(served):
    return served[0].url


def chart_texts(page, role):
    return page.locator(f"[data-testid=stVegaLiteChart] .role-{role} text")


def heading(page):
    return page.get_by_role("heading", level=1)


def address(page):
    return parse_qs(urlsplit(page.url).query)


def click_centre(page, mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_from_the_ranking_to_a_corpus_to_a_problem_and_back(page, url):
    visit(page, url)
    click_centre(page, page.locator(".mark-symbol path[aria-label*='Corpus: hard']"))
    expect(heading(page)).to_have_text("hard")
    expect(page.get_by_text(re.compile(r"A typical class needs .* labels"))).to_be_visible()

    page.get_by_role("tab", name="Problems").click()
    expect(page.locator("td", has_text="class3")).to_be_attached()
    settle(page)
    first = page.get_by_test_id("glide-cell-0-0").text_content()
    page.locator(".dvn-scroller").click(position={"x": 40, "y": 50}, delay=50)
    expect(heading(page)).to_have_text(first)
    expect(page.get_by_text("Top words", exact=True)).to_be_visible()
    assert address(page) == {"of": ["hard"], "problem": [first]}

    page.get_by_role("link", name="All of hard").click()
    expect(heading(page)).to_have_text("hard")


def test_a_point_opens_its_problem_and_the_back_button_returns(page, url):
    visit(page, f"{url}/instances-features")
    point = page.locator(".mark-symbol path[aria-label*='Corpus: easy; Problem: class2']")
    click_centre(page, point)
    expect(heading(page)).to_have_text("class2")
    assert address(page)["of"] == ["easy"]
    settle(page)
    page.go_back()
    expect(heading(page)).to_have_text("Instances and features")


def test_filters_change_the_ranking_and_a_shared_address_gives_the_same_view(page, served):
    dashboard, registry = served
    visit(page, dashboard.url)
    names = chart_texts(page, "axis-label").filter(has_text=re.compile("easy|hard|binary"))
    expect(names).to_have_count(3)
    choose(page, "Language", "German")
    expect(names).to_have_text(["1. binary"])
    choose(page, "Rank by", "Instance profile (I_pc)")
    page.get_by_text("Correct for chance").click()
    board = Results(registry, View(corrected=True, language="German")).leaderboard()
    expected = [f"{board['I_pc'][0]:.2f}"]
    expect(chart_texts(page, "mark")).to_have_text(expected)

    other = page.context.new_page()
    visit(other, page.url)
    expect(chart_texts(other, "mark")).to_have_text(expected)

    other.get_by_role("link", name="Corpus", exact=False).first.click()
    expect(heading(other)).not_to_have_text("Leaderboard")
    expect(other.get_by_text(re.compile("gain over chance"))).to_be_visible()


def test_search_and_overlays_survive_a_reload(page, url):
    visit(page, url)
    page.get_by_role("tab", name="Problems").click()
    page.get_by_role("textbox", name="Search").fill("HARD class1")
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile(r"^1 of \d+ problems"))).to_be_visible()
    page.reload()
    expect(page.get_by_text(re.compile(r"^1 of \d+ problems"))).to_be_visible()

    visit(page, f"{url}/corpus?corpus=easy")
    choose(page, "Overlay other corpora", ODD_CORPUS)
    expect(chart_texts(page, "legend-label")).to_have_text(["easy", ODD_CORPUS] * 2)
    page.reload()
    expect(chart_texts(page, "legend-label")).to_have_text(["easy", ODD_CORPUS] * 2)


def test_markdown_and_html_in_names_show_as_typed(page, url):
    visit(page, f"{url}/problem?{urlencode({'of': ODD_CORPUS, 'problem': MARKUP})}")
    expect(heading(page)).to_have_text(MARKUP)
    expect(page.get_by_role("link", name="All of")).to_contain_text(ODD_CORPUS)
    assert heading(page).locator("a, img, b, i, strong, em, .katex").count() == 0

    visit(page, f"{url}/corpus?{urlencode({'corpus': ODD_CORPUS, 'tab': 'Problems'})}")
    expect(heading(page)).to_have_text(ODD_CORPUS)
    expect(page.locator("td", has_text="**b**")).to_have_text(f"{MARKUP} †")
    page.get_by_role("tab", name="Source").click()
    expect(page.get_by_text(MARKUP)).to_be_visible()


def test_an_address_that_names_no_corpus_says_so(page, url):
    visit(page, f"{url}/corpus?corpus=gone")
    expect(page.get_by_text("There is no corpus gone")).to_be_visible()


def test_a_figure_downloads_as_drawn(page, url):
    visit(page, url)
    page.get_by_role("button", name="Download figure").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").first.click()
    svg = download.value.path().read_text()
    assert all(f">{text}<" in svg for text in chart_texts(page, "mark").all_text_contents())
    assert "easy" in svg
