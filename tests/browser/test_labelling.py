"""A project from no labels to its predictions, without leaving the browser."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import choose, download, settle
from tests.browser.uploading import JOB_MS, as_csv, button, open_page, upload
from tests.scoring import submit_with
from tests.synthetic import topic_frame
from textgauge.registry.db.database import Registry

WHOLE = topic_frame(400, signal=0.3)
TRUTH = dict(zip(WHOLE["text"], WHOLE["label"], strict=True))


def label_a_batch(page):
    """Returns the updated corpus."""
    settle(page)
    batch = pd.read_excel(download(page, "Download the batch"), engine="openpyxl")
    filled = as_csv(batch.assign(label=batch["text"].map(TRUTH)), "batch.csv")
    page.get_by_role("tabpanel").locator("input[type=file]").last.set_input_files(filled)
    expect(page.get_by_text(f"{len(batch)} documents labelled.")).to_be_visible()
    settle(page)
    return pd.read_csv(download(page, "Download the updated corpus"))


def label_more(page, name):
    expect(page.get_by_text(name, exact=True).first).to_be_visible()
    expect(button(page, "Dismiss").first).to_be_visible(timeout=JOB_MS)
    settle(page)
    button(page, "Label more").first.click()
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_an_upload_without_labels_gets_a_random_batch(page, dashboard):
    open_page(page, dashboard)
    upload(page, as_csv(WHOLE[["text"]]))
    expect(page.get_by_text("400 documents, and no labels yet")).to_be_visible()
    updated = label_a_batch(page)
    assert list(updated) == ["text", "label"] and updated["label"].count() == 300


def test_a_scored_upload_goes_on_to_its_next_round(page, dashboard, tmp_path):
    WHOLE.assign(label=WHOLE["label"][:100]).to_csv(path := tmp_path / "notes.csv", index=False)
    submit_with(Registry(), path, name="notes", methods="task")
    open_page(page, dashboard)
    label_more(page, "notes")
    updated = label_a_batch(page).dropna(subset="label")
    assert updated["label"].tolist() == [TRUTH[text] for text in updated["text"]]
    assert updated["textgauge_round"].count() == 100
    button(page, "Score it").click()
    label_more(page, "notes-2")
    settle(page)
    choose(page, "Format of the predictions", "CSV")
    settle(page)
    assert len(pd.read_csv(download(page, "Download the predictions"))) == 200
    expect(page.get_by_text("200 documents predicted")).to_be_visible()
