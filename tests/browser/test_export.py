import csv
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.awkward import EASY, GROUPED, NOISE
from tests.browser.driving import choose, settle, visit
from tests.serving import Dashboard
from textgauge.registry.bundles.transfer import import_bundle
from textgauge.registry.db.database import Registry

pytest_plugins = ["tests.awkward"]

# The grid is a canvas, so what it shows is what it paints.
NOTE_PAINTED_TEXT = """
window.painted = new Set();
const paint = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.painted.add(text);
    paint.call(this, text, ...place);
};
"""


@pytest.fixture(scope="module")
def url(awkward):
    with Dashboard(awkward.registry.home) as dashboard:
        yield dashboard.url.rstrip("/")


def download(page, button):
    with page.expect_download() as pending:
        page.get_by_role("button", name=button).first.click()
    return pending.value.path()


def test_a_download_has_the_numbers_that_the_page_shows(page, url):
    page.add_init_script(NOTE_PAINTED_TEXT)
    visit(page, f"{url}/export")
    choose(page, "Table", "Difficulty of corpora (Madani et al., Table 3)")
    expect(page.get_by_text("textgauge export difficulty")).to_be_visible()
    settle(page)
    latex = download(page, "Download LaTeX").read_text()
    page.get_by_role("radio", name="CSV").click()
    with download(page, "Download CSV").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["ranked"] == "true"]
    painted = page.evaluate("[...window.painted]")

    names = {text.removesuffix(" †") for text in painted}
    assert {row["corpus"] for row in rows} == {EASY, GROUPED} < names
    for row in rows:
        for name in ("I_pc", "C_i", "F_pc"):
            mean, deviation = (f"{float(row[column]):.2f}" for column in (name, f"{name}_sd"))
            bound = "≥ " if row[f"{name}_at_least"] == "true" else ""
            assert f"{bound}{mean} ({deviation})" in painted
            assert re.search(rf"{mean}~\S*\({deviation}\)", latex)
    assert not {"None", "NaN", "nan"} & set(painted)


def test_the_table_and_format_survive_a_reload(page, url):
    visit(page, f"{url}/export")
    choose(page, "Table", "Problems")
    expect(page.get_by_text("textgauge export problems")).to_be_visible()
    page.get_by_role("radio", name="CSV").click()
    expect(page.get_by_text("--output problems.csv")).to_be_visible()
    page.reload()
    expect(page.get_by_text("--output problems.csv")).to_be_visible()


def test_the_leaderboard_has_a_download_of_its_own(page, url):
    visit(page, url)
    page.get_by_role("button", name="Download table").first.click()
    assert NOISE in download(page, "Markdown").read_text("utf-8")


def test_a_figure_the_kit_and_a_bundle_download(page, url):
    visit(page, f"{url}/export")
    page.get_by_role("radio", name="Figures").click()
    assert download(page, "Download PDF").read_bytes().startswith(b"%PDF")
    page.get_by_role("radio", name="Paper kit").click()
    assert "main.tex" in zipfile.ZipFile(download(page, "Download the paper kit")).namelist()
    page.get_by_role("radio", name="Results bundle").click()
    added = import_bundle(Registry(), download(page, "Download the bundle"))
    assert set(added) == {EASY, GROUPED, NOISE}


def test_replication_gives_every_claim_a_verdict(page, url, awkward):
    visit(page, f"{url}/replication")
    text = page.get_by_test_id("stMain").inner_text()
    assert page.locator("table tbody tr").count() == len(awkward.replication())
    assert not re.search(r"\b(nan|None)\b", text)
