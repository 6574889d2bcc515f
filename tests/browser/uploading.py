"""A visitor's moves on the page that adds a corpus."""

from playwright.sync_api import expect

from tests.browser.driving import choose_by_typing, settle, visit

JOB_MS = 120_000  # the first job on a machine compiles the kernels


def open_page(page, dashboard):
    visit(page, f"{dashboard.url}/add-corpus")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def upload(page, files):
    page.get_by_role("tabpanel").locator("input[type=file]").first.set_input_files(files)


def as_csv(frame, name="notes.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": frame.to_csv(index=False).encode()}


def fill(page, label, value):
    field = page.get_by_label(label, exact=True)
    field.fill(value)
    field.press("Enter")


def type_option(page, label, words):
    """Give a select box a value that it does not list."""
    choose_by_typing(page, label, words, f"Add: {words}")


def unfold(page, title, control):
    """Open a fold, unless the control that it holds is in sight already."""
    expect(page.get_by_text(title)).to_be_visible()
    settle(page)
    if not page.get_by_role("combobox", name=control).is_visible():
        page.get_by_text(title).click()


def score(page):
    expect(button(page, "Score")).to_be_enabled()
    settle(page)
    button(page, "Score").click()
    expect(button(page, "Score")).to_have_count(0)


def wait_until_scored(page):
    expect(button(page, "Dismiss").first).to_be_visible(timeout=JOB_MS)
    wait_for_rank(page)


def wait_for_rank(page):
    expect(button(page, "Open its page").or_(button(page, "Retry")).first).to_be_visible()
    settle(page)
    assert button(page, "Retry").count() == 0, page.get_by_role("tabpanel").inner_text()
