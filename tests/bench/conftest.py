import pytest
from huggingface_hub import HfApi, file_download, hf_hub_url
from huggingface_hub import constants as hub_settings

from tests.conftest import use_hub


@pytest.fixture
def hub_at(monkeypatch, tmp_path):
    def point(port):
        use_hub(monkeypatch, tmp_path / "hub", offline=False)
        address = f"http://127.0.0.1:{port}"
        template = f"{address}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(hub_settings, "ENDPOINT", address)
        for module in (hub_settings, file_download):  # older releases keep a copy in the second
            monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        assert hf_hub_url("a/b", "c").startswith(address) and HfApi().endpoint == address
        monkeypatch.setenv("no_proxy", "127.0.0.1")

    return point
