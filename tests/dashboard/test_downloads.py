import pytest
from streamlit.testing.v1 import AppTest

from dashboard.downloads import STYLED_ROWS


def draw(rows):
    from dashboard.downloads import show_table
    from tests.dashboard.report.made_up import problem_table

    show_table(problem_table([f"name {row}" for row in range(rows)]))


@pytest.mark.parametrize("rows", [10, STYLED_ROWS + 1])
def test_the_grid_holds_numbers_to_sort_by_and_marks_in_words(rows):
    app = AppTest.from_function(draw, args=(rows,), default_timeout=60).run()
    grid = app.dataframe[0].value
    assert grid["labels_needed"].iloc[0] == 1234.5678
    assert grid["note"].tolist()[1:5] == [
        "Provisional.",
        "Not learnable.",
        "Not scored.",
        "Not ranked.",
    ]
    # A long table shows bare numbers, so its notes carry the bounds.
    assert grid["note"].iloc[0] == ("≥ labels needed." if rows > STYLED_ROWS else "")
