from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from tests.dashboard.report.made_up import problem_table
from textgauge.dashboard.components.grid import STYLED_ROWS
from textgauge.dashboard.report.cells import notes


def draw(rows):
    from tests.dashboard.report.made_up import problem_table
    from textgauge.dashboard.components.grid import show_table

    show_table(problem_table([f"name {row}" for row in range(rows)]))


@pytest.mark.parametrize("rows", [10, STYLED_ROWS + 1])
def test_the_grid_holds_numbers_to_sort_by_and_marks_beside_the_names(rows):
    app = AppTest.from_function(draw, args=(rows,), default_timeout=60).run()
    grid = app.dataframe[0].value
    assert grid["labels_needed"].iloc[0] == 1234.5678
    assert grid["problem"].tolist()[:5] == [
        "name 0",
        "name 1 †",
        "name 2 ‡",
        "name 3 ∘",
        "name 4 §",
    ]
    assert "Not learnable" in app.caption[0].value
    if rows > STYLED_ROWS:  # a long table shows bare numbers
        assert grid["labels_needed_at_least"].tolist()[:2] == ["≥", ""]
        assert grid["labels_needed_interval"].iloc[1] == "[556–679]"


def test_notes_name_their_rows_unless_they_are_about_all():
    table = problem_table(["a", "b", "c"])

    def noted(*texts):
        return notes(replace(table, frame=table.frame.assign(corpus="one", note=texts)))

    assert noted("Small.", "", "Small.") == {"Small.": ["a", "c"]}
    assert noted("Small.", "Small.", "Small.") == {"Small.": []}
    assert noted("", "Not learnable.", "") == {}
