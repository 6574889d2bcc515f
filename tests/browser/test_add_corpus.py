import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import MOMENT_MS, choose, settle, visit, with_options
from tests.browser.uploading import (
    JOB_MS,
    as_csv,
    button,
    fill,
    open_page,
    score,
    type_option,
    unfold,
    upload,
    wait_for_rank,
    wait_until_scored,
)
from tests.registry.stored import wait_until
from tests.scoring import score_with, submit_with
from tests.serving import Dashboard
from tests.synthetic import topic_frame
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.bundles.transfer import write_bundle
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import cancel_job, list_jobs
from textgauge.registry.queries import Results
from textgauge.registry.store.corpora import delete_corpus, list_corpora

ODD_NAME = "*mine* <b>&amp; [x](y) :red[z]"


def store(name, frame, home=None):
    score_with(Registry(home), read_corpus(frame), name=name, splits=2)


def stored():
    return {study["corpus"]: study["documents"] for study in list_corpora(Registry())}


def job():
    (only,) = list_jobs(Registry())
    return only


def test_a_latin1_file_reaches_its_rank_though_the_tab_is_closed(shared, page, dashboard):
    store("harder", topic_frame(2000, 2, signal=0.02, length=100))
    open_page(page, dashboard)
    upload(page, shared / "samples/sms_spam_latin1.csv")
    expect(page.get_by_text("2,178 documents in 2 classes")).to_be_visible()
    expect(page.get_by_text(re.compile(r"will take about \d+ \w+"))).to_be_visible()
    score(page)
    page.close()
    assert job().active

    page = page.context.new_page()
    open_page(page, dashboard)
    wait_until_scored(page)
    expect(page.get_by_text(re.compile(r"ranks \d of 2 corpora"))).to_be_visible()
    assert stored()["sms_spam_latin1"] == 2178
    commands = Results(Registry()).corpora().set_index("corpus")["command"]
    assert commands["sms_spam_latin1"].startswith("textgauge score sms_spam_latin1.csv")
    button(page, "Open its page").click()
    expect(page).to_have_url(re.compile(r"/corpus\?.*corpus=sms_spam_latin1"))


def test_a_job_outlives_the_server_and_can_be_cancelled_and_retried(page, dashboard):
    open_page(page, dashboard)
    upload(page, as_csv(topic_frame(3000, 20)))
    page.get_by_text("Protocol, methods and splits").click()
    fill(page, "Random splits", "1000")
    expect(page.get_by_text(re.compile("will take about .* (minute|hour)"))).to_be_visible()
    score(page)
    expect(page.get_by_text(re.compile(r"each class: \d+% done"))).to_be_visible()
    wait_for_rank(page)

    page.close()
    dashboard.kill()
    done = job().done
    wait_until(lambda: job().done > done)
    dashboard.start()
    page = page.context.new_page()
    open_page(page, dashboard)
    expect(page.get_by_text(re.compile(r"\d+% done"))).to_be_visible()

    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled", exact=True)).to_be_visible()
    assert [study["complete"] for study in list_corpora(Registry())] == [False]
    button(page, "Retry").click()
    expect(page.get_by_text("Scoring", exact=True)).to_be_visible()
    assert job().state == "running"


def test_bad_files_get_a_message_and_unclear_columns_a_choice(page, dashboard, tmp_path):
    open_page(page, dashboard)
    whole = topic_frame().to_parquet()
    upload(page, {"name": "cut.parquet", "mimeType": "", "buffer": whole[: len(whole) // 2]})
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"^\W*(error)?cut\.parquet \w+"))
    settle(page)
    assert button(page, "Score").count() == 0

    open_page(page, dashboard)
    frame = topic_frame(90, 3).rename(columns={"label": "colour"}).assign(shape=["o", "x"] * 45)
    upload(page, as_csv(frame))
    expect(page.get_by_text("could be the label")).to_be_visible()
    for column, classes in (("colour", 3), ("shape", 2)):
        settle(page)
        choose(page, "Label", column)
        expect(page.get_by_text(f"90 documents in {classes} classes")).to_be_visible()
    settle(page)
    choose(page, "Label", "shape")
    expect(page.get_by_role("combobox", name="Label", exact=True)).to_have_value("shape")

    for row, (text, label) in enumerate(topic_frame(24, 2).to_numpy()):
        (tmp_path / "mail" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "mail" / label / f"{row}.txt").write_text(text)
    page.get_by_text("A folder", exact=True).click()
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "mail")
    expect(page.get_by_text("24 documents in 2 classes")).to_be_visible()
    settle(page)
    expect(page.get_by_label("Name", exact=True)).to_have_value("mail")

    page.get_by_text("Try the sample").click()
    expect(page.get_by_text(re.compile(r"documents in 7 classes"))).to_be_visible()
    assert (stored(), list_jobs(Registry())) == ({}, [])


