"""What the pages say of the shipped corpora agrees with itself, and leads somewhere."""

import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import NARROW, column, download, expect_address, heading, settle, visit
from tests.serving import Dashboard


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Dashboard(tmp_path_factory.mktemp("shipped") / "home", TEXTGAUGE_REFERENCE="") as shipped:
        yield shipped.url
    assert "Traceback" not in shipped.log.read_text(), shipped.log.read_text()


def texts(page):
    return page.locator("[data-testid=stVegaLiteChart] text")


def test_no_number_contradicts_its_page(page, url):
    visit(page, f"{url}/problem?of=clinc150&problem=timezone")
    expect(page.get_by_text(re.compile(r"needs between \d+ and [\d,]+ "))).to_be_visible()
    expect(page.get_by_test_id("stMetricValue").first).not_to_contain_text("≥")
    expect(page.get_by_test_id("stMetricLabel").first).to_contain_text("uncertain")

    visit(page, f"{url}/corpus?corpus=cola&tab=Overview")
    expect(texts(page).filter(has_text="guessing")).to_have_text(["guessing"] * 2)
    visit(page, f"{url}/corpus?corpus=cola&tab=Overview&overlay=snips")
    expect(page.locator(".role-legend-label")).to_have_text(["Snips"] * 2)
    expect(page.get_by_text("no better than guessing: CoLA")).to_have_count(2)

    visit(page, f"{url}/?ranking=Corpora&sort-leaderboard=learnable_problems")
    needed, learnable = (column(page, number).all_inner_texts() for number in (3, 7))
    assert {cell.strip() for cell, n in zip(needed, learnable, strict=True) if n == "0"} == {"–"}

    visit(page, f"{url}/findings?finding=relations")
    feedback = page.get_by_role("row").filter(has_text="Asking about words helps most")
    verdict = re.search(r"On the papers' corpora: (\w+)", feedback.inner_text())[1]
    visit(page, f"{url}/replication?holds={verdict}")
    expect(page.get_by_text("The gain from feedback falls")).to_be_visible()


def test_the_merge_that_is_named_gains_most(page, url):
    visit(page, f"{url}/corpus?corpus=ohsumed_single&tab=Label+check")
    merged = pd.read_csv(download(page, "Download table", "CSV"))["f1_merged"]
    assert merged.idxmax() > 0, "this corpus's most confused pair is its best merge too"
    expect(page.get_by_text("would take macro F1")).to_contain_text(f"to {merged.max():.3f},")


def test_a_class_leads_to_its_page(page, url):
    visit(page, f"{url}/corpus?corpus=webkb_by_university&all-classes=true")
    classes = page.locator(".grid").first
    f1 = classes.locator("td:nth-child(4)").all_inner_texts()
    assert f1 == sorted(f1)  # a dash, for a class that is left out, sorts last
    subset, name = classes.locator("td").all_inner_texts()[:2]
    classes.get_by_role("link").first.click()
    expect(heading(page)).to_have_text(f"{subset} / {name}")
    expect(column(page, 2).first).to_have_text(f1[0])

    visit(page, f"{url}/problem?of=enron_spam1&problem=ham")  # the larger of two classes
    expect(heading(page)).to_have_text("ham")
    expect(page.get_by_text("In the whole task")).to_be_visible()
    visit(page, f"{url}/problem?of=enron_spam1&problem=spam")
    expect(page.get_by_text("They are withheld")).to_be_visible()
    page.get_by_role("link", name="Enron spam").click()
    expect(column(page, 1)).to_contain_text(["(words withheld)"])


def test_sorting_and_scrolling_the_leaderboard(page, url):
    visit(page, f"{url}/?sort-leaderboard=possible_ranks")
    cells = filter(None, page.locator(".grid td:last-child").all_inner_texts())
    lowest = [int(cell.partition("–")[0]) for cell in cells]
    assert lowest == sorted(lowest) and lowest[-1] > 10
    page.get_by_role("button", name="F1 at 100 labels").click()
    expect_address(page, "/?sort-leaderboard=f1_100")
    page.get_by_role("tab", name="Per class").click()
    expect_address(page, "/?ranking=Corpora")
    expect(page.get_by_role("button", name="Dismiss")).to_have_count(0)

    page.set_viewport_size(NARROW)
    page.locator(".grid tbody tr").nth(40).evaluate("row => row.scrollIntoView({block: 'end'})")
    expect(page.get_by_role("button", name="Rank", exact=True)).to_be_in_viewport()


def test_figures_fit_one_column_and_keep_names_apart(page, url):
    for address in (
        "/findings",
        "/findings?finding=embeddings",
        "/findings?finding=relations",
        "/?chart=true",
    ):
        visit(page, url + address)
        with Image.open(download(page, "Download figure", "PNG, one")) as picture:
            greys = np.asarray(picture.convert("L"))
        assert (greys[:, [0, 1, -2]] > 240).all(), f"ink at the edge of the figure of {address}"
    names = re.findall(
        r">\d+\. ([^<]+)<", download(page, "Download figure", "SVG, one").read_text()
    )
    assert len(set(names)) == len(names) > 60


def test_the_methods_links_reach_their_sections(page, url):
    visit(page, f"{url}/method?doc=method")
    page.locator("a[href='#bednrs-c']").first.click()
    expect(page.get_by_role("heading", name="Bednár's C")).to_be_in_viewport()
    visit(page, f"{url}/method?doc=speed")
    page.locator("a[href$='#above-32768-documents']").first.click()
    expect(page.get_by_role("heading", name="Above 32,768 documents")).to_be_in_viewport()
    settle(page)
