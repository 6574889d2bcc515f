"""A download holds what the screen shows."""

import csv
import re
import zipfile

from playwright.sync_api import Locator, expect

from tests.browser.driving import (
    choose_by_typing,
    choose_setting,
    column,
    corpus_links,
    download,
    expect_address,
    open_from_menu,
    visit,
    with_options,
)
from tests.filled import score_frame
from tests.serving import Dashboard
from tests.synthetic import topic_frame
from textgauge.registry.bundles.transfer import import_bundle
from textgauge.registry.db.database import Registry


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_download_straight_after_typing_holds_what_was_typed(any_page, url):
    page = any_page
    visit(page, f"{url}/export?table=problems&columns=problem&columns=max_f1")
    page.get_by_role("textbox", name="Caption").fill("Typed just now")
    assert "Typed just now" in download(page, "Download LaTeX").read_text()
    page.get_by_role("textbox", name="Decimal places").fill("5")
    assert re.search(r"\d\.\d{5}\b", download(page, "Download LaTeX").read_text())
    page.get_by_role("radio", name="CSV").click()
    expect(page.get_by_role("button", name="Download CSV")).to_be_visible()
    page.get_by_role("textbox", name="Number of rows").fill("3")
    rows = rows_of(download(page, "Download CSV"))
    assert len(rows) == 3
    expect(column(page, 2)).to_have_text([f"{float(row['max_f1']):.5f}" for row in rows])


def test_choices_survive_another_tab_another_protocol_and_a_reload(page, url):
    start = "/export?only=easy&only=hard&table=difficulty&columns=corpus&columns=C_i&caption=Mine"
    visit(page, url + start)
    page.get_by_role("tab", name="Figures").click()
    assert download(page, "Download PDF").read_bytes().startswith(b"%PDF")
    page.get_by_role("tab", name="Tables").click()
    expect_address(page, start)
    choose_setting(page, "Protocol", "bednar")
    expect(page.get_by_text("“easy” and “hard” are not on offer")).to_be_visible()
    choose_setting(page, "Protocol", "standard")
    expect_address(page, start)
    page.reload()
    expect(page.get_by_role("textbox", name="Caption")).to_have_value("Mine")
    expect(column(page, 1)).to_have_text([re.compile("^easy"), re.compile("^hard")])
    open_from_menu(page, "Method")
    expect_address(page, "/method")
    open_from_menu(page, "Export")
    expect_address(page, start)
    choose_by_typing(page, "Table", "Problems, per class")
    expect_address(page, "/export?only=easy&only=hard&table=problems")


def test_the_kit_and_a_bundle_download(any_page, url):
    page = any_page
    visit(page, f"{url}/export?only=easy&part=Paper+kit")
    assert "main.tex" in zipfile.ZipFile(download(page, "Download the paper kit")).namelist()
    page.get_by_role("tab", name="Results bundle").click()
    assert import_bundle(Registry(), download(page, "Download the bundle")) == ["easy"]


def test_a_page_downloads_its_rows_as_filtered_and_sorted(page, url):
    visit(page, f"{url}/?language=English&sort-leaderboard=-corpus")
    expect(corpus_links(page)).to_have_text(["hard", "easy"])
    rows = rows_of(download(page, "Download table", "CSV"))
    assert [row["corpus"] for row in rows] == ["hard", "easy"]

    visit(page, f"{url}/feedback")
    shown = page.locator(".grid a[href^='/problem']").all_inner_texts()
    gains = [float(cell.split()[0]) for cell in column(page, 2).all_inner_texts()[:10]]
    page.get_by_role("textbox", name="Number of rows").fill("10")
    page.keyboard.press("Enter")
    expect(column(page, 2)).to_have_count(10)
    assert [row["problem"] for row in rows_of(download(page, "Download table", "CSV"))] == shown[
        :10
    ]
    assert gains == sorted(gains, reverse=True)

    visit(page, f"{url}/instances-features?highlight=easy")
    assert ">easy<" in download(page, "Download figure", "SVG, two").read_text()


def test_a_caption_says_what_its_rows_are(page, url):
    def caption(address):
        visit(page, url + address)
        return download(page, "Download table", "Markdown").read_text().partition("\n")[0]

    correlation = caption("/support-vectors?log=true&numbers=true&language=English")
    assert "Support vectors on a log scale" in correlation and "language: English" in correlation
    ranking = caption("/?search=e&sort-leaderboard=-difficulty")
    assert "that match “e”" in ranking and "easiest to hardest" not in ranking
    assert caption("/findings?finding=relations&relation=n_i-n_f").startswith("A class that needs")


def test_a_newcomer_is_offered_a_few_tables_and_a_plan_takes_its_question(page, url):
    visit(page, f"{url}/export?only=subtle")
    offered = with_options(page, page.get_by_role("combobox", name="Table"), Locator.count)
    assert 0 < offered <= 8
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="as in the papers").click()
    expect_address(page, "/export?only=subtle&table=problems")

    visit(page, f"{url}/export?only=subtle&table=forecast&format=csv&target=0.7")
    page.get_by_role("textbox", name="Budget").fill("5000")
    page.get_by_role("textbox", name="Price").fill("0.5")
    row = rows_of(download(page, "Download CSV"))[0]
    assert (float(row["target_f1"]), int(row["budget"])) == (0.7, 5000)
    assert float(row["cost"]) == int(row["more_labels"]) / 2
    expect(page.locator("code").last).to_contain_text("--target 0.7 --budget 5000 --price 0.5")


def test_a_partly_scored_corpus_is_named_and_the_rest_is_bundled(page, dashboard, tmp_path):
    registry = Registry()
    for name in ("done", "begun"):
        score_frame(registry, name, topic_frame(40, 2, seed=len(name)), methods="svm-full")
    with registry.write() as db:
        db.execute("""
            UPDATE studies SET complete = false
            WHERE corpus_id = (SELECT id FROM corpora WHERE name = 'begun')
        """)
    visit(page, f"{dashboard.url}/export?part=Results+bundle")
    expect(page.get_by_role("alert")).to_contain_text("has not finished: begun")
    bundle = download(page, "Download the bundle")
    assert import_bundle(Registry(tmp_path / "colleague"), bundle) == ["done"]


def test_the_replications_filter_reaches_its_download(page, home):
    with Dashboard(home, TEXTGAUGE_REFERENCE="") as shipped:
        visit(page, f"{shipped.url}/replication")
        partly = page.get_by_text(re.compile(r"Holds partly: \d+"))
        count = int(partly.inner_text().split()[-1])
        partly.click()
        expect_address(page, "/replication?holds=partly")
        expect(page.locator(".stTable tbody tr")).to_have_count(count)
        rows = rows_of(download(page, "Download table", "CSV"))
    assert [row["holds"] for row in rows] == ["partly"] * count
