"""The label planner's page, drawn without a browser."""

import pandas as pd
import pytest

from tests.dashboard.drawing import run_page
from textgauge.reports.plan.sections import median_answer


@pytest.fixture
def planner(whole, monkeypatch):
    monkeypatch.setenv("TEXTGAUGE_HOME", str(whole.registry.home))

    def draw(corpus, **address):
        app = run_page("corpus", corpus=corpus, tab="Label planner", **address)
        return " ".join(element.value for element in [*app.markdown, *app.info]).replace("\\", "")

    return draw


@pytest.mark.parametrize(
    ("corpus", "address", "answer"),
    [
        ("plain", {}, "Reached already"),
        ("noise", {}, "Unlikely by more labels alone"),
        ("pilot", {}, "too small"),
        ("subtle", {"budget": "2150", "price": "0.5"}, "the new labels cost 500.00"),
        ("subtle", {"budget": "2,150", "price": "$0.50"}, "the new labels cost 500.00"),
        ("subtle", {"budget": "2.150", "price": "0,50 €"}, "the new labels cost 500.00"),
        ("subtle", {"budget": "2 150", "price": "1,000"}, "cost 1,000,000.00"),
        ("subtle", {"budget": "2150", "target": "0.97"}, "The chance of 0.97 there"),
        ("subtle", {"budget": "2150", "selection": "active"}, "1,000 more chosen ones"),
        ("old", {}, "no plan for the whole task"),
    ],
)
def test_the_planner_leads_with_one_answer(planner, corpus, address, answer):
    assert answer in planner(corpus, **address)


def test_a_class_that_misses_the_target_stays_in_the_cards_median():
    def card(*labels):
        return median_answer(pd.DataFrame({"labels": labels, "reached": pd.notna(list(labels))}))

    assert card(40, 100, 300, 900, 2000) == ("300 labels", "5 of 5 classes reach it")
    assert card(50, 120, 400, None, None) == ("400 labels", "3 of 5 classes reach it")
    assert card(60, 150, None, None, None) == ("Not reached", "2 of 5 classes reach it")
