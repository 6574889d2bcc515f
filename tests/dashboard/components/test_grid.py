import re
from dataclasses import replace

from streamlit.testing.v1 import AppTest

from tests.textgauge.reports.made_up import problem_table
from textgauge.dashboard.components.grid import FIRST_ROWS
from textgauge.reports.cells import notes


def script(rows):
    from tests.textgauge.reports.made_up import problem_table
    from textgauge.dashboard.components.grid import show_table

    show_table(problem_table([f"<b>{row:03}" for row in range(rows)]))


def names_drawn(rows, **address):
    app = AppTest.from_function(script, args=(rows,), default_timeout=60)
    app.query_params.update(address)
    html = app.run().get("html")[0].proto.body
    assert "<b>" not in html
    return [int(row) for row in re.findall(r"&lt;b&gt;(\d+)", html)]


def test_a_long_table_is_sorted_whole_and_then_cut():
    rows = FIRST_ROWS + 5
    assert names_drawn(rows) == list(range(FIRST_ROWS))
    assert names_drawn(rows, **{"sort-problems": "-problem"}) == list(range(rows - 1, 4, -1))
    assert names_drawn(rows, **{"all-problems": "true"}) == list(range(rows))


def test_notes_name_their_rows_unless_they_are_about_all():
    table = problem_table(["a", "b", "c"])

    def noted(*texts):
        return notes(replace(table, frame=table.frame.assign(corpus="one", note=texts)))

    assert noted("Small.", "", "Small.") == {"Small.": ["a", "c"]}
    assert noted("Small.", "Small.", "Small.") == {"Small.": []}
    assert noted("", "Not learnable.", "") == {}