def test_the_cure_that_a_message_names_is_on_the_page_and_works(page, dashboard):
    frame = topic_frame(90, 3)
    open_page(page, dashboard)
    lines = "\n".join(frame["label"] + "¦" + frame["text"]).encode()
    upload(page, {"name": "lines.txt", "mimeType": "text/plain", "buffer": lines})
    expect(page.get_by_text("“Between columns” set to “Space”")).to_be_visible()
    settle(page)
    type_option(page, "Between columns", "¦")
    expect(page.get_by_text("90 documents in 3 classes")).to_be_visible()
    settle(page)
    choose(page, "Between columns", "Space")
    expect(page.get_by_text("90 documents in 3 classes")).to_have_count(0)

    open_page(page, dashboard)
    attributes = "".join(f"@attribute {n} {{0,1}}\n" for n in ("a", "b", "topic.x", "topic.y"))
    arff = f"@relation r\n{attributes}@data\n" + "1,0,1,0\n0,1,0,1\n1,1,1,1\n" * 4
    upload(page, {"name": "words.arff", "mimeType": "", "buffer": arff.encode()})
    expect(page.get_by_role("alert")).to_contain_text("with commas between them, with “Label”")
    settle(page)
    type_option(page, "Label", "topic.x,topic.y")
    expect(page.get_by_text("12 documents in 2 classes, some with several")).to_be_visible()

    open_page(page, dashboard)
    upload(page, [as_csv(frame[:60], "train.csv"), as_csv(frame[60:], "test.csv")])
    own_split = page.get_by_text("Its own split")
    expect(own_split).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value(re.compile("^class0-class1-"))
    unfold(page, "More reading options", "Train and test parts")
    choose(page, "Train and test parts", "None")
    expect(own_split).to_have_count(0)
    settle(page)
    choose(page, "Train and test parts", "split")
    expect(own_split).to_be_visible()


def test_the_rank_comes_first_and_the_embedding_curve_after_it(page, home, embedding_model):
    with Dashboard(home) as dashboard:
        open_page(page, dashboard)
        upload(page, as_csv(topic_frame(300, 3, length=30)))
        score(page)
        wait_for_rank(page)
        expect(page.get_by_text("One classifier for its 3 classes")).to_be_visible()
        assert job().active
        embedded = page.get_by_text("With words and embeddings")
        expect(embedded).to_be_visible(timeout=JOB_MS)
        curves = page.get_by_test_id("stVegaLiteChart").last
        expect(curves.get_by_text(re.compile("embeddings")).first).to_be_visible()


def test_too_few_documents_cannot_be_scored_and_a_second_file_keeps_the_name(page, dashboard):
    frame = topic_frame(40, 2)
    is_first = (frame["label"] == "class0") | (frame.index == frame["label"].eq("class1").idxmax())
    open_page(page, dashboard)
    upload(page, as_csv(frame[is_first], "january.csv"))
    expect(page.get_by_text("No two classes have 3 different documents")).to_be_visible()
    expect(button(page, "Score")).to_be_disabled()
    fill(page, "Name", "tickets")
    upload(page, as_csv(frame[~is_first], "february.csv"))
    expect(button(page, "Score")).to_be_enabled()
    expect(page.get_by_label("Name", exact=True)).to_have_value("tickets")


