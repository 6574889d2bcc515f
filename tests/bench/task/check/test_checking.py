import numpy as np
import pandas as pd
import pytest

from tests.bench.task.tasks import (
    class_vectors,
    curve_of,
    pooled_f1,
    several_labels,
    task_of,
    uneven,
)
from tests.checking import check_of, flipped, noisy_frame
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task import held_out, running, scores
from textgauge.bench.task.building import Embedded, first_tasks
from textgauge.bench.task.check.further import FurtherScores
from textgauge.bench.task.check.overlap import macro_f1


def rows_of(check, most=None):
    return [document["row"] for document in check["documents"][:most]]


@pytest.mark.parametrize(("classes", "wrong"), [(2, 15), (5, 15), (3, 75)])
def test_flipped_labels_come_first_with_their_true_class_and_are_counted(classes, wrong):
    frame, rows = noisy_frame(classes=classes, wrong=wrong)
    check, truth = check_of(frame), topic_frame(300, classes, signal=0.3)["label"]
    found = [document for document in check["documents"][:wrong] if document["row"] in rows]
    assert len(found) >= 0.85 * wrong
    assert np.mean([each["suggested"] == [truth[each["row"] - 1]] for each in found]) > 0.95
    assert np.mean([each["bits"] < 0 for each in found]) > 0.95
    assert check["estimated_wrong"] == pytest.approx(wrong, rel=0.25)


@pytest.mark.parametrize("signal", [0, 0.03])
def test_a_hard_corpus_is_not_called_mislabelled(signal):
    summary = check_of(topic_frame(400, 4, signal=signal))
    assert summary["disputed"] > 200
    assert max(summary["suspects"], summary["estimated_wrong"]) < 10
    assert len(summary["documents"]) == 50
    assert -0.02 < summary["bits"] < 0.03 + 10 * signal


def test_plain_texts_give_nearly_all_the_bits_of_their_labels():
    summary = check_of(topic_frame(200, 4, signal=0.5))
    assert summary["label_bits"] == pytest.approx(2)
    assert 1.95 < summary["bits"] <= 2
    assert summary["suspects"] == summary["estimated_wrong"] == 0


def test_copies_do_not_vouch_for_each_other():
    noise = topic_frame(150, signal=0)
    vectors = np.tile(np.random.default_rng(0).normal(size=(150, 16)), (3, 1))
    check = check_of(pd.concat([noise] * 3), Embedded(np.arange(450), vectors))
    assert check["bits"] < 0.1


def test_the_order_of_rows_changes_nothing():
    frame = noisy_frame()[0]
    one, other = (check_of(each)["documents"] for each in (frame, frame.iloc[::-1]))
    assert [(d["text"], d["score"]) for d in one] == [(d["text"], d["score"]) for d in other]


def test_embeddings_help_where_there_are_some_and_the_rest_is_still_checked():
    clean = topic_frame(600, signal=0.15)
    (frame, rows), vectors = flipped(clean, 40), class_vectors(clean["label"], 2)
    check = check_of(frame, Embedded(np.arange(300), vectors[:300]), every=True)
    found, on_words = (set(rows_of(c, 40)) & rows for c in (check, check_of(frame, every=True)))
    assert check["checked"] == 600
    assert {row for row in rows if row <= 300} <= found
    assert len({row for row in found if row > 300}) >= 8
    assert len(found) > len(on_words)


def test_a_dense_matrix_is_checked():
    frame, rows = noisy_frame()
    vectors = class_vectors(topic_frame(300, signal=0.3)["label"], 1.5)
    assert set(rows_of(check_of((vectors, list(frame["label"]))), most=15)) == rows


def test_a_missing_and_a_spurious_label_among_several():
    texts, labels = several_labels(600)
    truth = [sorted(each) for each in labels]
    pairs = [row for row, each in enumerate(truth) if len(each) == 2][:10]
    singles = [row for row, each in enumerate(truth) if len(each) == 1 and "class1" not in each][
        :10
    ]
    given = [
        each[:1] if row in pairs else [*each, "class1"] if row in singles else each
        for row, each in enumerate(truth)
    ]
    top = check_of((texts, given), every=True)["documents"][:30]
    mended = {d["row"] - 1 for d in top if d["suggested"] == truth[d["row"] - 1]}
    assert len({d["row"] - 1 for d in top} & set(pairs)) >= 5  # chance would give 0.6
    assert len(mended & set(pairs)) >= 3
    assert len(mended & set(singles)) >= 4
    assert all(d["suggested"] != d["label"] for d in top)


def test_every_document_is_listed_once_even_of_a_class_too_rare_to_check():
    frame = noisy_frame()[0].assign(site=["a", "b"] * 150)
    frame.loc[7, "label"] = "typo"
    check = check_of(frame, options=ReadOptions(by="site"), every=True)
    documents = check["documents"]
    assert sorted(d["row"] for d in documents) == list(range(1, 301))
    assert (documents[-1]["row"], documents[-1].get("score")) == (8, None)
    assert all(d["group"] == frame["site"][d["row"] - 1] for d in documents)
    assert np.all(np.diff([d["score"] for d in documents[:-1]]) <= 0)
    assert check["unchecked"] == 1


