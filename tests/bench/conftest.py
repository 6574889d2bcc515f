import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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


@pytest.fixture
def serve_hub(hub_at):
    """A stand-in for the hub. Give it a function from a request to status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = self.server.answer(self)
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        hub_at(server.server_port)
        yield lambda answer: setattr(server, "answer", answer)
        server.shutdown()
