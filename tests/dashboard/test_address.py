"""What a link asks for is either shown or refused in words. tests/browser has the history."""

import pytest

from tests.dashboard.drawing import run_page

pytestmark = pytest.mark.usefixtures("filled")


def value_of(app, label):
    controls = [*app.selectbox, *app.slider, *app.toggle, *app.multiselect, *app.segmented_control]
    return next(control.value for control in controls if control.label == label)


LINKS_BY_HAND = [
    ("leaderboard", {"measure": "I_pc"}, "Rank by", "I_pc"),
    ("leaderboard", {"instances": "svm-active"}, "Labels chosen by", "svm-active"),
    ("leaderboard", {"measure": "f1_100"}, "Rank by", "f1_100"),
    ("leaderboard", {"threshold": "0.9"}, "Threshold", 90),
    ("leaderboard", {"language": "german"}, "Language", "German"),
    ("leaderboard", {"instances": "svm-active"}, "Rank by", "labels_needed"),
    ("leaderboard", {"threshold": "90", "language": "English", "domain": ""}, "Threshold", 90),
    ("export", {"format": "Excel"}, "Format", "xlsx"),
]


@pytest.mark.parametrize(("page", "address", "label", "value"), LINKS_BY_HAND, ids=str)
def test_a_link_sets_its_control(page, address, label, value):
    app = run_page(page, **address)
    visit = app.session_state["visit"]
    assert value_of(app, label) == value
    assert not visit.refused
    assert set(visit.parameters) <= visit.used


@pytest.mark.parametrize(
    ("page", "name", "word"),
    [
        ("leaderboard", "protocol", "madani"),
        ("leaderboard", "threshold", "nan"),
        ("leaderboard", "corrected", "perhaps"),
        ("leaderboard", "measure", "speed"),
        ("problem", "problem", "gone"),
        ("export", "columns", "gone"),
        ("export", "top", "0"),
        ("method", "doc", "../README"),
    ],
)
def test_a_value_that_cannot_be_used_is_named(page, name, word):
    refused = run_page(page, **{name: word}).session_state["visit"].refused
    assert list(refused) == [name]
    assert f"“{word}”" in refused[name]
