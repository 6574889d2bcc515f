"""Whole labelling projects on the command line, in which a made-up person fills in the sheets."""

import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

from tests.annotating import fill_in, labels_by_text
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.workflows.applying import refuse_to_lose_answers

WHOLE = topic_frame(400, signal=0.15)
TRUTH = labels_by_text(WHOLE)
ON_WORDS = ("--embeddings", "none")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hint(ran, name):
    assert ran.status == 0, ran.err
    return shlex.split(re.search(rf"textgauge ({name} .*)", ran.out)[1])


def test_three_rounds_by_the_printed_hints(command):
    Path("mail.txt").write_text("\n".join(WHOLE["text"][:100]))
    WHOLE[100:][["text"]].to_csv("more mail.csv", index=False)
    words = ["next", "mail.txt", "--pool", "more mail.csv", "--output", "batch.xlsx"]
    for labels in (40, 80, 120):
        applying = hint(command(*words, "--count", 40, *ON_WORDS), "apply")
        fill_in(words[-1], TRUTH)
        ran = command(*applying)
        assert f"has {labels} labelled documents and {400 - labels} unlabelled" in ran.out
        words = hint(ran, "next")
    assert words == ["next", "mail-4.csv", "--pool", "more mail.csv", "--output", "batch-4.xlsx"]
    labelled = pd.read_csv("mail-4.csv").dropna(subset="label")
    assert labelled["label"].tolist() == [TRUTH[text] for text in labelled["text"]]
    assert labelled["textgauge_round"].fillna(0).value_counts().to_dict() == {0: 40, 1: 40, 2: 40}


def test_suspects_come_back_and_a_filled_in_sheet_is_not_overwritten(command):
    noisy = topic_frame(150, signal=0.5)
    TRUTH.update(zip(noisy["text"], noisy["label"], strict=True))
    noisy.loc[:3, "label"] = [f"class{(int(label[-1]) + 1) % 3}" for label in noisy["label"][:4]]
    noisy.to_csv("noisy.csv", index=False)
    checking = ["check", "noisy.csv", *ON_WORDS, "--output", "suspects.xlsx"]
    applying = hint(command(*checking), "apply")
    assert "has no answers" in command(*applying).err
    noisy.assign(label=noisy["label"].shift(1)).to_csv("mended.csv", index=False)
    assert refuse_to_lose_answers("mended.csv", ReadOptions(), Path("suspects.xlsx")) is None
    fill_in("suspects.xlsx", TRUTH, "decision")
    assert "has 4 answers that the corpus lacks" in command(*checking).err
    report = json.loads(command(*applying, "--json").out)
    assert report["corrected"] == 4 and {row["line"] for row in report["rows"]} >= {2, 3, 4, 5}
    assert pd.read_csv("noisy-2.csv")["label"].tolist() == [TRUTH[text] for text in noisy["text"]]
