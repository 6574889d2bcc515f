import numpy as np
import pandas as pd
import pytest

from tests.bench.task.tasks import pooled_f1, several_labels
from tests.checking import check_of, flipped
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.task.check.comparing import Relabelling, compare
from textgauge.bench.task.check.matching import pair_documents
from textgauge.bench.task.check.predictions import Predictions

FRAME = topic_frame(600, 4, signal=0.13)


def predictions(source, options=None):
    made = Predictions.of(check_of(source, options=options).groups, jobs=1)
    return Predictions.from_bytes(made.to_bytes())


@pytest.fixture(scope="module")
def old():
    return predictions(FRAME)


def edits(found):
    names = [each["names"] for each in found.classes]
    return [(each.old, each.new) for each in names if each.old != each.new]


def test_the_same_documents_in_another_order_have_not_changed(old):
    found = compare(old, predictions(FRAME.iloc[::-1]))
    assert (found.verdict, found.shared, found.relabelling) == ("no clear change", 600, (0, 0, 0))
    assert found.f1.change == found.f1.low == found.f1.high == 0
    expected = pooled_f1(old.labels, old.chosen)
    assert found.f1.old == found.shared_f1.old == pytest.approx(expected)


def test_flipped_labels_are_worse_and_mending_them_is_better(old):
    new = predictions(flipped(FRAME, 60)[0])
    there, back = compare(old, new), compare(new, old)
    assert (there.verdict, back.verdict, there.relabelling.documents) == ("worse", "better", 60)
    assert (there.f1.low, there.f1.high) == pytest.approx((-back.f1.high, -back.f1.low))


def test_a_few_rows_less_are_no_change(old):
    found = compare(old, predictions(FRAME.iloc[6:]))
    assert (found.verdict, found.dropped, found.added) == ("no clear change", 6, 0)


def test_dropping_the_classifiers_mistakes_is_only_easier(old):
    [group] = check_of(FRAME).groups
    missed = group.task.documents.rows[(old.labels * old.chosen).sum(axis=1) <= 0.5]
    found = compare(old, predictions(FRAME.drop(missed)))
    assert (found.verdict, found.dropped_missed, found.shared_missed) == ("easier", 1, 0)


def test_merging_and_renaming_are_no_relabelling(old):
    names = {"class0": "both", "class1": "both", "class2": "both", "class3": "other"}
    found = compare(old, predictions(FRAME.replace({"label": names})))
    assert edits(found) == [(["class0", "class1", "class2"], ["both"]), (["class3"], ["other"])]
    assert found.relabelling.documents == 0


def test_merging_classes_that_cannot_be_told_apart_is_only_easier(old):
    is_twin = (FRAME["label"] == "class0") & (FRAME.index % 2 == 0)
    found = compare(predictions(FRAME.assign(label=FRAME["label"].mask(is_twin, "twin"))), old)
    assert edits(found) == [(["class0", "twin"], ["class0"])]
    assert (found.verdict, found.relabelling.documents) == ("easier", 0)


def test_removing_classes_gains_nothing_on_the_others(old):
    found = compare(old, predictions(FRAME[FRAME["label"] < "class2"]))
    assert edits(found) == [(["class2"], []), (["class3"], [])]
    assert found.verdict == "easier"


def test_added_documents_with_random_labels_are_worse(old):
    noise = FRAME.assign(text=FRAME["text"] + " more words", label=np.roll(FRAME["label"], 1))
    assert compare(old, predictions(pd.concat([FRAME, noise[:150]]))).verdict == "worse"


def test_corpora_with_nothing_in_common(old):
    found = compare(old, predictions(topic_frame(200, 2, signal=0.5, seed=1)))
    assert found.shared == 0 and np.isnan(found.shared_f1.change) and found.f1.low > 0


def test_several_labels_a_document():
    texts, labels = several_labels()
    fewer = [each[:1] if row % 2 else each for row, each in enumerate(map(sorted, labels))]
    found = compare(predictions((texts, labels)), predictions((texts, fewer)))
    changed = sum(len(a) != len(b) for a, b in zip(labels, fewer, strict=True))
    assert (found.verdict, found.relabelling.documents) == ("worse", changed)


def test_groups_count_alike_whatever_their_classes():
    frame = pd.concat([FRAME.assign(site="a"), topic_frame(60, 2, signal=0.6).assign(site="b")])
    check = check_of(frame, options=ReadOptions(by="site"))
    each = [pooled_f1(group.task.labels, group.held_out.decisions) for group in check.groups]
    both = Predictions.of(check.groups, jobs=1)
    assert compare(both, both).f1.old == pytest.approx(np.mean(each))


def test_copies_are_paired_one_to_one():
    old, new = (np.array(each, np.uint64) * 1000 for each in ([7, 3, 7, 7, 5], [7, 9, 7, 3]))
    assert [list(rows) for rows in pair_documents(old, new)] == [[1, 0, 2], [3, 0, 2]]


@pytest.mark.parametrize(("towards", "away", "sign"), [(0, 0, 0), (0, 5, 0), (0, 6, -1), (9, 1, 1)])
def test_the_sign_test(towards, away, sign):
    assert Relabelling(towards + away, towards, away).direction() == sign
