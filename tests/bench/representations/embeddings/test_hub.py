"""Downloads, from a stand-in for the hub on this machine."""

import errno
import hashlib
import os
import socket
import subprocess
import sys

import pytest
from huggingface_hub import file_download

from tests.bench.representations.embeddings.made_up import (
    embed,
    modules,
    save_onnx,
    save_settings,
)
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings import hub, model_files
from textgauge.bench.representations.embeddings.hub import ModelUnavailableError

FILES = ["tokenizer.json", "onnx/model_quantized.onnx"]


@pytest.fixture
def offered(stand_in, monkeypatch):
    """The stand-in, with a tiny model in place of the default one."""
    folder = save_onnx(stand_in.folder)
    (folder / "onnx/model.onnx").rename(folder / FILES[1])
    checksums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in FILES}
    monkeypatch.setattr(model_files, "_DEFAULT_CHECKSUMS", checksums, raising=False)
    return stand_in


def test_the_download_is_announced_once_and_says_nothing_of_the_user(offered, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "secret")
    files = model_files.default_files((said := []).append)
    asked = list(offered.asked)
    assert files == model_files.default_files(said.append) and offered.asked == asked
    assert len(said) == 1 and "No text is sent" in said[0] and offered.sent == FILES
    assert not any("Authorization" in h or "agent/" in h["User-Agent"] for h in asked)


@pytest.mark.parametrize("choice", ["default", "someone/model"])
@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda data: data.replace(b"?", b"!")])
def test_a_damaged_file_is_downloaded_again(offered, tmp_path, choice, name, damage):
    vectors = embed(choice)
    [kept] = tmp_path.glob(f"hub/*/snapshots/*/{name}")
    kept.write_bytes(damage(kept.read_bytes()))
    assert (embed(choice) == vectors).all() and (embed(choice) == vectors).all()
    assert offered.sent == [*FILES, name]


def test_another_file_than_the_pinned_one_is_never_run(offered):
    (offered.folder / FILES[0]).write_text("<html>Log in to the hotel's network</html>")
    with pytest.raises(ModelUnavailableError, match="arrives damaged"):
        embed("default")


def test_a_named_model_is_used_as_it_is_when_the_hub_is_down(offered):
    vectors = embed("someone/model")
    offered.refusal = 503, {}
    assert (embed("someone/model") == vectors).all()


@pytest.mark.parametrize("choice", ["default", "someone/model"])
@pytest.mark.parametrize(
    ("status", "headers", "cause"),
    [
        (429, {}, "too many requests"),
        (503, {}, "out of service"),
        (401, {"X-Error-Code": "GatedRepo"}, "gated"),
        (404, {"X-Error-Code": "RepoNotFound"}, "does not offer"),
    ],
)
def test_a_refusal_gets_its_cause(offered, monkeypatch, choice, status, headers, cause):
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # older clients retry after a 429
    offered.refusal = status, headers
    with pytest.raises(ModelUnavailableError, match=cause):
        embed(choice)
    assert len(offered.asked) == 1 or status == 429


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (RuntimeError("Data processing error: CAS service error"), "HF_HUB_DISABLE_XET=1"),
        (RuntimeError("IO Error: No space left on device (os error 28)"), "is full"),
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), "is full"),
        (OSError(errno.EROFS, os.strerror(errno.EROFS)), "cannot be written to"),
    ],
)
def test_a_transfer_that_fails_gets_its_cause(offered, monkeypatch, error, cause):
    def fail(*arguments, **keywords):
        raise error

    monkeypatch.setattr(file_download, "http_get", fail)
    with pytest.raises(ModelUnavailableError, match=cause):
        embed("default")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_socks_proxy_that_cannot_be_used_is_named(tmp_path, scheme):
    """In a process of its own, since the hub's client reads the proxy once."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        settings = {"HF_ENDPOINT": f"http://{place}", "all_proxy": f"{scheme}://{place}"}
        script = f"import {model_files.__name__} as files; files.default_files(print)"
        ran = subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | settings | {"HF_HUB_OFFLINE": "0", "no_proxy": ""},
            capture_output=True,
            text=True,
        )
    last = ran.stderr.splitlines()[-1]
    assert "ModelUnavailableError" in last and "SOCKS proxy cannot be used" in last


def test_a_hub_that_never_answers_is_asked_once(hub_at, monkeypatch):
    monkeypatch.setattr(hub, "_ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hub_at(silent.getsockname()[1])
        with pytest.raises(ModelUnavailableError, match="cannot be reached"):
            model_files.default_files(pytest.fail)
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_without_onnxruntime_nothing_is_downloaded(offered, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ModelUnavailableError, match="needs onnxruntime"):
        embed("default")
    assert not offered.asked


def test_external_weights_of_any_name_come_along(stand_in):
    save_onnx(stand_in.folder, external="Constant_7_attr__value")
    assert (embed("someone/model") == embed(str(stand_in.folder))).all()


def test_a_model_that_needs_the_library_is_refused_before_its_weights(offered, without_library):
    save_settings(offered.folder, "modules.json", modules("Pooling", "Dense"))
    with pytest.raises(TextgaugeError, match=r"Dense layer.*\[models\]"):
        embed("someone/model")
    assert FILES[1] not in offered.sent


def test_the_library_gets_one_form_of_the_weights_and_no_code(stand_in, monkeypatch):
    monkeypatch.setattr(model_files, "has_library", lambda: True)
    wanted = ["modules.json", "tokenizer.json", "model.safetensors", "2_Dense/pytorch_model.bin"]
    save_onnx(stand_in.folder)
    for name in [*wanted, "pytorch_model.bin", "tf_model.h5", "own.py", "openvino/model.bin"]:
        save_settings(stand_in.folder, name, [name])
    save_settings(stand_in.folder, "modules.json", modules("Pooling", "Dense"))
    files = model_files.hub_files(hub.HubModel("someone/model", print))
    assert sorted(stand_in.sent) == sorted(wanted) and files.name == "someone/model@751bff3+torch"
