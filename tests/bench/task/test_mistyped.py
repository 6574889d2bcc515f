import numpy as np
import pytest

from tests.bench.task.tasks import curve_of, task_of
from tests.synthetic import topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.task.mistyped import mistyped_labels

FRAME = topic_frame(180, 3, signal=0.3)
OF_CLASS = [list(FRAME.text[FRAME.label == f"class{k}"]) for k in range(3)]


def meanings(rare, frequent, times=6, texts=OF_CLASS[0][50:]):
    labels = [(frequent,)] * 50 + [("other",)] * 50 + [(rare,)] * times
    return mistyped_labels(Corpus(labels, [*OF_CLASS[0][:50], *OF_CLASS[1][:50], *texts[:times]]))


@pytest.mark.parametrize("times", [1, 6])
@pytest.mark.parametrize(
    ("rare", "frequent"),
    [
        *[(typo, "health") for typo in ("helth", "heatlh", "healthh", "heakth", "ealth", "HEALTH")],
        *[("hma", "ham"), ("sports", "sport"), ("card fee", "card_fee"), ("2 strs", "2 stars")],
        *[("CardArival", "CardArrival"), ("class 1", "class1"), ("спотр", "спорт")],
    ],
)
def test_a_slip_is_found(rare, frequent, times):
    assert meanings(rare, frequent, times) == {rare: frequent}


@pytest.mark.parametrize(
    ("rare", "frequent"),
    [
        *[("class2", "class1"), ("1 star", "2 stars"), ("-1", "1"), ("1.0", "10"), ("a", "A")],
        *[("A+", "A-"), ("AB-", "AB"), ("C#", "C"), ("grade_b", "grade_a"), ("typeB", "typeA")],
        *[("type II", "type III"), ("Iraq", "Iran"), ("atypical", "typical"), ("heat", "wheat")],
        *[("female", "male"), ("I-PER", "B-PER"), ("<50k", ">50k"), ("非常不满意", "非常满意")],
    ],
)
def test_a_small_class_with_a_similar_name_stays(rare, frequent):
    assert not meanings(rare, frequent)


def test_texts_that_stand_apart_stay_a_class_whatever_its_name():
    names = "microeconomics", "macroeconomics"
    assert meanings(*names) and not meanings(*names, texts=OF_CLASS[2])


def test_a_spelling_that_is_in_wide_use_is_no_slip():
    assert not meanings("helth", "health", 20, OF_CLASS[0][40:])


def test_slips_and_strays_leave_the_curve_where_it_was():
    names = {"class0": "health", "class1": "sport", "class2": "travel"}
    texts, labels = list(FRAME.text), [(names[label],) for label in FRAME.label]
    typed = list(labels)
    for row in np.flatnonzero(FRAME.label == "class0")[:6]:
        typed[row] = ("helth",)
    clean, slipped = task_of(texts, labels), task_of(texts, typed)
    assert slipped.mistyped == {"helth": "health"} and not slipped.left_out
    assert (curve_of(clean).true_positives == curve_of(slipped).true_positives).all()
    for stray in [("misc",), ("sport", "misc"), ("sport", "travel"), ()]:
        task = task_of([*texts, "one more"], [*labels, stray])
        assert not task.multi_label and task.classes == clean.classes
    assert task_of([*texts, "a", "b", "c"], [*labels, *[("sport", "travel")] * 3]).multi_label
