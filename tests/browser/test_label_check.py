import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import NARROW, choose, column, download, settle, visit
from tests.browser.names import MARKUP
from tests.checking import flipped
from tests.filled import score_frame
from tests.synthetic import topic_frame
from textgauge.registry.db.database import Registry


def test_reading_the_suspects_and_comparing_the_mended_corpus(page, dashboard):
    mended = topic_frame(300, signal=0.4).replace({"label": {"class0": MARKUP}})
    mended["text"] = "=1+1 <b>bold</b> " + mended["text"]
    noisy, rows = flipped(mended, 15)
    for name, frame in (("noisy", noisy), ("mended", mended)):
        score_frame(Registry(), name, frame, methods="check")

    visit(page, f"{dashboard.url}/corpus?corpus=noisy")
    page.get_by_role("tab", name="Label check").click()
    summary = page.get_by_text("documents are worth a second look")
    expect(summary).to_be_visible()
    settle(page)
    assert column(page, 5).first.inner_text().startswith("=1+1 <b>bold</b>")
    table = pd.read_csv(download(page, "Download table", "CSV"))
    expect(summary).to_contain_text(f" {len(table)} documents are worth")
    assert len(set(table["row"]) ^ rows) <= 2
    assert table["decision"].isna().all()
    assert set(table["text"].str[1:]) <= set(noisy["text"])  # whole, after the apostrophe
    assert table["text"].str.startswith("'=1+1").all()

    page.set_viewport_size(NARROW)
    text = page.locator("td.document").first
    text.evaluate("cell => cell.closest('.grid').scrollIntoView({block: 'center'})")
    expect(text).to_be_in_viewport(ratio=0.99)

    visit(page, f"{dashboard.url}/corpus?corpus=mended&tab=Versions")
    choose(page, "Earlier version", "noisy")
    expect(page.get_by_text("“mended” is better than “noisy”.")).to_be_visible()
    settle(page)
    expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()

    score_frame(Registry(), "begun", topic_frame(40, 2), methods="task")
    with Registry().write() as db:  # as it stands while a job runs
        db.execute("UPDATE studies SET complete = false")
    visit(page, f"{dashboard.url}/corpus?corpus=begun&tab=Label+check")
    expect(page.get_by_role("tabpanel")).to_contain_text("Scoring has not reached the results")
