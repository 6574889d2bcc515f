from pathlib import Path

import numpy as np
import pytest

from tests.browser.driving import CHROMIUM, LAPTOP, NARROW, launch_chromium, watched_context
from tests.browser.names import MARKUP, ODD_CORPUS
from tests.conftest import need
from tests.filled import copy_filled, score_frame
from tests.serving import Dashboard
from tests.synthetic import topic_frame


@pytest.hookimpl(tryfirst=True)  # before -m selects by these marks
def pytest_collection_modifyitems(items):
    """Every test in this folder is a slow browser test."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("browser")
            item.add_marker("slow")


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


@pytest.fixture(params=[LAPTOP, NARROW], ids=["laptop", "phone"])
def any_page(browser, request):
    """The same at each width."""
    is_phone = request.param == NARROW
    with watched_context(browser, request.param, has_touch=is_phone) as context:
        yield context.new_page()


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    """One server for all the tests that only read, on the corpora of tests/filled.py."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        registry = copy_filled(tmp_path_factory.mktemp("served") / "home")
        frame = topic_frame(120, 3, signal=0.4).replace({"label": {"class0": MARKUP}})
        score_frame(registry, ODD_CORPUS, frame, details={"makers": MARKUP})
        for name, signal in (("plain", 0.6), ("subtle", 0.2)):  # large enough for a difficulty
            frame = topic_frame(1150, 3, length=12, signal=signal)
            vectors = np.eye(3)[frame["label"].factorize()[0]] if name == "subtle" else "none"
            details = {"task_kind": "intent"}
            score_frame(registry, name, frame, methods="task", embeddings=vectors, details=details)
    with Dashboard(registry.home) as dashboard:
        yield dashboard
    assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()


@pytest.fixture
def url(served):
    return served.url


@pytest.fixture
def dashboard(home):
    """A server on the test's own data folder."""
    with Dashboard(home) as dashboard:
        yield dashboard
    assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()
