import json
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest
from huggingface_hub import constants as hub_settings

from tests.conftest import use_hub
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.representations.embeddings.embedders import VectorCache, choose_embedder

TEXTS = ["My card has not arrived.", "I am still waiting for the card.", "Tomatoes like sun.", "x"]
READING = read_corpus(pd.DataFrame({"text": [TEXTS[0], "", *TEXTS[1:]], "label": list("aabba")}))


def embed(choice, texts=TEXTS):
    return np.float32(choose_embedder(choice, READING).embed(texts, VectorCache(), jobs=2))


@pytest.fixture
def hub_at(monkeypatch, tmp_path):
    def point(port):
        use_hub(monkeypatch, tmp_path / "hub", offline=False)
        template = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(hub_settings, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("no_proxy", "127.0.0.1")

    return point


def test_the_real_model_knows_a_paraphrase_and_a_vector_depends_on_its_text_alone(embedding_model):
    vectors = embed("default", [*TEXTS, "word " * 50_000, "\ud83d"])
    similarity = vectors @ vectors[0]
    assert vectors.shape == (6, 384) and similarity[0] == pytest.approx(1, abs=2e-3)
    assert similarity[1] > 0.6 > 0.2 > similarity[2]
    assert (embed("default", TEXTS[1:2]) == vectors[1]).all()


@pytest.mark.slow
def test_a_folders_pooling_is_honoured_and_names_it(embedding_model, tmp_path):
    folder = tmp_path / "mine"
    (folder / "1_Pooling").mkdir(parents=True)
    shutil.copy(embedding_model.weights, folder / "model.onnx")
    shutil.copy(embedding_model.folder / model_files.TOKENIZER, folder)
    found = {}
    for name, settings in {
        "mean": {"pooling_mode_mean_tokens": True, "pooling_mode_cls_token": False},
        "cls": {"pooling_mode_mean_tokens": False, "pooling_mode_cls_token": True},
        "new cls": {"pooling_mode": "cls"},
    }.items():
        (folder / model_files.POOLING).write_text(json.dumps(settings))
        found[name] = model_files.folder_files(folder).name, embed(str(folder))
    assert (found["mean"][1] == embed("default")).all()
    assert (found["cls"][1] == found["new cls"][1]).all()
    assert np.abs(found["cls"][1] - found["mean"][1]).max() > 0.02
    assert found["cls"][0] != found["mean"][0] and found["cls"][0].startswith("mine@")
    (folder / "model.onnx").write_text("not a model")
    with pytest.raises(TextgaugeError, match="cannot be run"):
        embed(str(folder))


def test_the_download_is_announced_once_and_says_nothing_of_the_user(hub_at, monkeypatch):
    asked, said = [], []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.headers)
            self.send_response(200)
            headers = {"X-Repo-Commit": model_files.DEFAULT_REVISION, "ETag": f'"{len(self.path)}"'}
            for name, value in (headers | {"Content-Length": "2"}).items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"{}")

    monkeypatch.setenv("HF_TOKEN", "secret")
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        hub_at(server.server_port)
        files = model_files.default_files(said.append)
        server.shutdown()
    assert files == model_files.default_files(said.append) and files.weights.read_text() == "{}"
    assert len(said) == 1 and "No text is sent" in said[0]
    assert asked and not any("Authorization" in h or "agent/" in h["User-Agent"] for h in asked)


def test_a_hub_that_never_answers_is_asked_once(hub_at, monkeypatch):
    monkeypatch.setattr(model_files, "_ANSWER_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hub_at(silent.getsockname()[1])
        with pytest.raises(model_files.ModelUnavailableError, match="cannot be reached"):
            model_files.default_files(pytest.fail)
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_given_vectors_follow_the_files_rows_past_skipped_ones(tmp_path):
    np.save(path := tmp_path / "vectors.npy", 3 * np.eye(5))
    for choice in (str(path), np.eye(5), np.eye(5).tolist()):
        assert choose_embedder(choice, READING).vectors.argmax(axis=1).tolist() == [0, 2, 3, 4]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (np.eye(4), r"shape \(4, 4\), but there are 5 rows"),
        (np.ones(5), "shape"),
        (np.diag([1, 1, np.nan, 1, 1]), "Vector 3 holds NaN"),
        (["a"] * 5, "not an array of numbers"),
        ("missing.npy", "No such file"),
        ("minilm", "no folder 'minilm'"),
        (".", "not an ONNX model"),
        ("someone/model", "HF_HUB_OFFLINE"),
    ],
)
def test_a_bad_choice_names_its_cause(choice, cause):
    with pytest.raises(TextgaugeError, match=cause):
        choose_embedder(choice, READING)


def test_a_pickle_is_never_loaded(tmp_path):
    np.save(path := tmp_path / "objects.npy", np.array([{"a": 1}] * 5), allow_pickle=True)
    with pytest.raises(TextgaugeError, match="not an array of numbers"):
        choose_embedder(str(path), READING)