def test_a_shortlist_of_classes_gives_about_the_same(monkeypatch):
    frame, rows = noisy_frame(900, 30, 30, signal=0.2, vocabulary=3000)
    full = check_of(frame)
    monkeypatch.setattr(held_out, "_CELLS", 1)
    short = check_of(frame)
    assert len(held_out.candidate_ranks(task_of(frame["text"], frame["label"]).labels)[0]) == 18
    assert short["bits"] == pytest.approx(full["bits"], abs=0.05)
    assert len(set(rows_of(short, most=30)) & set(rows_of(full, most=30)) & rows) >= 20


def test_held_out_predictions_are_those_of_the_curve_whether_or_not_it_ran():
    task = task_of(*uneven())
    fresh, curve = running.cross_validate(task), curve_of(task)
    [[(_, kept)]] = filter(None, running.run_curves([(task, curve.key)], keep_scores=True))
    assert (
        np.array_equal(kept.scores, fresh.scores) and (kept.decisions != fresh.decisions).nnz == 0
    )
    assert macro_f1(task.labels, fresh.decisions) == pytest.approx(scores.macro_f1(curve).value[-1])


def test_one_topic_under_two_names_is_the_first_overlap():
    frame = topic_frame(400, 4, signal=0.2)
    frame.loc[(frame["label"] == "class2") & (frame.index % 2 == 0), "label"] = "twin"
    check = check_of(frame)
    first, task = check["overlaps"][0], first_tasks(read_corpus(frame).corpus, STANDARD)[""]
    assert (first["label"], first["other_label"], first["swapped"]) == ("class2", "twin", 0)
    assert first["f1_merged"] > first["f1_any_merge"] + 0.1
    assert [example["label"] for example in check["examples"][:2]] == [["class2"], ["twin"]]
    decisions, merge = running.cross_validate(task).decisions, np.array([0, 1, 2, 3, 2])
    assert first["f1_merged"] == pytest.approx(pooled_f1(task.labels, decisions, merge))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("back", [0, 4])
def test_two_distinct_classes_that_are_often_mixed_up_are_counted_and_not_merged(classes, back):
    frame = topic_frame(150 * classes, classes, signal=0.3)
    one, other = (frame.index[frame["label"] == name] for name in ("class0", "class1"))
    wrong = one[::4].union(other[::back] if back else [])
    frame.loc[wrong, "label"] = np.where(wrong.isin(one), "class1", "class0")
    check = check_of(frame)
    first = check["overlaps"][0]
    assert check["estimated_wrong"] == pytest.approx(len(wrong), rel=0.15)
    assert check["bits"] > 0.1
    assert (first["swapped"], first["f1_merged"]) == (pytest.approx(len(wrong), rel=0.15), None)
    assert len(set(rows_of(check, len(wrong))) & set(wrong + 1)) >= 0.9 * len(wrong)


def test_a_typo_is_the_first_suspect_with_the_label_that_it_means():
    names = {"class0": "health", "class1": "sport", "class2": "travel"}
    frame = noisy_frame()[0].replace({"label": names})
    before = check_of(frame)
    row = next(r for r in frame.index[frame["label"] == "health"] if r + 1 not in rows_of(before))
    frame.loc[row, "label"] = "helth"
    check = check_of(frame)
    first = check["documents"][0]
    assert (first["row"], first["label"], first["suggested"]) == (row + 1, ["helth"], ["health"])
    assert (first["reason"], first["suspect"], check["mistyped"]) == ("typo", True, 1)
    assert check["estimated_wrong"] == before["estimated_wrong"] + 1


def test_near_copies_do_not_vouch_for_each_other():
    noise = topic_frame(150, signal=0)
    near = [noise.assign(text=noise["text"] + f" via {name}") for name in ("ann", "bob", "cy")]
    rng = np.random.default_rng(0)
    vectors = np.tile(rng.normal(size=(150, 16)), (3, 1)) + 0.05 * rng.normal(size=(450, 16))
    assert check_of(pd.concat(near), Embedded(np.arange(450), vectors))["bits"] < 0.1


def test_a_further_model_counts_as_far_as_it_helps():
    clean = topic_frame(300, signal=0.02)
    (frame, rows), names = flipped(clean, 15), ["class2", "class0", "class1"]
    backwards = np.arange(300)[::-1]
    knowing = np.float32(clean["label"].to_numpy(str)[backwards, None] == names)
    guessing = np.random.default_rng(0).normal(size=(100, 2)).astype(np.float32)
    further = [
        FurtherScores(backwards, names, knowing),
        FurtherScores(backwards[:100], names[:2], guessing),
    ]
    assert set(rows_of(check_of(frame, further=further), 15)) == rows
    assert len(set(rows_of(check_of(frame, further=further[1:]), 15)) & rows) < 5
