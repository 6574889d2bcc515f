"""The address and downloads rest on a script of our own, so a second browser checks them."""

from tests.browser.firefox import FIREFOX, firefox_tab, wait_until
from tests.conftest import need

ADDRESS = "location.pathname + location.search"
HEADING = "document.querySelector('h1').textContent"
OPEN_TAB = "document.querySelector('[role=tab][aria-selected=true]').textContent"


def test_back_and_a_download_in_firefox(url, tmp_path):
    need(FIREFOX, "needs firefox on PATH")
    with firefox_tab(tmp_path) as tab:
        tab.visit(f"{url}/?language=English")
        start = tab.evaluate("history.length")
        tab.click(".grid a", "hard")
        tab.click("[role=tab]", "Source")
        left = "/corpus?language=English&corpus=hard&tab=Source"
        tab.wait_for(ADDRESS, left)
        tab.click("header a", "Method")
        tab.wait_for(ADDRESS, "/method?language=English")
        tab.wait_for(HEADING, "Method")
        assert tab.evaluate("history.length") == start + 2

        tab.evaluate("history.back()")
        tab.wait_for(OPEN_TAB, "Source")
        assert tab.evaluate(ADDRESS) == left
        tab.evaluate("history.back()")
        tab.wait_for(HEADING, "Leaderboard")
        tab.wait_for("document.querySelectorAll('.grid tbody tr').length", 2)

        tab.click("header a", "Export")
        tab.click("button", "Download LaTeX")
        file = tmp_path / "leaderboard.tex"
        wait_until(lambda: file.exists() and "language: English" in file.read_text(), True, file)
