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
from textgauge.bench.task import held_out, running, scores
from textgauge.bench.task.building import Embedded
from textgauge.bench.task.check.overlap import macro_f1


def rows_of(check, **choices):
    return [document["row"] for document in check.documents(**choices)]


@pytest.mark.parametrize(("classes", "wrong"), [(2, 15), (5, 15), (3, 75)])
def test_flipped_labels_come_first_with_their_true_class_and_are_counted(classes, wrong):
    frame, rows = noisy_frame(classes=classes, wrong=wrong)
    check, truth = check_of(frame), topic_frame(300, classes, signal=0.3)["label"]
    found = [document for document in check.documents(most=wrong) if document["row"] in rows]
    assert len(found) >= 0.85 * wrong
    assert np.mean([each["suggested"] == [truth[each["row"] - 1]] for each in found]) > 0.95
    assert all(each["bits"] < 0 for each in found)
    assert check.summary()["estimated_wrong"] == pytest.approx(wrong, rel=0.25)


@pytest.mark.parametrize("signal", [0, 0.03])
def test_a_hard_corpus_is_not_called_mislabelled(signal):
    summary = check_of(topic_frame(400, 4, signal=signal)).summary()
    assert summary["disputed"] > 200
    assert max(summary["suspects"], summary["estimated_wrong"]) < 10
    assert -0.02 < summary["bits"] < 0.03 + 10 * signal


def test_plain_texts_give_nearly_all_the_bits_of_their_labels():
    summary = check_of(topic_frame(200, 4, signal=0.5)).summary()
    assert summary["label_bits"] == pytest.approx(2)
    assert 1.95 < summary["bits"] <= 2
    assert summary["suspects"] == summary["estimated_wrong"] == 0


def test_copies_do_not_vouch_for_each_other():
    noise = topic_frame(150, signal=0)
    vectors = np.tile(np.random.default_rng(0).normal(size=(150, 16)), (3, 1))
    check = check_of(pd.concat([noise] * 3), Embedded(np.arange(450), vectors))
    assert check.summary()["bits"] < 0.1


def test_the_order_of_rows_changes_nothing():
    frame = noisy_frame()[0]
    one, other = (check_of(each).documents() for each in (frame, frame.iloc[::-1]))
    assert [(d["text"], d["score"]) for d in one] == [(d["text"], d["score"]) for d in other]


def test_embeddings_help_where_there_are_some_and_the_rest_is_still_checked():
    clean = topic_frame(600, signal=0.15)
    (frame, rows), vectors = flipped(clean, 40), class_vectors(clean["label"], 2)
    check = check_of(frame, Embedded(np.arange(300), vectors[:300]))
    found, on_words = (
        set(rows_of(c, every=True, most=40)) & rows for c in (check, check_of(frame))
    )
    assert check.summary()["checked"] == 600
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
    top = check_of((texts, given)).documents(most=30)
    mended = {d["row"] - 1 for d in top if d["suggested"] == truth[d["row"] - 1]}
    assert len({d["row"] - 1 for d in top} & set(pairs)) >= 5  # chance would give 0.6
    assert len(mended & set(pairs)) >= 3
    assert len(mended & set(singles)) >= 4
    assert all(d["suggested"] != d["label"] for d in top)


def test_every_document_is_listed_once_even_of_a_class_too_rare_to_check():
    frame = noisy_frame()[0].assign(site=["a", "b"] * 150)
    frame.loc[7, "label"] = "typo"
    check = check_of(frame, options=ReadOptions(by="site"))
    documents = check.documents(every=True)
    assert sorted(d["row"] for d in documents) == list(range(1, 301))
    assert (documents[-1]["row"], documents[-1].get("score")) == (8, None)
    assert all(d["group"] == frame["site"][d["row"] - 1] for d in documents)
    assert np.all(np.diff([d["score"] for d in documents[:-1]]) <= 0)
    assert check.summary()["unchecked"] == 1


def test_a_shortlist_of_classes_gives_about_the_same(monkeypatch):
    frame, rows = noisy_frame(900, 30, 30, signal=0.2, vocabulary=3000)
    full = check_of(frame)
    monkeypatch.setattr(held_out, "_CELLS", 1)
    short = check_of(frame)
    assert short.groups[0].held_out.candidates.shape == (900, 18)
    assert short.summary()["bits"] == pytest.approx(full.summary()["bits"], abs=0.05)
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
    first, [group] = check.overlaps[0], check.groups
    assert (first["label"], first["other_label"]) == ("class2", "twin")
    assert first["f1_merged"] > first["f1_any_merge"] + 0.1
    assert [example["label"] for example in first["examples"]] == [["class2"], ["twin"]]
    merge = np.array([0, 1, 2, 3, 2])
    assert first["f1_merged"] == pytest.approx(
        pooled_f1(group.task.labels, group.held_out.decisions, merge)
    )
