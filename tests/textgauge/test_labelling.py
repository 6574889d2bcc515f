"""`next` and `predict`, from the command line and from Python."""

import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

import textgauge
from tests.bench.task.tasks import class_vectors, several_labels
from tests.registry.scoring.test_task_stages import Letters
from tests.synthetic import topic_frame
from textgauge import TextgaugeError

WHOLE = topic_frame(1500, 4, signal=0.12).sample(frac=1, random_state=0, ignore_index=True)
PILOT = WHOLE.assign(label=WHOLE["label"].where(WHOLE.index < 200))
QUIET = {"embeddings": "none", "progress": False}


@pytest.fixture
def project(tmp_path):
    PILOT.to_csv(path := tmp_path / "project.csv", index=False)
    return path


def test_the_batch_is_what_the_classifier_is_least_sure_of():
    batch = textgauge.next_batch(PILOT, count=100, **QUIET)
    assert list(batch) == ["row", "line", "id", "text", "label"] and batch["label"].isna().all()
    assert batch["text"].tolist() == WHOLE["text"][batch["row"] - 1].tolist()
    assert batch["row"].min() > 200 and batch["row"].nunique() == 100
    predicted = textgauge.predict(PILOT, **QUIET).set_index("row")
    wrong = predicted["predicted"] != WHOLE["label"][200:].to_numpy()
    assert wrong[batch["row"]].mean() > 1.5 * wrong.mean()


def test_no_copies_or_near_copies_are_asked_for():
    texts = WHOLE["text"][:230]
    pool = [*texts, *texts[200:], *("RT " + texts)]
    batch = textgauge.next_batch(WHOLE[:200], pool=pool, count=100, **QUIET)
    assert sorted(batch["text"].str.removeprefix("RT ")) == sorted(texts[200:])


def test_the_order_of_rows_does_not_change_the_batch():
    one, other = (textgauge.next_batch(PILOT[::way], count=20, **QUIET) for way in (1, -1))
    assert one["text"].tolist() == other["text"].tolist()


@pytest.mark.parametrize("labelled", [0, 1])
def test_with_nothing_to_learn_the_batch_is_random_and_says_why(command, tmp_path, labelled):
    by_class = WHOLE.sort_values("label", ignore_index=True)
    by_class.assign(label=by_class["label"][:labelled]).to_csv(path := tmp_path / "a.csv", index=0)
    ran = command("next", path, "--count", 80)
    rows = pd.read_csv(io.StringIO(ran.out))["row"]
    assert by_class["label"][rows - 1].value_counts().between(10, 32).sum() == 4
    assert "at random" in ran.err and "download" not in ran.err


def test_a_class_of_one_document_is_learnt_and_offered(tmp_path):
    texts = ["zebra okapi giraffe", "okapi zebra", "giraffe okapi zebra lion"]
    frame = pd.concat([PILOT, pd.DataFrame({"text": texts, "label": ["animal", None, None]})])
    assert textgauge.predict(frame, **QUIET)["predicted"].tolist()[-2:] == ["animal"] * 2
    textgauge.next_batch(frame, output=tmp_path / "batch.xlsx", **QUIET)
    assert openpyxl.load_workbook(tmp_path / "batch.xlsx")["choices"]["A1"].value == "animal"


def test_the_sheet_offers_the_classes_and_keeps_texts_as_text(tmp_path):
    pool = ["=1+1 résumé", "https://example.org/a b", "007"]
    for ending in ("xlsx", "csv", "json", "jsonl"):
        textgauge.next_batch(WHOLE[:200], pool=pool, output=tmp_path / f"batch.{ending}", **QUIET)
    book = openpyxl.load_workbook(tmp_path / "batch.xlsx")
    columns = {column[0].value: column[1:] for column in book["batch"].columns}
    assert {(cell.value, cell.data_type) for cell in columns["text"]} == {(t, "s") for t in pool}
    assert [cell.value for cell in book["choices"]["A"]] == sorted(set(WHOLE["label"]))
    [rule] = book["batch"].data_validations.dataValidation
    assert rule.formula1 == "choices!$A$1:$A$4" and columns["label"][0].coordinate in rule.sqref
    as_csv = (tmp_path / "batch.csv").read_bytes().decode()
    assert as_csv.startswith("\ufeff") and "'=1+1 résumé" in as_csv
    lines = (tmp_path / "batch.jsonl").read_bytes().splitlines()
    assert list(map(json.loads, lines)) == json.loads((tmp_path / "batch.json").read_bytes())


