"""The address, the screen and Back agree."""

import re

from playwright.sync_api import expect

from tests.browser.driving import (
    choose,
    choose_by_typing,
    choose_setting,
    corpus_links,
    download,
    expect_address,
    heading,
    open_from_menu,
    settle,
    visit,
)


def history_length(page):
    return page.evaluate("history.length")


def open_tab(page):
    return page.get_by_role("tab", selected=True)


def expect_same_in_a_new_tab(page):
    settle(page)
    other = page.context.new_page()
    visit(other, page.url)
    expect(corpus_links(other)).to_have_text(corpus_links(page).all_inner_texts())
    expect(other).to_have_url(page.url)
    other.close()


def test_each_change_of_page_is_one_step_back(any_page, url):
    page = any_page
    visit(page, f"{url}/?threshold=90")
    expect(open_tab(page)).to_have_text("Per class")
    start = history_length(page)
    page.get_by_role("link", name="hard", exact=True).click()
    expect_address(page, "/corpus?threshold=90&corpus=hard&tab=Overview")
    page.get_by_role("radio", name="Problems").click()
    expect_address(page, "/corpus?threshold=90&corpus=hard&tab=Problems")
    page.get_by_role("link", name="class2").click()
    expect(heading(page)).to_have_text("class2")
    expect_address(page, "/problem?threshold=90&of=hard&problem=class2")
    page.get_by_text("Top words", exact=True).scroll_into_view_if_needed()
    open_from_menu(page, "Method")
    expect_address(page, "/method?threshold=90")
    expect(heading(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
    assert history_length(page) == start + 3

    page.go_back()
    expect(heading(page)).to_have_text("class2")
    page.go_back()
    expect(heading(page)).to_have_text("hard")
    expect(page.get_by_role("radio", name="Problems")).to_be_checked()
    expect(open_tab(page)).to_be_in_viewport()
    expect_address(page, "/corpus?threshold=90&corpus=hard&tab=Problems")
    page.go_back()
    expect(heading(page)).to_have_text("Leaderboard")
    expect(open_tab(page)).to_have_text("Per class")
    expect(page.get_by_text("threshold 90%").first).to_be_visible()
    page.go_forward()
    expect(page.get_by_role("radio", name="Problems")).to_be_checked()
    assert history_length(page) == start + 3


def test_back_from_a_point_keeps_the_tab_and_the_highlights(page, url):
    visit(page, f"{url}/instances-features")
    page.get_by_role("tab", name="Complexity").click()
    expect_address(page, "/instances-features?compare=Complexity")
    choose(page, "Highlight corpora", "easy")
    page.keyboard.press("Escape")
    left = "/instances-features?compare=Complexity&highlight=easy"
    expect_address(page, left)
    start = history_length(page)
    point = page.locator(".mark-symbol path[aria-label*='Corpus: easy; Problem: class2']")
    point.click(force=True)
    expect(heading(page)).to_have_text("class2")
    expect_address(page, "/problem?of=easy&problem=class2")
    assert history_length(page) == start + 1
    page.go_back()
    expect(open_tab(page)).to_have_text("Complexity")
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("easy")
    expect_address(page, left)


def test_a_link_shows_what_the_screen_shows_after_a_round_of_protocols(any_page, url):
    page = any_page
    visit(page, url)
    everything = corpus_links(page).all_inner_texts()
    choose_setting(page, "Protocol", "bednar")
    expect(corpus_links(page)).to_have_text(["own split"])
    choose_setting(page, "Protocol", "standard")
    expect(corpus_links(page)).to_have_text(everything)
    expect_address(page, "/")

    choose(page, "Language", "German")
    expect(corpus_links(page)).to_have_text(["binary"])
    choose_setting(page, "Protocol", "bednar")
    expect(page.get_by_text("“German” is not on offer here")).to_be_visible()
    choose_setting(page, "Protocol", "standard")
    expect(corpus_links(page)).to_have_text(["binary"])
    expect_address(page, "/?language=German")
    expect_same_in_a_new_tab(page)


def test_search_order_and_overlays_are_in_the_address(page, url):
    visit(page, f"{url}/?ranking=Problems")
    page.get_by_role("textbox", name="Search").fill("HARD class")
    expect(corpus_links(page)).to_have_text(["hard"] * 4)
    start = history_length(page)
    for order in ("problem", "-problem"):
        page.get_by_role("button", name=re.compile("^Problem")).click()
        expect_address(page, f"/?ranking=Problems&search=HARD+class&sort-problems={order}")
    assert history_length(page) == start
    page.reload()
    names = page.locator(".grid a[href^='/problem']")
    expect(names).to_have_text(["class3", "class2", "class1", "class0"])

    visit(page, f"{url}/problem?of=easy&problem=class0")
    overlaid = ["class1 (hard)", "class2 (quick)"]
    for label in overlaid:
        choose_by_typing(page, "Overlay other problems", label)
        expect(page.locator(".role-legend-label", has_text=label).first).to_be_visible()
        page.keyboard.press("Escape")
        settle(page)
    page.reload()
    expect(page.locator(".role-legend-label")).to_contain_text(["class0", *overlaid])


def test_a_parameter_that_cannot_be_used_is_named(page, url):
    visit(page, f"{url}/corpus?corpus=gone&threshold=7&treshold=90")
    notice = page.get_by_role("alert").first
    for words in ("“gone” is not on offer", "“7” is not a whole number", "no use for “treshold”"):
        expect(notice).to_contain_text(words)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("“gone”")).to_be_hidden()
    expect(page).to_have_url(re.compile(r"/corpus\?corpus=(?!gone)[^&]+$"))


def test_the_view_outlives_a_restart_of_the_server(page, served):
    visit(page, f"{served.url}/?language=English")
    page.get_by_role("link", name="hard", exact=True).click()
    expect(heading(page)).to_have_text("hard")
    open_from_menu(page, "Export")
    choose(page, "Corpora", "easy")
    page.keyboard.press("Escape")
    expect_address(page, "/export?language=English&only=easy")
    caption = page.get_by_role("textbox", name="Caption")
    before = caption.element_handle()
    served.kill()
    connection = page.get_by_test_id("stApp")
    expect(connection).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    served.start()
    page.wait_for_function("box => !box.isConnected", arg=before)  # the page draws itself anew
    expect_address(page, "/export?language=English&only=easy")
    caption.fill("Typed first")
    file = download(page, "Download LaTeX").read_text()
    assert "Typed first" in file and "easy" in file and "rising" not in file
