"""Data sets on the hub, through the real client and a stand-in on this machine."""

import hashlib
import json
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest
from typer.testing import CliRunner

from tests.bench.corpora.saving import ROWS, as_bytes, delimited, frame, pairs
from textgauge.bench.corpora import limits
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.commands.cli import app
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.workflows.sources import read_source

ADDRESS, COMMIT = "hf://datasets/lab/news", "c0" * 20
SPLIT = {
    "data/train-00000-of-00001.parquet": frame(ROWS[:18]).to_parquet(),
    "data/test-00000-of-00001.parquet": frame(ROWS[18:]).to_parquet(),
}


@pytest.fixture
def hub(serve_hub):
    """It answers the requests of `dataset_info` and `hf_hub_download`, for lab/news alone."""
    hub = SimpleNamespace(files={}, configs=None, claimed_size=None, sent=[])

    def answer(request):
        path = unquote(urlsplit(request.path).path)
        if path.startswith("/api/datasets/lab/news"):
            revision = path.partition("/revision/")[2] or "main"
            if revision not in ("main", "v1", "refs/convert/parquet", COMMIT):
                return 404, {"X-Error-Code": "RevisionNotFound"}, b""
            files = {"README.md": "About", ".gitattributes": "", **hub.files}
            listed = [{"rfilename": n, "size": hub.claimed_size or len(files[n])} for n in files]
            about = {"sha": COMMIT, "siblings": listed, "cardData": {"configs": hub.configs}}
            return 200, {}, json.dumps({"id": "lab/news", **about}).encode()
        name = path.removeprefix(f"/datasets/lab/news/resolve/{COMMIT}/")
        if name not in hub.files:
            return 401, {"X-Error-Code": "RepoNotFound"}, b""
        hub.sent.append(name)
        body = as_bytes(hub.files[name])
        return 200, {"X-Repo-Commit": COMMIT, "ETag": f'"{hashlib.sha256(body).hexdigest()}"'}, body

    serve_hub(answer)
    return hub


@pytest.mark.parametrize("rest", ["", "@v1", "@refs/convert/parquet/data/", "/data/*.parquet"])
def test_a_data_set_is_read_and_downloaded_once(hub, rest):
    hub.files = SPLIT
    reading = read_corpus(ADDRESS + rest)
    assert (reading.name, pairs(reading)) == ("news", sorted(ROWS))
    assert reading.summary()["parts"] == {"test": 12, "train": 18}
    hub.sent.clear()
    assert (pairs(read_corpus(Path(ADDRESS + rest))), hub.sent) == (sorted(ROWS), [])


@pytest.mark.parametrize("declared", [True, False])
def test_one_of_several_configurations_must_be_named(hub, declared):
    hub.files = {"en/train.csv": delimited(), "de/train.csv": delimited(ROWS[:9])}
    if declared:
        hub.configs = [{"config_name": n, "data_files": f"{n}/*.csv"} for n in ("de", "en")]
    with pytest.raises(TextgaugeError, match="several configurations: 'de', 'en'") as asked:
        read_corpus(ADDRESS)
    reading = read_corpus(str(asked.value).split()[-1])
    assert (reading.name, len(reading.corpus), set(hub.sent)) == ("news-de", 9, {"de/train.csv"})


def test_the_card_names_the_default_and_its_parts(hub):
    hub.files = {"a.csv": delimited(ROWS[:18]), "b.csv": delimited(ROWS[18:]), "c.csv": "other"}
    parts = [{"split": "train", "path": "a.csv"}, {"split": "validation", "path": ["b.*"]}]
    hub.configs = [
        {"config_name": "raw", "data_files": "c.csv"},
        {"config_name": "clean", "data_files": parts, "default": True},
    ]
    assert read_corpus(ADDRESS).summary()["parts"] == {"dev": 12, "train": 18}


def test_the_recorded_command_has_the_commit(hub):
    hub.files = SPLIT
    pool = "data/test-00000-of-00001.parquet"
    source = read_source(f"{ADDRESS}@v1/data/train*", ReadOptions(pool=f"{ADDRESS}/{pool}"))
    assert (len(source.reading.corpus), len(source.reading.pool)) == (18, 12)
    command = ScoreRequest().command(source.arguments, source.options)
    assert f"{ADDRESS}@{COMMIT}/data/train*" in command
    assert f"--pool {ADDRESS}@{COMMIT}/{pool}" in command


def test_inspect_takes_the_address(hub):
    hub.files = SPLIT
    result = CliRunner().invoke(app, ["inspect", ADDRESS, "--json"], catch_exceptions=False)
    assert json.loads(result.stdout)["documents"] == 30


def test_the_size_is_checked_before_the_download(hub):
    hub.files, hub.claimed_size = SPLIT, limits.MAX_BYTES // 2 + 1
    with pytest.raises(TextgaugeError, match="which is the limit"):
        read_corpus(ADDRESS)
    assert not hub.sent


@pytest.mark.parametrize(
    ("address", "files", "message"),
    [
        ("hf://lab/news", SPLIT, "Write hf://datasets/OWNER/NAME"),
        ("hf://datasets/lab/other", SPLIT, "does not offer it"),
        (f"{ADDRESS}@v9", SPLIT, "no such revision"),
        (f"{ADDRESS}/fr", SPLIT, "names no files of data.*data/test"),
        (ADDRESS, {"news.py": "import datasets"}, "news@refs/convert/parquet"),
    ],
)
def test_what_is_not_there(hub, address, files, message):
    hub.files = files
    with pytest.raises(TextgaugeError, match=message):
        read_corpus(address)
