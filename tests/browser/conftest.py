import pytest

from tests.browser.driving import CHROMIUM, launch_chromium, watched_context
from tests.conftest import need
from tests.serving import Dashboard


# Playwright keeps an event loop running, which would break later tests that start their own.
@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "needs chromium on PATH")
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A tab in a fresh profile; `page.context.new_page()` opens another."""
    with watched_context(browser) as context:
        yield context.new_page()


@pytest.fixture
def dashboard(home):
    """A server on the test's own data folder."""
    with Dashboard(home) as dashboard:
        yield dashboard
    assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()
