import json

import numpy as np
import pandas as pd
import pytest

from tests.bench.corpora.saving import delimited, json_lines, read
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

SETS = [("a", "b"), ("a",), ("b", "c"), ("c",), ("b",)] * 4
TEXTS = [f"some words {k}" for k in range(len(SETS))]


def labels_of(cells, **options):
    data = pd.DataFrame({"text": TEXTS[: len(cells)], "label": cells})
    return list(read_corpus(data, ReadOptions(**options)).corpus.labels)


def test_labels_stay_strings(tmp_path):
    content = delimited(zip(TEXTS, ["01", "1", "1.10", "1.1"], strict=False))
    assert list(read(tmp_path, content).corpus.classes) == ["01", "1", "1.1", "1.10"]
    content = json_lines([{"text": "x", "label": 1}, {"text": "y", "label": "1b"}])
    assert list(read(tmp_path, content, "a.jsonl").corpus.classes) == ["1", "1b"]


@pytest.mark.parametrize("cells", [["1.0", "0.0", "1"], [1.0, 0.0, 1.0], [1, 0, 1, None]])
def test_whole_numbers_have_one_spelling(cells):
    assert labels_of(cells) == [("1",), ("0",), ("1",)]


def test_letter_case_is_joined_except_for_single_letters_or_on_request():
    assert labels_of(["Spam", "spam", "spam", "A", "a"]) == [("spam",)] * 3 + [("A",), ("a",)]
    assert labels_of(["Spam", "spam"], exact_labels=True) == [("Spam",), ("spam",)]


@pytest.mark.parametrize(
    "write",
    [list, set, np.array, lambda s: str(list(s)), lambda s: str(np.array(s)), str]
    + [lambda s: json.dumps({"choices": s}) if len(s) > 1 else s[0]]
    + [mark.join for mark in (",", ", ", ";", "|", "#", "\n", "\r\n")],
)
def test_several_labels_in_a_cell(write):
    assert labels_of([write(labels) for labels in SETS]) == SETS


@pytest.mark.parametrize(
    "cells",
    [
        ["Arts, Culture", "Health, Fitness", "Sport"],
        ["very good", "very bad", "good", "bad"],
        ["C#", "C", "F#"],
        ["1,0", "1,5", "2,0", "2,5"],
        ["1", "1,5", "2", "4,5", "5"],
        ["1,0", "1,3", "1,7", "2,3", "3,0"],
        ["-", "+", "0"],
        ["-1", "0", "1"],
        ["-2", "-1", "0", "1", "2"],
        ["0", "0.5", "1"],
        ["[deleted]", "(other)", "Sci/Tech"],
    ],
)
def test_names_with_marks_in_them_stay_whole(cells):
    assert labels_of(cells) == [(cell,) for cell in cells]


def test_numbered_labels_with_commas_are_split():
    assert labels_of(["1,2", "2,3", "1", "3"]) == [("1", "2"), ("2", "3"), ("1",), ("3",)]


def test_a_label_wrapped_over_two_lines_is_one():
    assert labels_of(["late\ndelivery", "late delivery", "refund"])[:2] == [("late delivery",)] * 2


@pytest.mark.parametrize(
    ("classes", "mark"),
    [
        ("012", "-1"),
        ("123", "-1.0"),
        ("01", "-100"),
        ("abc", "-1"),
        ("abc", "-"),
        ("01", "?"),
        ("ab", "—"),
    ],
)
def test_a_mark_for_no_label_is_no_class(classes, mark):
    cells = [mark, *classes * 5]
    assert labels_of(cells) == [(cell,) for cell in cells[1:]]
    assert labels_of(cells, exact_labels=True)[0] == (mark,)


@pytest.mark.parametrize("point", ".,")
def test_shares_of_votes_are_no_classes(point):
    cells = [f"0{point}{k}" for k in (2, 4, 6, 8)] * 3
    with pytest.raises(TextgaugeError, match=r"fractions between 0 and 1.*exact_labels=True"):
        labels_of(cells)
    assert len(set(labels_of(cells, exact_labels=True))) == 4


def test_shares_in_a_column_for_each_label_are_cut_with_a_note():
    data = pd.DataFrame({"text": TEXTS[:2], "a": [0.5, 0.2], "b": [0.4, 1]})
    reading = read_corpus(data, ReadOptions(label_column="a,b"))
    assert (reading.corpus.labels, "0.5 or more" in reading.notes[0]) == ([("a",), ("b",)], True)


def test_a_separator_can_be_given():
    assert labels_of(["a+b", "c"], label_separator="+") == [("a", "b"), ("c",)]


def test_a_list_of_zeros_and_ones_marks_classes_by_position():
    assert labels_of([[1, 0, 1], [0, 1, 0], [0, 0, 0]]) == [("0", "2"), ("1",), ()]


@pytest.mark.parametrize(("yes", "no"), [(1, 0), (True, False), ("x", ""), (1.0, 0.0)])
def test_a_column_for_each_label_keeps_documents_that_have_none(tmp_path, yes, no):
    sets = [*SETS[:-1], ()]
    rows = [(k, TEXTS[k], *(yes if c in s else no for c in "abc")) for k, s in enumerate(sets)]
    reading = read(tmp_path, delimited(rows, ("id", "comment_text", "a", "b", "c")))
    assert list(reading.corpus.labels) == sets
    assert reading.corpus.multi_label


def test_label_studio_takes_the_majority_and_skips_what_is_unsettled(tmp_path):
    def task(*votes, cancelled=False):
        results = [[{"from_name": "mood", "value": {"choices": [vote]}}] for vote in votes]
        annotations = [{"result": result, "was_cancelled": cancelled} for result in results]
        return {"data": {"text": "some words", "label": "stale"}, "annotations": annotations}

    tasks = [task("a", "b", "b"), task("a"), task("a", "b"), task(), task("a", cancelled=True)]
    reading = read(tmp_path, json_lines(tasks), "a.jsonl")
    assert list(reading.corpus.labels) == [("b",), ("a",)]
    assert (len(reading.pool), len(reading.tied)) == (2, 1)


def test_prodigy_rejections_are_not_positives(tmp_path):
    tasks = [{"text": "x y", "label": "RUDE", "answer": a} for a in ("accept", "reject", "ignore")]
    assert read(tmp_path, json_lines(tasks), "a.jsonl").corpus.classes == {"RUDE": 1, "not RUDE": 1}