def test_a_pilot_is_scored_with_its_own_vectors_and_no_path_can_be_named(page, dashboard, tmp_path):
    open_page(page, dashboard)
    upload(page, as_csv(topic_frame(24, 3, signal=0.6)))
    expect(button(page, "Score")).to_be_enabled()
    settle(page)
    choose(page, "Sentence embeddings", "Another model")
    for name, is_ready in ((str(tmp_path), False), ("someone/model", True)):
        fill(page, "Name on the hub", name)
        expect(button(page, "Score")).to_be_enabled(enabled=is_ready)
    settle(page)
    button(page, "Score").click()  # the tests' hub is offline, and so has no such model
    expect(page.get_by_text("someone/model cannot be downloaded")).to_be_visible()
    assert not list_jobs(Registry())

    settle(page)
    choose(page, "Sentence embeddings", "My own vectors")
    vectors = page.locator("input[accept*='.npy']")
    for rows in (23, 24):
        np.save(tmp_path / f"{rows}.npy", np.random.default_rng(0).normal(size=(rows, 8)))
    vectors.set_input_files(tmp_path / "23.npy")
    expect(page.get_by_text("there are 24 rows of data")).to_be_visible()
    vectors.set_input_files(tmp_path / "24.npy")
    score(page)
    wait_until_scored(page)
    expect(page.get_by_text("but not each class by itself")).to_be_visible()
    assert Results(Registry()).task("notes")["embedding"].iloc[-1].startswith("vectors@")


def test_a_waiting_job_starts_with_the_server_and_says_why_it_failed(page, home, tmp_path):
    topic_frame(6, 3).to_csv(tmp_path / "tiny.csv", index=False)
    submit_with(Registry(), tmp_path / "tiny.csv", name=ODD_NAME)
    with Dashboard(home) as dashboard:
        wait_until(lambda: job().state == "failed")
        open_page(page, dashboard)
        expect(page.get_by_text(ODD_NAME, exact=True)).to_be_visible()
        expect(page.get_by_role("alert")).to_contain_text("No two classes")
        button(page, "Dismiss").click()
        expect(page.get_by_role("alert")).to_have_count(0)
    assert not list(Registry().uploads.iterdir())


def test_a_name_in_use_is_replaced_only_with_consent(page, dashboard):
    store("notes", topic_frame(100, 2))
    open_page(page, dashboard)
    upload(page, as_csv(topic_frame(120, 2)))
    expect(page.get_by_text("You have another corpus named notes")).to_be_visible()
    expect(button(page, "Score")).to_be_disabled()
    page.get_by_text("Replace that corpus").click()
    score(page)
    wait_until_scored(page)
    assert stored() == {"notes": 120}


def test_a_second_upload_keeps_the_results_of_the_own_vectors(page, dashboard):
    frame, vectors = topic_frame(100, 2), np.random.default_rng(0).normal(size=(100, 4))
    score_with(Registry(), read_corpus(frame), name="notes", methods="task", embeddings=vectors)
    open_page(page, dashboard)
    upload(page, as_csv(frame))
    expect(page.get_by_text("Its results with the given vectors stay as they are")).to_be_visible()
    choose(page, "Sentence embeddings", "The default model")
    expect(page.get_by_text("take the place of its results with the given")).to_be_visible()
    choose(page, "Sentence embeddings", "Keep the stored ones")
    expect(page.get_by_text("take the place of its results")).to_have_count(0)
    score(page)
    wait_until_scored(page)
    expect(page.get_by_text("are kept as they are")).to_be_visible()


