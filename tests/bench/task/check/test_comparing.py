import numpy as np
import pandas as pd
import pytest

from tests.bench.task.tasks import pooled_f1, several_labels
from tests.checking import check_of, flipped
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task.building import first_tasks
from textgauge.bench.task.check.comparing import compare
from textgauge.bench.task.check.matching import pair_documents
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.check.relabelling import Relabelling

FRAME = topic_frame(600, 4, signal=0.13)


def predictions(source, options=None):
    return Predictions.from_bytes(check_of(source, options=options, comparable=True)["predictions"])


@pytest.fixture(scope="module")
def old():
    return predictions(FRAME)


def edits(found):
    names = [each["names"] for each in found.classes]
    return [(each.old, each.new) for each in names if each.old != each.new]


def test_the_same_documents_in_another_order_have_not_changed(old):
    found = compare(old, predictions(FRAME.iloc[::-1]))
    assert (found.verdict, found.shared, found.relabelling.documents) == ("no clear change", 600, 0)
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
    documents = first_tasks(read_corpus(FRAME).corpus, STANDARD)[""].documents
    missed = documents.rows[(old.labels * old.chosen).sum(axis=1) <= 0.5]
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
    assert (
        found.shared == 0 and np.isnan(found.shared_f1.change) and found.verdict == "not comparable"
    )


def test_suggestions_accepted_unread_are_not_better_and_undoing_them_is_not_worse(old):
    top = pd.DataFrame(check_of(FRAME, every=True)["documents"][:48])
    accepted = FRAME.copy()
    accepted.loc[top["row"] - 1, "label"] = [label for [label] in top["suggested"]]
    there, back = compare(old, new := predictions(accepted)), compare(new, old)
    assert (there.verdict, there.relabelling.as_suggested) == ("easier", True)
    assert there.shared_f1.change < there.f1.change / 2
    assert (back.verdict, back.relabelling.direction()) == ("no clear change", -1)


def test_two_classes_that_changed_places_are_named(old):
    swapped = FRAME.replace({"label": {"class0": "class1", "class1": "class0"}})
    found = compare(old, predictions(swapped))
    assert edits(found) == [(["class0"], ["class1"]), (["class1"], ["class0"])]
    assert (found.verdict, sum(each["is_swapped"] for each in found.classes)) == (
        "classes swapped",
        2,
    )


def test_merging_the_two_easiest_classes_is_not_worse():
    frame = pd.concat(
        [topic_frame(200, 2, signal=0.6), FRAME[:300].replace("class", "hard", regex=True)]
    )
    found = compare(predictions(frame), predictions(frame.replace({"label": {"class1": "class0"}})))
    assert found.f1.high < 0 and found.verdict == "no clear change"


def test_dropping_near_copies_is_not_worse(old):
    easy = FRAME.loc[[d["row"] - 1 for d in check_of(FRAME, every=True)["documents"][-150:]]]
    near = [easy.assign(text=easy["text"] + f" via {name}") for name in ("ann", "bob", "cy")]
    found = compare(predictions(pd.concat([FRAME, *near])), old)
    assert (found.verdict, found.dropped, found.dropped_copies) == ("no clear change", 450, 450)


def test_correcting_typos_and_stray_labels_adds_no_document():
    clean = FRAME.replace({"label": {"class0": "health"}})
    messy, rows = clean.copy(), clean.index[clean["label"] == "health"][:4]
    messy.loc[rows, "label"] = ["helth", "helth", "heatlh", "no idea"]
    old, new = predictions(messy), predictions(clean)
    there, back = compare(old, new), compare(new, old)
    assert (there.shared, there.added, there.strays_corrected) == (600, 0, 4)
    assert (back.shared, back.dropped, back.strays_made) == (600, 0, 4)


def test_several_labels_a_document():
    texts, labels = several_labels()
    fewer = [each[:1] if row % 2 else each for row, each in enumerate(map(sorted, labels))]
    found = compare(predictions((texts, labels)), predictions((texts, fewer)))
    changed = sum(len(a) != len(b) for a, b in zip(labels, fewer, strict=True))
    assert (found.verdict, found.relabelling.documents) == ("worse", changed)


def test_groups_count_alike_whatever_their_classes():
    frame = pd.concat([FRAME.assign(site="a"), topic_frame(60, 2, signal=0.6).assign(site="b")])
    both = predictions(frame, ReadOptions(by="site"))
    alone = [predictions(part.drop(columns="site")) for _, part in frame.groupby("site")]
    each = [pooled_f1(group.labels, group.chosen) for group in alone]
    assert compare(both, both).f1.old == pytest.approx(np.mean(each))


def test_copies_are_paired_one_to_one():
    old, new = (np.array(each, np.uint64) * 1000 for each in ([7, 3, 7, 7, 5], [7, 9, 7, 3]))
    assert [list(rows) for rows in pair_documents(old, new)] == [[1, 0, 2], [3, 0, 2]]


@pytest.mark.parametrize(("towards", "away", "sign"), [(0, 0, 0), (0, 5, 0), (0, 6, -1), (9, 1, 1)])
def test_the_sign_test(towards, away, sign):
    assert Relabelling(towards + away, towards, away).direction() == sign
