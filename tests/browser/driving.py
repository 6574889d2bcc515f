"""Headless Chromium, and the few moves that every Streamlit page needs."""

import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
LAPTOP = {"width": 1366, "height": 850}
NARROW = {"width": 390, "height": 850}
PATIENCE_MS = 45_000  # the first job on a machine compiles the kernels
MOMENT_MS = 3_000

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


@contextmanager
def watched_context(browser, viewport=LAPTOP, **options):
    """A fresh browser profile. Fails at the end if any of its pages reached beyond loopback."""
    outside = []

    def note_request(request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob") and url.hostname != "127.0.0.1":
            outside.append(request.url)

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            outside.append(message.text)

    with browser.new_context(viewport=viewport, **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note_request)
        context.on("console", note_blocked)
        context.on("page", lambda page: page.on("websocket", note_request))
        yield context
    assert not outside, f"the page reached beyond loopback: {outside}"


def settle(page):
    """Wait until the page is drawn in full, and fail if it shows an exception.

    A click takes a moment to start a redraw, so first `expect` something that the click causes.
    """
    page.wait_for_function(
        """() => document.querySelector('[data-test-script-state="notRunning"]')
            && document.querySelector('[data-testid="stMain"] h1')
            && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')"""
    )
    assert page.get_by_test_id("stException").count() == 0, page.inner_text("body")


def visit(page, url):
    page.goto(url)
    settle(page)


def heading(page):
    return page.get_by_role("heading", level=1)


def address(page):
    return parse_qs(urlsplit(page.url).query)


def expect_address(page, end):
    """The address follows the screen by a moment."""
    expect(page).to_have_url(re.compile(rf":\d+{re.escape(end)}$"))
    settle(page)


def with_options(page, box, use):
    """A select box's list closes when the page scrolls or shifts, and is then opened again."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        box.scroll_into_view_if_needed()
        if box.get_attribute("aria-expanded") != "true":
            box.click()
            if box.get_attribute("aria-expanded") != "true":  # a focused box ignores a click
                box.press("ArrowDown")
        try:
            return use(page.get_by_role("option"))
        except (AssertionError, PlaywrightTimeout):
            if time.monotonic() > deadline:
                raise


def choose(page, label, option):
    """Pick an option of the select box with this label."""
    wanted = page.get_by_role("option", name=option, exact=True)
    box = page.get_by_role("combobox", name=label)
    with_options(page, box, lambda _: wanted.click(timeout=MOMENT_MS))


def choose_by_typing(page, label, words, option=None):
    """For a list too long to be drawn whole, or an `option` that adds what was typed."""
    box = page.get_by_role("combobox", name=label, exact=True)

    def type_and_pick(_):
        box.fill(words)
        page.get_by_role("option", name=option or words, exact=True).click(timeout=MOMENT_MS)

    with_options(page, box, type_and_pick)


def choose_setting(page, label, option):
    page.get_by_role("button", name="Settings").click()
    choose(page, label, option)
    expect(page.get_by_role("combobox", name=label)).to_have_value(option)
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("combobox", name=label)).to_be_hidden()


def open_from_menu(page, title):
    """On a phone the menu is behind a button."""
    if page.viewport_size == NARROW:
        page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name=re.compile(f"(^|\\s){title}$")).first.click()


def column(page, number):
    """The cells of a table's column, counted from 1."""
    return page.locator(f".grid td:nth-child({number})")


def corpus_links(page):
    return page.locator(".grid a[href^='/corpus']")


def download(page, button, item=None):
    """The file behind a button, or behind an item of its menu."""
    with page.expect_download() as pending:
        page.get_by_role("button", name=button).first.click()
        if item:
            page.get_by_role("menuitem", name=item).click()
    return pending.value.path()


def screenshot(page, path):
    """The whole page. Streamlit scrolls inside the window, so the window is made to fit."""
    size = page.viewport_size
    height = page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")
    page.set_viewport_size({**size, "height": max(height, size["height"])})
    page.screenshot(path=path, animations="disabled")
    page.set_viewport_size(size)
