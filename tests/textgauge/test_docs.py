import json
import re

import textgauge
from tests import backtest_tables
from tests.command_reference import PAGE, render
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.registry.db.database import Registry

DOCS = PAGE.parent
ROOT = DOCS.parent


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


def prose(page):
    """Without blocks of code, in which a comment would pass for a heading."""
    if page.suffix == ".ipynb":
        cells = json.loads(page.read_text(encoding="utf-8"))["cells"]
        return "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = []
    for page in [*DOCS.glob("*.md"), *ROOT.glob("*.md"), *ROOT.glob("examples/*.ipynb")]:
        for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / file if file else page
            if not target.exists() or (heading and heading not in anchors(target)):
                broken.append(f"{page.name}: {file}#{heading}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_files_that_the_page_for_developers_names_exist():
    paths = re.findall(r"`([\w.]+/[\w./]*)`", prose(DOCS / "developing.md"))
    assert len(paths) > 40
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_registry_page_names_every_table_and_view():
    with Registry().read() as db:
        names = db.sql("SELECT table_name FROM information_schema.tables").fetchall()
    page = prose(DOCS / "registry.md")
    assert len(names) > 20
    assert [name for (name,) in names if f"`{name}`" not in page] == []
