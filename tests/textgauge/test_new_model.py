"""A model in the table of models is scored, stored and shown, with no other change."""

import io

import pandas as pd
import pytest

import textgauge
from tests import toy_model
from tests.dashboard.drawing import run_page
from tests.synthetic import topic_frame
from textgauge.bench.task.models import MODELS


def test_a_toy_model_reaches_the_registry_the_terminal_the_page_and_an_export(
    command, tmp_path, monkeypatch
):
    monkeypatch.setitem(MODELS, "toy", toy_model.LINE)
    topic_frame(150, 3, signal=0.12).to_csv(path := tmp_path / "topics.csv", index=False)
    options = "--methods", "task", "--embeddings", "none", "--jobs", 1, "--details"
    printed = command("score", path, *options).out

    f1 = textgauge.task("topics").set_index("model")["f1_all"]
    assert list(f1.index) == ["words", "toy"]
    assert f1["toy"] > 0.5 and f"{f1['toy']:.2f}" != f"{f1['words']:.2f}"
    assert f"With nearest centroid, macro F1 at 135 labels is {f1['toy']:.2f} in" in printed
    assert "ith nearest centroid" in command("plan", "topics").out

    def expect_it_to_be_shown_as(title):
        page = run_page("corpus", corpus="topics", model="toy")
        assert page.segmented_control[0].options == ["Words", title]
        cards = {card.label: card.value.replace("\\", "") for card in page.metric}
        assert cards["F1 with all labels"] == f"{f1['toy']:.2f}"
        assert f"| {title}" in textgauge.export("task", format="markdown")
        board = pd.read_csv(io.StringIO(command("export", "leaderboard", "--model", "toy").out))
        assert board["f1_all"].item() == pytest.approx(f1["toy"])

    expect_it_to_be_shown_as("Nearest centroid")
    monkeypatch.delitem(MODELS, "toy")  # as for a colleague who has the results, and not the code
    expect_it_to_be_shown_as("toy")
    assert "no model 'tyo'. Use one of: words," in command("export", "task", "--model", "tyo").err