def test_confidence_is_calibrated_and_the_accepted_reach_their_accuracy():
    predicted = textgauge.predict(PILOT, accuracy=0.9, **QUIET)
    right = predicted["predicted"] == WHOLE["label"][200:].to_numpy()
    assert 0.5 < right.mean() < 0.88
    assert predicted["confidence"].mean() == pytest.approx(right.mean(), abs=0.06)
    assert 0.9 <= right[predicted["accepted"]].mean() < 0.98
    confidence = predicted.groupby("accepted")["confidence"]
    assert confidence.min()[True] >= confidence.max()[False]


def test_a_rare_class_gets_more_than_its_share_of_a_batch():
    frame = topic_frame(4000, 8, signal=0.2).sample(frac=1, random_state=0, ignore_index=True)
    frame = frame[(frame["label"] != "class0") | (frame.index % 10 == 0)].reset_index(drop=True)
    batch = textgauge.next_batch(frame[:300], pool=list(frame["text"][300:]), **QUIET)
    chosen = frame.set_index("text")["label"][batch["text"]]
    assert (chosen == "class0").mean() > 4 * (frame["label"] == "class0").mean()


def test_several_labels_a_document():
    texts, labels = several_labels(600)
    known = [list(own) if row < 300 else None for row, own in enumerate(labels)]
    predicted = textgauge.predict(texts, known, **QUIET)
    right = [
        set(own) == set(true)
        for own, true in zip(predicted["predicted"], labels[300:], strict=True)
    ]
    assert predicted["confidence"].mean() == pytest.approx(np.mean(right), abs=0.12)
    assert np.mean(right) > 0.4 and len(textgauge.next_batch(texts, known, **QUIET)) == 100


def test_vectors_of_the_user_cover_the_pool():
    vectors = class_vectors(WHOLE["label"], 1.0)
    given = {"pool": list(WHOLE["text"][200:]), "progress": False}
    predicted = textgauge.predict(WHOLE[:200], embeddings=vectors, **given)
    assert (predicted["predicted"] == WHOLE["label"][200:].to_numpy()).mean() > 0.97
    with pytest.raises(TextgaugeError, match="pool has no vectors"):
        textgauge.predict(WHOLE[:200], embeddings=vectors[:200], **given)
    as_matrix = textgauge.predict(vectors, [*WHOLE["label"][:200], *[None] * 1300], **QUIET)
    assert (as_matrix["predicted"] == predicted["predicted"]).mean() > 0.97


def test_a_large_pool_is_not_embedded_whole_and_vectors_go_with_a_deletion(home):
    for _ in range(2):
        model = Letters()
        textgauge.next_batch(PILOT, count=10, embeddings=model, embed_limit=300, progress=False)
        embedded = len(set(model.texts) & set(WHOLE["text"]))
        assert embedded == (0 if _ else 500)
    [kept] = home.rglob("*.npz")
    assert kept.stat().st_mode & 0o077 == 0
    textgauge.score(WHOLE[:60], name="pilot", methods="task", **QUIET)
    textgauge.delete("pilot")
    assert not kept.exists()


def test_the_commands_say_what_they_did(command, project, tmp_path):
    ran = command("next", project, "--embeddings", "none", "--output", tmp_path / "batch.xlsx")
    assert "100 documents to label next" in ran.out and "textgauge apply" in ran.out
    ran = command("predict", project, "--format", "json")
    assert len(json.loads(ran.out)) == 1300
    assert "words alone" in ran.err and "accuracy of about 95%" in ran.err


@pytest.mark.parametrize("name", ["next", "predict"])
def test_mistakes_are_named(command, project, topics, name):
    before = project.read_bytes()
    assert "being read" in command(name, project, "--output", project).err
    assert "being read" in command(name, topics, "--pool", project, "--output", project).err
    assert "--pool" in command(name, topics).err and project.read_bytes() == before
