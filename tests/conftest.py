import os
import signal
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
MAIN = sys.modules["__main__"]


def need(present, reason):
    """Skip a test that lacks something from outside the repository. In CI nothing may skip."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    need(SHARED.is_dir(), "needs the real corpora in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder of its own, without the shipped results."""
    monkeypatch.setenv("TEXTGAUGE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", "off")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def original_main():
    """Streamlit's AppTest leaves its script as `__main__`, which spawned processes would run."""
    sys.modules["__main__"] = MAIN


@pytest.fixture(autouse=True, scope="session")
def heeded_ctrl_c():
    """A shell's background jobs ignore Ctrl-C, and so would the processes that tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
