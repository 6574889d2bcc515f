import hashlib
import json
from types import SimpleNamespace

import pytest

from textgauge.bench.representations.embeddings import model_files


@pytest.fixture
def without_library(monkeypatch):
    monkeypatch.setattr(model_files, "has_library", lambda: False)


@pytest.fixture
def stand_in(serve_hub, tmp_path):
    """A hub that offers the files in `folder` under any name, or answers with `refusal`."""
    hub = SimpleNamespace(folder=tmp_path / "offered", refusal=None, asked=[], sent=[])

    def answer(request):
        hub.asked.append(request.headers)
        if hub.refusal:
            return *hub.refusal, b""
        commit = model_files.DEFAULT_REVISION
        if request.path.startswith("/api/"):
            paths = [path for path in hub.folder.rglob("*") if path.is_file()]
            files = [{"rfilename": path.relative_to(hub.folder).as_posix()} for path in paths]
            return 200, {}, json.dumps({"id": "a/b", "sha": commit, "siblings": files}).encode()
        name = request.path.split("/", 5)[5]
        body = (hub.folder / name).read_bytes()
        hub.sent += [name] * (request.command == "GET")
        in_git = hashlib.sha1(b"blob %d\0%b" % (len(body), body))
        checksum = in_git if name.endswith(".json") else hashlib.sha256(body)
        return 200, {"X-Repo-Commit": commit, "ETag": f'"{checksum.hexdigest()}"'}, body

    serve_hub(answer)
    return hub
