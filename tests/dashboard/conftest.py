import pytest

from tests.filled import copy_filled
from tests.whole_tasks import whole  # noqa: F401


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
