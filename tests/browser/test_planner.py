import csv

from playwright.sync_api import expect

from tests.browser.driving import download, settle, visit


def test_a_budget_and_a_price_reach_the_answer_the_chart_and_the_downloads(page, url):
    visit(page, f"{url}/corpus?corpus=subtle&tab=Label+planner&price=0.5")
    page.get_by_label("Budget, labels in all").fill("2,150")
    page.keyboard.press("Enter")
    expect(page.get_by_text("the new labels cost 500.00")).to_be_visible()
    settle(page)
    with download(page, "Download table", "CSV").open(encoding="utf-8-sig") as file:
        assert {(row["budget"], float(row["cost"])) for row in csv.DictReader(file)} == {
            ("2150", 500)
        }
    assert "at 2,150" in download(page, "Download figure", "SVG, one column wide").read_text()
