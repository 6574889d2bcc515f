import json
from dataclasses import replace

import pytest

from tests.synthetic import topic_frame
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.task.forecast.model import Forecaster
from textgauge.bench.task.models import WORDS


@pytest.mark.slow
def test_a_refit_needs_three_families_and_scores_each_pilot_once(command, tmp_path, monkeypatch):
    monkeypatch.setattr("textgauge.maintenance.forecast.drawing._PILOTS", {WORDS: {125: 1}})
    scratch, output = tmp_path / "scratch", tmp_path / "forecast.json"
    monkeypatch.setenv("TEXTGAUGE_HOME", str(scratch))
    for seed, name in enumerate(["one", "two", "three"]):
        refused = command("refit", tmp_path, scratch, "--output", output)
        assert refused.status == 1 and "at least 3 unrelated corpora" in refused.err
        entry = replace(catalog()["bnc"], name=name, file=name, family=name)
        monkeypatch.setitem(catalog(), name, entry)
        topic_frame(300, 2, signal=0.1, seed=seed).to_parquet(path := tmp_path / f"{name}.parquet")
        assert command("score", path, "--methods", "task", "--embeddings", "none").status == 0

    assert command("refit", tmp_path, scratch, "--output", output).status == 0
    numbers = json.loads(first := output.read_text())
    assert Forecaster.from_numbers(numbers["forecaster"])
    assert numbers["backtest"]["by_pilot"]["tested_corpora"] == [3]

    monkeypatch.delattr("textgauge.maintenance.refitting.Population")
    assert command("refit", tmp_path, scratch, "--output", output).status == 0
    assert output.read_text() == first
