from unittest.mock import Mock

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """Each AppTest would search all installed packages, which takes longer than most pages."""
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", Mock())


@pytest.fixture
def filled(scored, monkeypatch):
    """That registry as the data folder, for the pages to find."""
    monkeypatch.setenv("TEXTGAUGE_HOME", str(scored.home))
