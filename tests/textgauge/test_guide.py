"""The guide and the notebook, each from unlabelled texts to a model and a paper's table."""

import json
import pickle
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from tests.annotating import fill_in, labels_by_text
from tests.checking import flipped
from tests.synthetic import topic_frame
from tests.textgauge.test_examples import ROOT, examples
from tests.typesetting import compile_tables
from textgauge.registry.bundles.reference import PACK

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_a_folder_beside_the_shipped_results(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(PACK))
    monkeypatch.chdir(tmp_path)


def test_the_guide(command, tmp_path):
    """The person who labels the batches slips on a tenth, and reads the suspects with care."""
    tickets, later = (frame := topic_frame(800, signal=0.2))[:700], frame[700:]
    truth, hasty = labels_by_text(tickets), labels_by_text(flipped(tickets, 70)[0])
    tickets[["text"]].to_csv("tickets.csv", index=False)
    printed = {}
    for example in examples(ROOT / "docs/guide.md"):
        if isinstance(example, str):
            exec(example, {})
            continue
        ran = command(*example)
        assert ran.status == 0, (example, ran.err)
        printed[example[0]] = " ".join(ran.out.split())
        if example[0] == "next":
            fill_in(example[-1], hasty)
        elif example[0] == "check":
            fill_in(example[-1], truth, "decision")

    def wrong_labels(path):
        labelled = pd.read_csv(path).dropna(subset="label")
        assert len(labelled) == 400
        return (labelled["label"] != labelled["text"].map(truth)).sum()

    assert wrong_labels("final.csv") < wrong_labels("tickets-3.csv") / 2
    assert "is better than" in printed["compare"]
    predictions = pd.read_csv("predictions.csv")
    assert len(predictions) == 300
    assert (predictions["predicted"] == predictions["text"].map(truth)).mean() > 0.85
    assert pickle.loads(Path("model.pkl").read_bytes()).score(later["text"], later["label"]) > 0.85
    assert "SST-2" in (table := compile_tables(tmp_path, [Path("table.tex").read_bytes()]))
    assert "final" in table and "final" in Path("final.html").read_text("utf-8")
    assert Path("curves.pdf").read_bytes().startswith(b"%PDF")
    assert "methods.tex" in " ".join(zipfile.ZipFile("kit.zip").namelist())


def test_the_notebook():
    names = {}
    for cell in json.loads((ROOT / "examples/project.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    predictions, truth = names["predictions"], names["truth"]
    assert len(predictions) == len(names["pool"]) > 100
    assert (predictions["predicted"] == predictions["text"].map(truth)).mean() > 0.8
    assert names["model"].predict(["Design a digital low-pass filter."]).tolist() == ["signal"]
    assert "docstrings" in (table := Path("table.tex").read_text("utf-8")) and "SST-2" in table
