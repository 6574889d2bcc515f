import numpy as np
import pandas as pd
import pytest

from tests.textgauge.reports.made_up import problem_table
from textgauge.bench.errors import TextgaugeError
from textgauge.reports.cells import shown_columns
from textgauge.reports.columns import describe, format_cell, format_interval, format_value


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("labels_needed", 1399.6, "1,400"),
        ("labels_needed_sd", 1.84, "×1.8"),
        ("I_pc_corrected", 0.3, "0.30"),
        ("feedback_gain", -0.0001, "0.000"),
        ("speed_up", 0.574, "57%"),
        ("pearson_p", 1e-9, "<0.001"),
        ("I_pc", np.nan, "not defined"),
        ("rank", pd.NA, "not defined"),
        ("verdict", np.nan, ""),
        ("learnable", np.False_, "no"),
        ("method", "svm-lars", "SVM, LARS"),
        ("problem", "svm-lars", "svm-lars"),
        ("top_words", np.array(["a", "b"]), "a, b"),
    ],
)
def test_values_in_words(name, value, words):
    assert format_value(name, value) == words


def test_a_row_gives_its_bound_and_interval():
    frame = problem_table().frame
    assert format_cell(frame.iloc[0], "labels_needed") == "at least 1,235"
    assert format_interval(frame.iloc[1], "labels_needed") == "556 to 679"
    assert format_interval(frame.iloc[3], "labels_needed") == ""


def test_labels_put_plain_words_first():
    assert describe("C_f").label == "Feature complexity (C_f)"


def test_choices_of_rows_digits_and_spread():
    table = problem_table().arrange(
        learnable=True, sort="labels_needed", descending=True, top=2, digits=4, spread="none"
    )
    rows = zip(*(map(str, column.cells) for column in shown_columns(table)), strict=True)
    assert list(rows) == [
        ("R&D_50%", "20", "≥ 1,235", "0.0143", "-0.1111"),
        ("[draft]", "21", "617", "0.0286", "0.0000"),
    ]


def test_missing_values_sort_last_either_way():
    for descending in (False, True):
        frame = problem_table().arrange(sort="positives", descending=descending).frame
        assert frame["problem"].iloc[-1] == "α≥β"


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"columns": ["Ipc"]}, "no column 'Ipc'.*I_pc"),
        ({"sort": "size"}, "no column 'size'"),
        ({"problems": ["nope"]}, "no problem 'nope'"),
        ({"top": 0}, "1 or more"),
        ({"digits": -1}, "0 to 10"),
        ({"spread": "se"}, "none, sd, interval"),
    ],
)
def test_a_wrong_choice_names_the_cure(choice, message):
    with pytest.raises(TextgaugeError, match=message):
        problem_table().arrange(**choice)
