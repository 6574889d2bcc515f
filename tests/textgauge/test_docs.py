import re

import textgauge
from tests import backtest_tables
from tests.command_reference import PAGE, render
from textgauge.bench.corpora.catalog.entries import catalog

DOCS = PAGE.parent


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == render(), "run python -m tests.command_reference"


def test_the_backtest_in_the_docs_is_the_shipped_one():
    page = backtest_tables.PAGE.read_text(encoding="utf-8")
    assert page == backtest_tables.updated_page(), "run python -m tests.backtest_tables"


def test_the_catalog_page_lists_every_entry():
    page = (DOCS / "catalog.md").read_text(encoding="utf-8")
    assert [name for name in catalog() if f"`{name}`" not in page] == []


def test_the_api_page_names_everything():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    assert [name for name in textgauge.__all__ if f"`{name}" not in page] == []


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            if not target.exists() or (heading and heading not in anchors(target)):
                broken.append(f"{page.name}: {file}#{heading}")
    assert broken == []
