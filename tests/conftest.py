import os
import signal
import sys
from pathlib import Path

import pytest
from huggingface_hub import constants as hub_settings

from tests.filled import copy_filled
from tests.whole_tasks import whole  # noqa: F401
from textgauge.bench.representations.embeddings import model_files

SHARED = Path(__file__).resolve().parents[2] / "shared"
HUB = hub_settings.HF_HUB_CACHE, hub_settings.HF_HUB_OFFLINE
MAIN = sys.modules["__main__"]


def need(present, reason):
    """Skip a test that lacks something from outside the repository. In CI nothing may skip."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    need(SHARED.is_dir(), "needs the real corpora in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def scored(tmp_path_factory):
    """The registry of tests/filled.py, shared by tests that only read it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return copy_filled(tmp_path_factory.mktemp("scored") / "home")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder of its own, without the shipped results."""
    monkeypatch.setenv("TEXTGAUGE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", "off")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_embedding_model(tmp_path, monkeypatch):
    """Scoring ends on words, as on a machine with no network, unless a test asks for the model."""
    use_hub(monkeypatch, tmp_path / "hub", offline=True)


@pytest.fixture
def embedding_model(no_embedding_model, monkeypatch):
    """The real default model, which is downloaded once."""
    use_hub(monkeypatch, *HUB)
    try:
        return model_files.default_files(print)
    except model_files.ModelUnavailableError as error:
        need(False, f"needs the embedding model: {error}")


def use_hub(monkeypatch, cache, offline):
    """For this process, which has read the settings already, and for those that it starts."""
    for name, value in {"HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": offline}.items():
        monkeypatch.setenv(name, str(value))
        monkeypatch.setattr(hub_settings, name, value)


@pytest.fixture(autouse=True)
def original_main():
    """Streamlit's AppTest leaves its script as `__main__`, which spawned processes would run."""
    sys.modules["__main__"] = MAIN


@pytest.fixture(autouse=True, scope="session")
def heeded_ctrl_c():
    """A shell's background jobs ignore Ctrl-C, and so would the processes that tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