def test_a_pending_replacement_is_shown_discarded_or_left_the_name(page, dashboard, tmp_path):
    def replace(documents, **options):
        topic_frame(documents, 2).to_csv(tmp_path / "new.csv", index=False)
        return submit_with(Registry(), tmp_path / "new.csv", name="notes", replace=True, **options)

    store("notes", topic_frame(100, 2))
    cancel_job(Registry(), replace(110))
    open_page(page, dashboard)
    expect(page.get_by_text("The old corpus is unchanged")).to_be_visible()
    page.get_by_role("tab", name="Your corpora").click()
    expect(page.get_by_text("stopped before it was complete")).to_be_visible()
    settle(page)
    button(page, "Discard the replacement").click()
    button(page, "Discard it").click()
    expect(page.get_by_text("Replacement pending")).to_have_count(0)
    assert stored() == {"notes": 100} and not list_jobs(Registry())

    with Registry().lock("worker"):  # so that the job waits
        replace(120, splits=2)
        visit(page, f"{dashboard.url}/add-corpus?task=Your+corpora")
        button(page, "Delete").click()
        expect(page.get_by_role("dialog")).to_contain_text("It goes on, and takes the name")
        button(page, "Delete for good").click()
        expect(page.get_by_text("You have no corpora yet")).to_be_visible()
    page.get_by_role("tab", name="New corpus").click()
    wait_until_scored(page)
    assert stored() == {"notes": 120}


def test_import_rename_and_delete(page, dashboard, tmp_path):
    store("notes", topic_frame(100, 2))
    store("theirs", topic_frame(120, 2), tmp_path / "colleague")
    store("notes", topic_frame(110, 2), tmp_path / "colleague")
    write_bundle(Registry(tmp_path / "colleague"), ["theirs", "notes"], tmp_path / "theirs.zip")
    visit(page, f"{dashboard.url}/add-corpus?task=Import+results")
    upload(page, tmp_path / "theirs.zip")
    button(page, "Import").click()
    expect(page.get_by_role("alert")).to_contain_text("Give another with “Name”")
    fill(page, "Name (optional)", "their notes")
    button(page, "Import").click()
    expect(page.get_by_text("Imported theirs, their notes.")).to_be_visible()
    delete_corpus(Registry(), "their notes")

    page.get_by_role("tab", name="Your corpora").click()
    expect(button(page, "Rename")).to_have_count(2)
    button(page, "Rename").first.click()
    fill(page, "New name", "theirs")
    expect(page.get_by_role("dialog")).to_contain_text("is in use")
    fill(page, "New name", ODD_NAME)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_text(ODD_NAME, exact=True)).to_be_visible()

    for answer, left in (("Keep it", {ODD_NAME, "theirs"}), ("Delete for good", {"theirs"})):
        settle(page)
        button(page, "Delete").first.click()
        expect(page.get_by_role("dialog")).to_contain_text(ODD_NAME)
        button(page, answer).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert set(stored()) == left


@pytest.mark.parametrize("grants", [(), ("--allow-changes", "--show-text")])
def test_a_shared_dashboard_gives_only_what_its_owner_grants(page, home, grants):
    frame = topic_frame(100, 2)
    frame.loc[:9, "text"] = "a confidential sentence said ten times"
    score_with(Registry(), read_corpus(frame), name="notes", splits=2, command="/srv/private")
    with Dashboard(home, "--host", "0.0.0.0", *grants) as dashboard:
        open_page(page, dashboard)
        assert bool(page.locator("input[type=file]").count()) == bool(grants)
        assert bool(page.get_by_role("tab", name="Your corpora").count()) == bool(grants)
        if grants:
            upload(page, as_csv(frame))
            expect(button(page, "Score")).to_be_visible()
            settle(page)
            box = page.get_by_role("combobox", name="Sentence embeddings")
            offered = ["The default model", "None", "My own vectors"]
            with_options(
                page, box, lambda shown: expect(shown).to_have_text(offered, timeout=MOMENT_MS)
            )

        # What the server sends counts, whether or not the page shows it at once.
        sent = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: sent.append(f)))
        visit(page, f"{dashboard.url}/corpus?corpus=notes")
        for tab in page.get_by_role("tab").all_inner_texts()[1:]:
            page.get_by_role("tab", name=tab).click()
            expect(page.get_by_role("tabpanel", name=tab)).not_to_be_empty()
            settle(page)
    assert any(b"confidential sentence" in message for message in sent) == bool(grants)
    assert not any(b"/srv/private" in message or bytes(home) in message for message in sent)
