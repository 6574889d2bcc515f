import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from textgauge.bench.representations.embeddings import model_files


@pytest.fixture
def without_library(monkeypatch):
    monkeypatch.setattr(model_files, "has_library", lambda: False)


@pytest.fixture
def stand_in(hub_at, tmp_path):
    """A hub that offers the files in `folder` under any name, or answers with `refusal`."""
    hub = SimpleNamespace(folder=tmp_path / "offered", refusal=None, asked=[], sent=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            hub.asked.append(self.headers)
            status, headers, body = (*hub.refusal, b"") if hub.refusal else self.answer()
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        do_HEAD = do_GET

        def answer(self):
            commit = model_files.DEFAULT_REVISION
            if self.path.startswith("/api/"):
                paths = [path for path in hub.folder.rglob("*") if path.is_file()]
                files = [{"rfilename": path.relative_to(hub.folder).as_posix()} for path in paths]
                return 200, {}, json.dumps({"id": "a/b", "sha": commit, "siblings": files}).encode()
            name = self.path.split("/", 5)[5]
            body = (hub.folder / name).read_bytes()
            hub.sent += [name] * (self.command == "GET")
            in_git = hashlib.sha1(b"blob %d\0%b" % (len(body), body))
            checksum = in_git if name.endswith(".json") else hashlib.sha256(body)
            return 200, {"X-Repo-Commit": commit, "ETag": f'"{checksum.hexdigest()}"'}, body

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        hub_at(server.server_port)
        yield hub
        server.shutdown()
