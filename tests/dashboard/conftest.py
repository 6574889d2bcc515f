from unittest.mock import Mock

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager

from tests.filled import copy_filled
from tests.whole_tasks import whole  # noqa: F401


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """Each AppTest would search all installed packages, which takes longer than most pages."""
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", Mock())


@pytest.fixture(scope="session")
def scored(tmp_path_factory):
    """The registry of tests/filled.py, shared by tests that only read it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return copy_filled(tmp_path_factory.mktemp("scored") / "home")


@pytest.fixture
def filled(scored, monkeypatch):
    """That registry as the data folder, for the pages to find."""
    monkeypatch.setenv("TEXTGAUGE_HOME", str(scored.home))
